/** The Options tab: Genstat's Fruit Machine dialog. Python reads and judges every field. */

import { button, fill, h, onKey } from "../dom";
import { checkbox, Field, typedIn } from "../form";
import type { Shell } from "../shell";
import { fileButtons } from "./files";
import type { Description, Fields, Protocol, Snapshot } from "./protocol";
import { Workshop } from "./workshop";

type TextField = Exclude<keyof Fields, "diagonals" | "display">;

const LEVELS = {
  summary: ["Summary", "at the end of a game"],
  lines: ["Lines", "each move's window"],
  reels: ["Reels", "the strips"],
  transcript: ["Transcript", "every prompt and action"],
} as const;

export class OptionsPanel {
  readonly element = h("div", "options");
  readonly #fields: Record<TextField, Field> = {
    symbols: new Field("symbols", "Symbols", ""),
    weights: new Field("weights", "", ""),
    paytable: new Field("paytable", "Payment", "", "textarea"),
    reels: new Field(
      "reels",
      "Table of reels",
      "Paste cells from a spreadsheet: a row for each symbol or each stop, and a column for each reel.",
      "textarea",
    ),
    shuffle: new Field("shuffle", "Reel order", "The same number gives the same strips."),
    credit: new Field("credit", "Credit", "The opening balance, or what Continue adds."),
    max_pulls: new Field("max_pulls", "Maximum pulls", "Nudges and respins do not count."),
    seed: new Field("seed", "Seed", "A positive seed repeats its spins; 0 carries on."),
  };
  readonly #diagonals = checkbox("Diagonals pay too");
  readonly #levels = Object.entries(LEVELS).map(([level, [label, hint]]) => ({
    level,
    ...checkbox(label, hint),
  }));
  readonly #animate = checkbox("Animate the reels");
  readonly #pin = button("Pin", () => {
    this.#pin.ariaPressed = String(!this.#pinned);
  });
  readonly #done = h("span", { class: "hint", role: "status" });
  readonly #design: HTMLFieldSetElement;
  readonly #workshop: Workshop;
  readonly #fruitOnly: { disabled: boolean }[];
  #machine?: Description;

  constructor(
    readonly shell: Shell<Protocol>,
    readonly go: { toPlay(): void; toHelp(): void },
  ) {
    const { symbols, weights, paytable, reels, shuffle, credit, max_pulls, seed } = this.#fields;
    const workshop = new Workshop(shell.bridge, {
      typed: () => this.#typed,
      write: (texts) => {
        for (const [name, field] of this.#entries) field.write(texts[name]);
      },
    });
    this.#workshop = workshop;
    const summary = h("summary", {}, "Each reel's weights");
    const eachReel = h("details", {}, summary, h("div", "stack", workshop.grid, reels.element));
    const spellOut = button("Edit as text", () => workshop.spellOutPaytable());
    reels.input.setAttribute("rows", "4");
    paytable.beside(spellOut);
    this.#diagonals.input.addEventListener("input", () => this.refresh());
    const sets = ["Fruits", "Cards"].map((set) =>
      button(set, () => symbols.type(set.toLowerCase())),
    );
    const reshuffle = button("Reshuffle", () => {
      const current = Number.parseInt(
        shuffle.input.value || (this.#machine?.defaults.shuffle ?? ""),
        10,
      );
      shuffle.type(String((current || 0) + 1));
    });
    symbols.beside(...sets);
    shuffle.beside(reshuffle);
    this.#fruitOnly = [symbols.input, ...sets, shuffle.input, reshuffle, this.#diagonals.input];
    for (const { input } of Object.values(this.#fields)) {
      input.addEventListener("input", () => this.refresh());
      if (input.tagName === "INPUT") onKey(input, "Enter", () => this.#submit("run"));
    }
    this.#pin.ariaPressed = "false";
    this.#pin.title = "Stay on this tab after Run";
    this.#animate.input.addEventListener("change", () =>
      shell.bridge.command("animate", { on: this.#animate.input.checked }),
    );

    const group = (legend: string, ...parts: { element: HTMLElement }[]) =>
      h("fieldset", {}, h("legend", {}, legend), ...parts.map((part) => part.element));
    this.#design = group(
      "Machine",
      symbols,
      weights,
      paytable,
      { element: workshop.preview },
      workshop.tuner,
      shuffle,
      this.#diagonals,
      { element: eachReel },
    );
    fill(
      this.element,
      this.#design,
      h(
        "div",
        "stack",
        group("Game", credit, max_pulls, seed),
        group("Display", ...this.#levels, this.#animate),
        group("Files", { element: fileButtons(shell, go.toPlay) }),
      ),
      h(
        "div",
        "actions",
        button("Run", () => this.#submit("run"), { look: "accent" }),
        button("Continue", () => this.#submit("continue")),
        this.#done,
        this.#pin,
        button("Clear", () => this.#clear()),
        button("Help", go.toHelp),
      ),
    );
  }

  /** Takes in the options that Python changed, and leaves half-typed text in the others. */
  build(machine: Description): void {
    const current = (each?: Description) => each?.menu.find((entry) => entry.current)?.name;
    const old = current(this.#machine) === current(machine) ? this.#machine?.fields : undefined;
    this.#machine = machine;
    const { fields, defaults, isFruit } = machine;
    for (const [name, field] of this.#entries) {
      field.placeholder = defaults[name] ?? "";
      if (fields[name] !== old?.[name]) field.write(fields[name]);
    }
    if (fields.diagonals !== old?.diagonals)
      this.#diagonals.input.checked = Boolean(fields.diagonals);
    if (String(fields.display) !== String(old?.display) || !old) this.#tickLevels(fields.display);
    for (const control of this.#fruitOnly) control.disabled = !isFruit;
    this.#design.disabled = machine.isMystery;
    this.#explain(machine);
  }

  show(snapshot: Snapshot): void {
    this.#animate.input.checked = snapshot.animate;
  }

  refresh(): void {
    this.#workshop.refresh();
  }

  get #entries(): [TextField, Field][] {
    return Object.entries(this.#fields) as [TextField, Field][];
  }

  get #pinned(): boolean {
    return this.#pin.ariaPressed === "true";
  }

  get #typed(): Fields {
    return {
      ...typedIn(this.#fields),
      diagonals: this.#diagonals.input.checked,
      display: this.#levels.filter(({ input }) => input.checked).map(({ level }) => level),
    };
  }

  #explain({ isFruit, symbols, rules }: Description): void {
    const { symbols: names, weights, paytable } = this.#fields;
    names.hint.textContent = isFruit
      ? "Fruits, cards, or your own names or emoji with commas between."
      : "Only the fruit machine can change its symbols.";
    weights.label.textContent = isFruit ? "Number of symbols or weights" : "Weights";
    weights.hint.textContent = isFruit
      ? "4 to 13; or how often each of the 13 is on a reel, as in 2(2),6(1),5(0)."
      : `A weight for each symbol, or for some, as in ${symbols[0]}=3.`;
    paytable.hint.textContent = isFruit
      ? "One prize; or one for each symbol, as in 2(5),20,10(5); or pay table text or cells."
      : "Pay table text, one rule a row, or cells pasted from a spreadsheet.";
    paytable.input.setAttribute("rows", String(isFruit ? 4 : Math.min(rules.length + 1, 9)));
  }

  #tickLevels(levels: string[] = []): void {
    for (const { level, input } of this.#levels) input.checked = levels.includes(level);
  }

  #clear(): void {
    for (const [, field] of this.#entries) field.type("");
    this.#diagonals.input.checked = Boolean(this.#machine?.defaults.diagonals);
    this.#tickLevels(["summary"]);
  }

  async #submit(command: "run" | "continue"): Promise<void> {
    fill(this.#done);
    if (!(await this.#workshop.settled())) return;
    const reply = await this.shell.bridge.command(command, { fields: this.#typed });
    const errors = reply?.result;
    if (!errors) return;
    for (const [name, field] of this.#entries) field.showError(errors[name]);
    const firstBad = this.#entries.find(([name]) => errors[name]);
    const [elsewhere] = Object.values(errors);
    firstBad?.[1].element.closest("details")?.setAttribute("open", "");
    if (firstBad) firstBad[1].input.focus();
    else if (elsewhere) this.shell.alerts.show(elsewhere);
    else if (this.#pinned)
      fill(this.#done, command === "run" ? "New game started." : "Credit added.");
    else this.go.toPlay();
  }
}
