/** The Options tab: Genstat's Fruit Machine dialog, laid out, and its buttons. */

import { button, capitalised, fill, h, onKey, setAttributes } from "../dom";
import { checkbox } from "../form";
import type { Shell } from "../shell";
import { Dialog } from "./dialog";
import { fileButtons } from "./files";
import type { Description, Fields, Protocol, Snapshot } from "./protocol";
import { Workshop } from "./workshop";

const SHAPE_HINT = "Lines: how many, or each one's rows, as in 222, 123. Wild: a symbol, or none.";
const AWARDS_HINT = "Awards: how many in view give how many spins, as in 3=10, 4=15; or none.";
const WAITING =
  "This is the machine in play. Your changes on the Options tab are waiting: press Run there.";
const DESCRIBING_TABS = ["Odds", "Ask", "Simulate"];

function group(legend: string, ...parts: (HTMLElement | { element: HTMLElement })[]) {
  const elements = parts.map((part) => ("element" in part ? part.element : part));
  return h("fieldset", {}, h("legend", {}, legend), ...elements);
}

/** Marks what is left out where nothing in the menu has prizes. */
function slotsOnly<Part extends Element>(element: Part): Part {
  element.classList.add("slots-only");
  return element;
}

function fold(summary: string, ...parts: HTMLElement[]): HTMLElement {
  return h("details", {}, h("summary", {}, summary), h("div", "stack features", ...parts));
}

export class OptionsPanel {
  readonly element = h("div", "options");
  /** For the top of the tabs that describe the machine in play. */
  readonly reminder = h("p", { class: "note strong waiting", hidden: true }, WAITING);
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
      slotsOnly(this.#workshop.sliders.element),
      this.#design,
      h(
        "div",
        "stack",
        group("Game", ...this.#dialog.section("game")),
        group("Display", ...levels.map(({ element }) => slotsOnly(element)), this.#animate),
        group(
          "Files",
          fileButtons(shell, this.#dialog, () => this.#finalFields(), go.toPlay),
        ),
      ),
      h(
        "div",
        "actions",
        button("Run", () => this.#submit("run"), { look: "accent" }),
        slotsOnly(button("Continue", () => this.#submit("continue"))),
        this.#status,
        this.#pin,
        button("Clear", () => this.#dialog.clear()),
        button("Help", go.toHelp),
      ),
    );
  }

  build(machine: Description): void {
    this.#dialog.build(machine);
    this.#workshop.tuner.element.hidden = !machine.rules.length;
    this.#design.disabled = machine.isMystery;
    this.element.classList.toggle("mystery", machine.isMystery);
    this.element.classList.toggle("no-prizes", !machine.offersPrizes);
    const legend = this.#design.firstChild as HTMLElement;
    fill(this.#animate.element, this.#animate.input, `Animate the ${machine.wording.items}`);
    fill(legend, machine.offersPrizes ? "Machine" : capitalised(machine.wording.items));
    this.#workshop.forget();
  }

  show(snapshot: Snapshot): void {
    this.#animate.input.checked = snapshot.animate;
    fill(this.#status);
  }

  refresh(): void {
    this.#workshop.refresh();
  }

  /** Shows the reminder if this tab could be taken to describe a design that has not been run. */
  remindOn(tab: string): void {
    this.reminder.hidden = !(DESCRIBING_TABS.includes(tab) && this.#dialog.isWaiting);
  }

  get #pinned(): boolean {
    return this.#pin.getAttribute("aria-pressed") === "true";
  }

  #machineGroup(): HTMLFieldSetElement {
    const { name, symbols, weights, paytable, shuffle, reels } = this.#dialog.fields;
    const { preview, tuner, grid } = this.#workshop;
    paytable.beside(button("Edit as text", () => this.#workshop.spellOutPaytable()));
    const shape = h("div", "shape", ...this.#dialog.section("shape"));
    const design = group(
      "Machine",
      name,
      symbols,
      weights,
      reels,
      paytable,
      h("div", "field", shape, h("p", "hint", SHAPE_HINT)),
      h("div", "terms", ...this.#dialog.section("terms")),
      preview,
      tuner,
      shuffle,
      this.#dialog.flags.diagonals,
      this.#featuresFold(),
      fold("Bets, groups and multipliers", ...this.#dialog.section("extras")),
      fold("Each reel's weights", grid),
    );
    const forAnyMachine = [design.firstChild, name.element, weights.element];
    for (const part of design.children) if (!forAnyMachine.includes(part)) slotsOnly(part);
    return design;
  }

  #featuresFold(): HTMLElement {
    const { free_spins, scatter, free_multiplier, free_reels } = this.#dialog.fields;
    const freeSpins = h(
      "div",
      "shape",
      free_spins.element,
      scatter.element,
      free_multiplier.element,
    );
    return fold(
      "Ways, wilds and free spins",
      ...this.#dialog.section("features"),
      h("div", "field", freeSpins, h("p", "hint", AWARDS_HINT)),
      this.#dialog.flags.retrigger.element,
      free_reels.element,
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
    const send = async () => fields !== null && (await this.#send(command, fields));
    const succeeded = await (command === "run" ? this.#dialog.replaceBy(send) : send());
    this.#isRunning = false;
    if (!succeeded) return;
    if (this.#pinned) fill(this.#status, command === "run" ? "New game started." : "Credit added.");
    else this.go.toPlay();
  }

  /** Resolves to whether Python took the fields. If not, their messages are shown. */
  async #send(command: "run" | "continue", fields: Fields): Promise<boolean> {
    const errors = (await this.shell.bridge.command(command, { fields }))?.result;
    if (!errors || this.#dialog.showErrors(errors)) return false;
    const [errorWithNoField] = Object.values(errors);
    if (errorWithNoField) this.shell.alerts.show(errorWithNoField);
    return !errorWithNoField;
  }
}
