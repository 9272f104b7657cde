/** The Options tab's fields: what they hold and say. Python reads and judges every one. */

import { button, setAttributes } from "../dom";
import { checkbox, Field, typedIn } from "../form";
import type { Description, Fields } from "./protocol";

type Flag = "diagonals" | "ways" | "both_ways" | "expanding_wild" | "retrigger";
type TextField = Exclude<keyof Fields, Flag | "display">;
type Checkbox = ReturnType<typeof checkbox>;

const LEVELS = {
  summary: ["Summary", "at the end of a game"],
  lines: ["Lines", "each move's window"],
  reels: ["Reels", "the strips"],
  transcript: ["Transcript", "every prompt and action"],
} as const;

export class Dialog {
  readonly fields: Record<TextField, Field> = {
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
    wild_multiplier: new Field(
      "wild_multiplier",
      "Wild multiplier",
      "Once for a line in which it stands in.",
    ),
    free_spins: new Field("free_spins", "Free spins awarded", ""),
    scatter: new Field("scatter", "By the scatter", ""),
    free_multiplier: new Field("free_multiplier", "Their multiplier", ""),
    credit: new Field("credit", "Credit", "The opening balance, or what Continue adds."),
    max_pulls: new Field("max_pulls", "Maximum pulls", "Nudges and respins do not count."),
    seed: new Field(
      "seed",
      "Seed",
      "A positive seed repeats its spins; 0 carries on from the last game.",
    ),
  };
  readonly flags: Record<Flag, Checkbox> = {
    diagonals: checkbox("Diagonals pay too"),
    ways: checkbox("Ways to win", "in place of lines"),
    both_ways: checkbox("Both ways", "runs pay from the right too"),
    expanding_wild: checkbox("Expanding wild", "it covers its reel"),
    retrigger: checkbox("Free spins can award more"),
  };
  readonly levels = Object.entries(LEVELS).map(([level, [label, hint]]) => ({
    level,
    ...checkbox(label, hint),
  }));
  readonly #fruitOnly: { disabled: boolean }[];
  /** What was typed for each machine but never run, kept while another is played. */
  readonly #drafts = new Map<string, Fields>();
  #machine?: Description;

  constructor() {
    const { symbols, reels, shuffle } = this.fields;
    const sets = ["Fruits", "Cards"].map((set) =>
      button(set, () => symbols.type(set.toLowerCase())),
    );
    const reshuffle = button("Reshuffle", () => this.#reshuffle(), { look: "repeats" });
    symbols.beside(...sets);
    shuffle.beside(reshuffle);
    setAttributes(reels.input, { rows: 6, wrap: "off" });
    this.#fruitOnly = [
      symbols.input,
      ...sets,
      shuffle.input,
      reshuffle,
      this.flags.diagonals.input,
    ];
  }

  get typed(): Fields {
    return {
      ...typedIn(this.fields),
      ...Object.fromEntries(this.#flags.map(([name, { input }]) => [name, input.checked])),
      display: this.levels.filter(({ input }) => input.checked).map(({ level }) => level),
    };
  }

  /** Takes in the options that Python changed, and leaves half-typed text in the others. */
  build(machine: Description, keepsDraft: boolean): void {
    const before = this.#machine;
    if (before?.name === machine.name) this.write(changes(before.fields, machine.fields));
    else {
      if (before && keepsDraft) this.#drafts.set(before.name, changes(before.fields, this.typed));
      this.write({ ...machine.fields, ...this.#drafts.get(machine.name) });
      this.#drafts.delete(machine.name);
    }
    this.#machine = machine;
    this.hint(machine.defaults);
    for (const control of this.#fruitOnly) control.disabled = !machine.isFruit;
    this.fields.credit.element.hidden = !machine.rules.length;
    this.fields.seed.input.disabled = machine.isMystery;
    this.#explain(machine);
  }

  /** Sets the fields that are given, and leaves the rest. */
  write(values: Fields): void {
    const { display } = values;
    for (const [name, field] of this.#entries) field.write(values[name]);
    for (const [name, { input }] of this.#flags) input.checked = values[name] ?? input.checked;
    if (display)
      for (const { level, input } of this.levels) input.checked = display.includes(level);
  }

  /** Shows what each empty field now stands for. */
  hint(defaults: Fields): void {
    for (const [name, field] of this.#entries) field.placeholder = defaults[name] ?? "";
  }

  clear(): void {
    this.write({ ...this.#machine?.defaults, display: ["summary"] });
    for (const [, field] of this.#entries) field.type("");
  }

  /** Puts each message by its field, and goes to the first. Returns whether there was one. */
  showErrors(errors: Record<string, string>): boolean {
    for (const [name, field] of this.#entries) field.showError(errors[name]);
    const [, firstBad] = this.#entries.find(([name]) => errors[name]) ?? [];
    firstBad?.element.closest("details")?.setAttribute("open", "");
    firstBad?.input.focus();
    return Boolean(firstBad);
  }

  get #entries(): [TextField, Field][] {
    return Object.entries(this.fields) as [TextField, Field][];
  }

  get #flags(): [Flag, Checkbox][] {
    return Object.entries(this.flags) as [Flag, Checkbox][];
  }

  #reshuffle(): void {
    const { shuffle } = this.fields;
    const current = shuffle.input.value || (this.#machine?.defaults.shuffle ?? "");
    shuffle.type(String((Number.parseInt(current, 10) || 0) + 1));
  }

  #explain({ isFruit, symbols, rules }: Description): void {
    const { symbols: names, weights, paytable } = this.fields;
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
}

/** The fields of `after` that differ from those of `before`. */
function changes(before: Fields, after: Fields): Fields {
  const entries = Object.entries(after) as [keyof Fields, unknown][];
  return Object.fromEntries(entries.filter(([name, value]) => `${value}` !== `${before[name]}`));
}
