/** The Options tab: Genstat's Fruit Machine dialog. Python reads and judges every field. */

import { button, fill, h, onKey, setAttributes } from "../dom";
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
    name: new Field("name", "Name", ""),
    rows: new Field("rows", "Rows", ""),
    lines: new Field("lines", "Lines", ""),
    stake: new Field("stake", "Stake", ""),
    wild: new Field("wild", "Wild", ""),
    credit: new Field("credit", "Credit", "The opening balance, or what Continue adds."),
    max_pulls: new Field("max_pulls", "Maximum pulls", "Nudges and respins do not count."),
    seed: new Field(
      "seed",
      "Seed",
      "A positive seed repeats its spins; 0 carries on from the last game.",
    ),
  };
  readonly #diagonals = checkbox("Diagonals pay too");
  readonly #levels = Object.entries(LEVELS).map(([level, [label, hint]]) => ({
    level,
    ...checkbox(label, hint),
  }));
  readonly #animate = checkbox("Animate the reels");
  readonly #pin = button("Pin", () => {
    setAttributes(this.#pin, { "aria-pressed": !this.#pinned });
  });
  readonly #done = h("span", { class: "hint", role: "status" });
  readonly #design: HTMLFieldSetElement;
  readonly #workshop: Workshop;
  readonly #fruitOnly: { disabled: boolean }[];
  /** What was typed for each machine but never run, kept while another is played. */
  readonly #drafts = new Map<string, Fields>();
  #machine?: Description;
  #isRunning = false;

  constructor(
    readonly shell: Shell<Protocol>,
    readonly go: { toPlay(): void; toHelp(): void },
  ) {
    const { symbols, weights, paytable, reels, shuffle, credit, max_pulls, seed } = this.#fields;
    const { name, rows, lines, stake, wild } = this.#fields;
    const shape = h(
      "div",
      "field",
      h("div", "shape", ...[rows, lines, stake, wild].map((field) => field.element)),
      h(
        "p",
        "hint",
        "Lines: how many, or each one's rows, as in 222, 123. Wild: a symbol, or none.",
      ),
    );
    const workshop = new Workshop(shell.bridge, {
      hint: (defaults) => this.#hint(defaults),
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
    reshuffle.classList.add("repeats");
    this.element.addEventListener("input", () => [fill(this.#done), shell.alerts.clear()]);
    symbols.beside(...sets);
    shuffle.beside(reshuffle);
    this.#fruitOnly = [symbols.input, ...sets, shuffle.input, reshuffle, this.#diagonals.input];
    for (const { input } of Object.values(this.#fields)) {
      input.addEventListener("input", () => this.refresh());
      if (input.tagName === "INPUT") onKey(input, "Enter", () => this.#submit("run"));
    }
    setAttributes(this.#pin, { "aria-pressed": false });
    this.#pin.title = "Stay on this tab after Run";
    this.#animate.input.addEventListener("change", () =>
      shell.bridge.command("animate", { on: this.#animate.input.checked }),
    );

    const group = (legend: string, ...parts: { element: HTMLElement }[]) =>
      h("fieldset", {}, h("legend", {}, legend), ...parts.map((part) => part.element));
    this.#design = group(
      "Machine",
      name,
      symbols,
      weights,
      paytable,
      { element: shape },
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
        group("Files", { element: fileButtons(shell, () => this.#settled(), go.toPlay) }),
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
    const before = this.#machine;
    const stays = before?.name === machine.name;
    if (before && !stays && !this.#isRunning) this.#drafts.set(before.name, this.#edits(before));
    const old: Fields = stays ? before.fields : {};
    const fields = { ...machine.fields, ...(stays ? {} : this.#drafts.get(machine.name)) };
    this.#drafts.delete(machine.name);
    this.#machine = machine;
    this.#hint(machine.defaults);
    for (const [name, field] of this.#entries) {
      if (fields[name] !== old[name]) field.write(fields[name]);
    }
    if (fields.diagonals !== old.diagonals)
      this.#diagonals.input.checked = Boolean(fields.diagonals);
    if (String(fields.display) !== String(old.display)) this.#tickLevels(fields.display);
    for (const control of this.#fruitOnly) control.disabled = !machine.isFruit;
    this.#fields.credit.element.hidden = this.#workshop.tuner.element.hidden =
      !machine.rules.length;
    this.#design.disabled = machine.isMystery;
    this.#fields.seed.input.disabled = machine.isMystery;
    this.#workshop.forget();
    this.#explain(machine);
  }

  show(snapshot: Snapshot): void {
    this.#animate.input.checked = snapshot.animate;
    fill(this.#done);
  }

  refresh(): void {
    this.#workshop.refresh();
  }

  get #entries(): [TextField, Field][] {
    return Object.entries(this.#fields) as [TextField, Field][];
  }

  get #pinned(): boolean {
    return this.#pin.getAttribute("aria-pressed") === "true";
  }

  get #typed(): Fields {
    return {
      ...typedIn(this.#fields),
      diagonals: this.#diagonals.input.checked,
      display: this.#levels.filter(({ input }) => input.checked).map(({ level }) => level),
    };
  }

  #edits({ fields }: Description): Fields {
    const typed = this.#entries.map(([name, { input }]) => [name, input.value] as const);
    return Object.fromEntries(typed.filter(([name, text]) => text !== fields[name]));
  }

  async #settled(): Promise<Fields | null> {
    return (await this.#workshop.settled()) ? this.#typed : null;
  }

  #hint(defaults: Fields): void {
    for (const [name, field] of this.#entries) field.placeholder = defaults[name] ?? "";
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
    if (this.#isRunning) return;
    this.#isRunning = true;
    const fields = await this.#settled();
    const reply = fields && (await this.shell.bridge.command(command, { fields }));
    this.#isRunning = false;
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
