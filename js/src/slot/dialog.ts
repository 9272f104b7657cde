/** The Options tab's fields: what they hold and say. Python reads and judges every one. */

import { button, setAttributes } from "../dom";
import { checkbox, Field, Switch, typedIn } from "../form";
import { type Description, type Fields, OPTION_FIELDS } from "./protocol";

type Name = Exclude<keyof Fields, "display">;
type Flag = { [Each in Name]: Required<Fields>[Each] extends string ? never : Each }[Name];
type TextField = Exclude<Name, Flag>;

interface Row {
  kind: "text" | "long text" | "number" | "flag";
  label: string;
  hint?: string;
  section?: "shape" | "terms" | "features" | "extras" | "game" | null;
  isDesign: boolean;
  fruitOnly?: boolean;
}

/** Python's table of options, and the five fields that add up to its `free_spins`. */
const TABLE: Record<Name, Row> = {
  ...OPTION_FIELDS,
  free_spins: { kind: "text", label: "Free spins awarded", isDesign: true },
  scatter: { kind: "text", label: "By the scatter", isDesign: true },
  free_multiplier: { kind: "number", label: "Their multiplier", isDesign: true },
  retrigger: { kind: "flag", label: "Free spins can award more", isDesign: true },
  free_reels: {
    kind: "long text",
    label: "Their own reels",
    hint: "A table like the machine's; or none, to use that one.",
    isDesign: true,
  },
};

/** The game's fields come last, as they do on screen, so that the first error is the highest. */
const NAMES = (Object.keys(TABLE) as Name[]).sort(
  (a, b) => Number(TABLE[a].section === "game") - Number(TABLE[b].section === "game"),
);

function isFlag(name: Name): name is Flag {
  return TABLE[name].kind === "flag";
}

const LEVELS = {
  summary: ["Summary", "at the end of a game"],
  lines: ["Lines", "each move's window"],
  reels: ["Reels", "the strips"],
  transcript: ["Transcript", "every prompt and action"],
} as const;

export class Dialog {
  readonly fields = {} as Record<TextField, Field>;
  readonly flags = {} as Record<Flag, Switch>;
  readonly levels = Object.entries(LEVELS).map(([level, [label, hint]]) => ({
    level,
    ...checkbox(label, hint),
  }));
  readonly #fruitOnly: { disabled: boolean }[];
  /** What was typed for each machine but never run, kept while another is played. */
  readonly #drafts = new Map<string, Fields>();
  #machine?: Description;
  /** The fields as they were when a Run or a file went to Python, until its machine comes back. */
  #superseded?: Fields;
  /** The last table of reels that the tools made from the other fields, and what those held. */
  #madeTable?: { text: string; from: Fields };

  constructor() {
    for (const name of NAMES) {
      const { kind, label, hint = "" } = TABLE[name];
      const tag = kind === "long text" ? "textarea" : "input";
      if (isFlag(name)) this.flags[name] = new Switch(label, hint);
      // The pictures of the symbols have ids too, such as "wild".
      else this.fields[name] = new Field(`option-${name}`, label, hint, tag);
    }
    const { symbols, reels, free_reels, shuffle } = this.fields;
    const sets = ["Fruits", "Cards"].map((set) => button(set, () => this.#useSet(set)));
    const reshuffle = button("Reshuffle", () => this.#reshuffle(), { look: "repeats" });
    symbols.beside(...sets);
    shuffle.beside(reshuffle);
    setAttributes(reels.input, { rows: 5, wrap: "off" });
    setAttributes(free_reels.input, { rows: 3, wrap: "off" });
    const fruitOnly = NAMES.filter((name) => TABLE[name].fruitOnly);
    this.#fruitOnly = [...fruitOnly.map((name) => this.#control(name).input), ...sets, reshuffle];
  }

  /** The fields and checkboxes that the table of options puts in one section. */
  section(section: NonNullable<Row["section"]>): HTMLElement[] {
    const names = NAMES.filter((name) => TABLE[name].section === section);
    return names.map((name) => this.#control(name).element);
  }

  get typed(): Fields {
    return {
      ...typedIn(this.fields),
      ...Object.fromEntries(this.#namedFlags.map(([name, { value }]) => [name, value])),
      display: this.levels.filter(({ input }) => input.checked).map(({ level }) => level),
    };
  }

  /** Whether the fields hold a design other than the one in play. */
  get isWaiting(): boolean {
    const edits = changes(this.#machine?.fields ?? {}, this.typed);
    return NAMES.some((name) => TABLE[name].isDesign && name in edits);
  }

  /** Sends for a machine that will replace all that is typed. `send` resolves to its success. */
  async replaceBy(send: () => Promise<boolean>): Promise<boolean> {
    // Python's reply and its new machine can arrive in either order.
    this.#superseded = this.typed;
    const succeeded = await send();
    if (!succeeded) this.#superseded = undefined;
    return succeeded;
  }

  /** Takes in the options that Python changed, and leaves half-typed text in the others. */
  build(machine: Description): void {
    const before = this.#machine;
    if (this.#superseded) {
      this.write({ ...machine.fields, ...changes(this.#superseded, this.typed) });
      this.#superseded = undefined;
      this.#drafts.delete(machine.name);
    } else if (before?.name === machine.name) {
      this.write(changes(before.fields, machine.fields));
    } else {
      if (before) this.#drafts.set(before.name, changes(before.fields, this.typed));
      this.write({ ...machine.fields, ...this.#drafts.get(machine.name) });
      this.#drafts.delete(machine.name);
    }
    this.#machine = machine;
    this.showDefaults(machine.defaults);
    for (const control of this.#fruitOnly) control.disabled = !machine.isFruit;
    this.fields.credit.element.hidden = !machine.rules.length;
    this.fields.seed.input.disabled = machine.isMystery;
    this.#wordFor(machine);
  }

  /** Sets the fields that are given, and leaves the rest. */
  write(values: Fields): void {
    const { display } = values;
    for (const [name, field] of this.#namedFields) field.write(values[name]);
    for (const [name, flag] of this.#namedFlags) flag.write(values[name]);
    if (display)
      for (const { level, input } of this.levels) input.checked = display.includes(level);
  }

  /** Writes what a slider or the weights grid led to, which may be a table of reels. */
  writeWeights(values: Fields): void {
    const { reels = "", weights = "", paytable = "", shuffle = "" } = this.typed;
    if (values.reels && !reels) {
      this.#madeTable = { text: values.reels, from: { reels, weights, paytable, shuffle } };
    } else if (values.reels && reels === this.#madeTable?.text) {
      this.#madeTable.text = values.reels;
    }
    this.write(values);
  }

  /** Shows what each empty field now stands for. */
  showDefaults(defaults: Fields): void {
    for (const [name, field] of this.#namedFields) field.placeholder = defaults[name] ?? "";
    for (const [name, flag] of this.#namedFlags) flag.placeholder = defaults[name] ?? false;
  }

  clear(): void {
    this.write({ display: ["summary"] });
    for (const [, flag] of this.#namedFlags) flag.write(null);
    for (const [, field] of this.#namedFields) field.type("");
  }

  /** Puts each message by its field, and goes to the first. Returns whether there was one. */
  showErrors(errors: Record<string, string>): boolean {
    for (const [name, field] of this.#namedFields) field.showError(errors[name]);
    const [, firstBad] = this.#namedFields.find(([name]) => errors[name]) ?? [];
    firstBad?.element.closest("details")?.setAttribute("open", "");
    firstBad?.input.focus();
    return Boolean(firstBad);
  }

  #control(name: Name): Field | Switch {
    return isFlag(name) ? this.flags[name] : this.fields[name];
  }

  get #namedFields(): [TextField, Field][] {
    return Object.entries(this.fields) as [TextField, Field][];
  }

  get #namedFlags(): [Flag, Switch][] {
    return Object.entries(this.flags) as [Flag, Switch][];
  }

  /** Other symbols need other reels. A table that was pasted is left for its author to empty. */
  #useSet(set: string): void {
    if (this.fields.reels.input.value === this.#madeTable?.text) this.write(this.#madeTable.from);
    this.fields.symbols.type(set.toLowerCase());
  }

  #reshuffle(): void {
    const { shuffle } = this.fields;
    const current = shuffle.input.value || (this.#machine?.defaults.shuffle ?? "");
    shuffle.type(String((Number.parseInt(current, 10) || 0) + 1));
  }

  /** The labels and hints that differ between the fruit machine, dice and the rest. */
  #wordFor({ isFruit, symbols, rules, offersPrizes, wording }: Description): void {
    const { symbols: names, weights, paytable, max_pulls, seed } = this.fields;
    const [limit, { trials }] = [OPTION_FIELDS.max_pulls, wording];
    max_pulls.label.textContent = offersPrizes ? limit.label : `Maximum ${trials}`;
    max_pulls.hint.textContent = offersPrizes ? limit.hint : "";
    seed.hint.textContent = OPTION_FIELDS.seed.hint.replace("spins", offersPrizes ? "$&" : trials);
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
