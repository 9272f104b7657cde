/** The Options tab: Genstat's Fruit Machine dialog, laid out, and its buttons. */

import { button, fill, h, onKey, setAttributes } from "../dom";
import { checkbox } from "../form";
import type { Shell } from "../shell";
import { Dialog } from "./dialog";
import { fileButtons } from "./files";
import type { Description, Fields, Protocol, Snapshot } from "./protocol";
import { Workshop } from "./workshop";

const SHAPE_HINT = "Lines: how many, or each one's rows, as in 222, 123. Wild: a symbol, or none.";
const AWARDS_HINT = "Awards: how many in view give how many spins, as in 3=10, 4=15; or none.";

function group(legend: string, ...parts: (HTMLElement | { element: HTMLElement })[]) {
  const elements = parts.map((part) => ("element" in part ? part.element : part));
  return h("fieldset", {}, h("legend", {}, legend), ...elements);
}

export class OptionsPanel {
  readonly element = h("div", "options");
  readonly #dialog = new Dialog();
  readonly #animate = checkbox("Animate the reels");
  readonly #pin = button("Pin", () => {
    setAttributes(this.#pin, { "aria-pressed": !this.#pinned });
  });
  readonly #status = h("span", { class: "hint", role: "status" });
  readonly #design: HTMLFieldSetElement;
  readonly #workshop: Workshop;
  #isRunning = false;

  constructor(
    readonly shell: Shell<Protocol>,
    readonly go: { toPlay(): void; toHelp(): void },
  ) {
    const { fields, flags, levels } = this.#dialog;
    this.#workshop = new Workshop(shell.bridge, this.#dialog);
    this.#design = this.#machineGroup();

    this.element.addEventListener("input", () => {
      fill(this.#status);
      shell.alerts.clear();
    });
    for (const { input } of [...Object.values(fields), ...Object.values(flags)]) {
      input.addEventListener("input", () => this.refresh());
      if (input.type === "text") onKey(input, "Enter", () => this.#submit("run"));
    }
    // These make other reels, so a bad cell in the grid of the old ones no longer matters.
    for (const { input } of [fields.symbols, fields.weights, fields.reels]) {
      input.addEventListener("input", () => this.#workshop.forget());
    }
    setAttributes(this.#pin, { "aria-pressed": false });
    this.#pin.title = "Stay on this tab after Run";
    this.#animate.input.addEventListener("change", () =>
      shell.bridge.command("animate", { on: this.#animate.input.checked }),
    );

    fill(
      this.element,
      this.#workshop.sliders.element,
      this.#design,
      h(
        "div",
        "stack",
        group("Game", ...this.#dialog.section("game")),
        group("Display", ...levels, this.#animate),
        group(
          "Files",
          fileButtons(shell, () => this.#finalFields(), go.toPlay),
        ),
      ),
      h(
        "div",
        "actions",
        button("Run", () => this.#submit("run"), { look: "accent" }),
        button("Continue", () => this.#submit("continue")),
        this.#status,
        this.#pin,
        button("Clear", () => this.#dialog.clear()),
        button("Help", go.toHelp),
      ),
    );
  }

  build(machine: Description): void {
    this.#dialog.build(machine, !this.#isRunning);
    this.#workshop.tuner.element.hidden = !machine.rules.length;
    this.#design.disabled = machine.isMystery;
    this.element.classList.toggle("mystery", machine.isMystery);
    this.#workshop.forget();
  }

  show(snapshot: Snapshot): void {
    this.#animate.input.checked = snapshot.animate;
    fill(this.#status);
  }

  refresh(): void {
    this.#workshop.refresh();
  }

  get #pinned(): boolean {
    return this.#pin.getAttribute("aria-pressed") === "true";
  }

  #machineGroup(): HTMLFieldSetElement {
    const { name, symbols, weights, paytable, shuffle, reels } = this.#dialog.fields;
    const { preview, tuner, grid } = this.#workshop;
    paytable.beside(button("Edit as text", () => this.#workshop.spellOutPaytable()));
    const shape = h("div", "shape", ...this.#dialog.section("shape"));
    const summary = h("summary", {}, "Each reel's weights");
    return group(
      "Machine",
      name,
      symbols,
      weights,
      paytable,
      h("div", "field", shape, h("p", "hint", SHAPE_HINT)),
      preview,
      tuner,
      shuffle,
      this.#dialog.flags.diagonals,
      this.#featuresFold(),
      h("details", {}, summary, h("div", "stack", grid, reels.element)),
    );
  }

  #featuresFold(): HTMLElement {
    const { free_spins, scatter, free_multiplier } = this.#dialog.fields;
    const freeSpins = h(
      "div",
      "shape",
      free_spins.element,
      scatter.element,
      free_multiplier.element,
    );
    return h(
      "details",
      {},
      h("summary", {}, "Ways, wilds and free spins"),
      h(
        "div",
        "stack features",
        ...this.#dialog.section("features"),
        h("div", "field", freeSpins, h("p", "hint", AWARDS_HINT)),
        this.#dialog.flags.retrigger.element,
      ),
    );
  }

  /** The fields, once the design tools have written to them; null if one of those is at fault. */
  async #finalFields(): Promise<Fields | null> {
    return (await this.#workshop.settled()) ? this.#dialog.typed : null;
  }

  async #submit(command: "run" | "continue"): Promise<void> {
    fill(this.#status);
    if (this.#isRunning) return;
    this.#isRunning = true;
    const fields = await this.#finalFields();
    const reply = fields && (await this.shell.bridge.command(command, { fields }));
    this.#isRunning = false;
    const errors = reply?.result;
    if (!errors || this.#dialog.showErrors(errors)) return;
    const [errorWithNoField] = Object.values(errors);
    if (errorWithNoField) {
      this.shell.alerts.show(errorWithNoField);
    } else if (this.#pinned) {
      fill(this.#status, command === "run" ? "New game started." : "Credit added.");
    } else {
      this.go.toPlay();
    }
  }
}
