/** The Options tab: Genstat's Fruit Machine dialog. Python reads and judges every field. */

import { button, fill, h, onKey } from "../dom";
import type { Shell } from "../shell";
import { checkbox, Field } from "./form";
import type { Description, FieldErrors, Fields, Snapshot, TextField } from "./protocol";

const PREVIEW_AFTER_MS = 120;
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
  readonly #preview = h("p", { class: "note preview", role: "status" });
  #previewTimer = 0;
  readonly #fruitOnly: { disabled: boolean }[];
  #machine?: Description;

  constructor(
    readonly shell: Shell,
    readonly go: { toPlay(): void; toHelp(): void },
  ) {
    const { symbols, weights, paytable, shuffle, credit, max_pulls, seed } = this.#fields;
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
      if (input !== paytable.input) onKey(input, "Enter", () => this.#submit("run"));
    }
    this.#pin.ariaPressed = "false";
    this.#pin.title = "Stay on this tab after Run";
    this.#animate.input.addEventListener("change", () =>
      shell.bridge.command("animate", { on: this.#animate.input.checked }),
    );

    this.element.addEventListener("input", () => this.refresh());

    const group = (legend: string, ...parts: { element: HTMLElement }[]) =>
      h("fieldset", {}, h("legend", {}, legend), ...parts.map((part) => part.element));
    fill(
      this.element,
      group(
        "Machine",
        symbols,
        weights,
        paytable,
        { element: this.#preview },
        shuffle,
        this.#diagonals,
      ),
      h(
        "div",
        "stack",
        group("Game", credit, max_pulls, seed),
        group("Display", ...this.#levels, this.#animate),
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
      if (fields[name] === old?.[name]) continue;
      field.input.value = fields[name];
      field.showError();
    }
    if (fields.diagonals !== old?.diagonals) this.#diagonals.input.checked = fields.diagonals;
    if (String(fields.display) !== String(old?.display) || !old) this.#tickLevels(fields.display);
    for (const control of this.#fruitOnly) control.disabled = !isFruit;
    this.#explain(machine);
  }

  show(snapshot: Snapshot): void {
    this.#animate.input.checked = snapshot.animate;
  }

  /** Previews the return of what is typed, once the typing pauses. */
  refresh(): void {
    clearTimeout(this.#previewTimer);
    const timer = setTimeout(async () => {
      const { result, error } = await this.shell.bridge.ask<string>("preview", {
        fields: this.#typed,
      });
      if (timer !== this.#previewTimer) return;
      fill(this.#preview, result ? h("b", {}, result) : h("span", "hint", error));
    }, PREVIEW_AFTER_MS);
    this.#previewTimer = timer;
  }

  get #entries(): [TextField, Field][] {
    return Object.entries(this.#fields) as [TextField, Field][];
  }

  get #pinned(): boolean {
    return this.#pin.ariaPressed === "true";
  }

  get #typed(): Fields {
    const texts = Object.fromEntries(this.#entries.map(([name, { input }]) => [name, input.value]));
    return {
      ...(texts as Record<TextField, string>),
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
      ? "One prize; or one for each symbol, as in 2(5),20,10(5); or pay table text."
      : "Pay table text, one rule a row.";
    paytable.input.setAttribute("rows", String(isFruit ? 3 : Math.min(rules.length + 1, 8)));
  }

  #tickLevels(levels: string[]): void {
    for (const { level, input } of this.#levels) input.checked = levels.includes(level);
  }

  #clear(): void {
    for (const [, field] of this.#entries) field.type("");
    this.#diagonals.input.checked = Boolean(this.#machine?.defaults.diagonals);
    this.#tickLevels(["summary"]);
  }

  async #submit(command: "run" | "continue"): Promise<void> {
    fill(this.#done);
    const reply = await this.shell.bridge.command<FieldErrors>(command, { fields: this.#typed });
    const errors = reply?.result;
    if (!errors) return;
    for (const [name, field] of this.#entries) field.showError(errors[name]);
    const firstBad = this.#entries.find(([name]) => errors[name]);
    const [elsewhere] = Object.values(errors);
    if (firstBad) firstBad[1].input.focus();
    else if (elsewhere) this.shell.alerts.show(elsewhere);
    else if (this.#pinned)
      fill(this.#done, command === "run" ? "New game started." : "Chips added.");
    else this.go.toPlay();
  }
}
