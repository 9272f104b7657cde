/** The design tools of the Options tab: the live return, the tuner and each reel's weights. */

import type { Bridge } from "../bridge";
import { button, fill, h, onKey, patch, setAttributes } from "../dom";
import { Field } from "../form";
import type { Dialog } from "./dialog";
import type { Preview, Protocol } from "./protocol";
import { Sliders } from "./sliders";

const PREVIEW_AFTER_MS = 120;
/** Past this, Python is taken to be busy with something other than a preview. */
const LONGEST_PREVIEW_MS = 6000;

export class Workshop {
  readonly preview = h("div", { class: "note preview", role: "status" });
  readonly tuner = new Field("target", "Tune the return to, in %", "");
  readonly grid = h("div", "field");
  readonly sliders: Sliders;
  readonly #table = h("table", "weights");
  readonly #gridError = h("p", { class: "error", role: "status" });
  readonly #rule = h("select", { "aria-label": "Prizes to change" });
  #edits: Promise<unknown> = Promise.resolve();
  /** What is wrong with each reel's column of the grid. */
  #faults: (string | undefined)[] = [];
  #timer = 0;
  #lastPreview: Promise<unknown> = Promise.resolve();

  constructor(
    readonly bridge: Bridge<Protocol>,
    readonly form: Dialog,
  ) {
    this.sliders = new Sliders(bridge, form, () => this.refresh({ keepSliders: true }));
    this.tuner.input.value = "95";
    this.tuner.element.classList.add("tuner");
    this.tuner.beside(
      this.#rule,
      button("Tune", () => this.#tune()),
    );
    onKey(this.tuner.input, "Enter", () => this.#tune());
    fill(this.grid, h("div", "scrolls", this.#table), this.#gridError);
  }

  /** Previews what is typed, once the typing pauses. Whichever tool is in use is left alone. */
  refresh({ keepGrid = false, keepSliders = false } = {}): void {
    if (!keepSliders) this.sliders.suspend();
    this.#clearReport();
    clearTimeout(this.#timer);
    const timer = setTimeout(async () => {
      const fields = this.form.typed;
      const reply = this.bridge.ask("preview", { fields });
      this.#lastPreview = reply;
      const { result, error } = await reply;
      if (timer !== this.#timer) return;
      if (!result) return fill(this.preview, h("span", "hint", error));
      const warnings = result.warnings.map((text) => h("p", "error", text));
      const notices = result.notices.map((text) => h("p", "hint", text));
      fill(this.preview, h("b", {}, result.summary), ...notices, ...warnings);
      this.form.showDefaults(result.defaults);
      const rules = result.patterns.map((text, value) => h("option", { value }, `only ${text}`));
      patch(this.#rule, h("option", { value: "" }, "all prizes"), ...rules);
      if (!keepGrid) this.#drawGrid(result);
      if (!(keepSliders && this.sliders.isFollowing)) this.sliders.startFrom(fields, result);
    }, PREVIEW_AFTER_MS);
    this.#timer = timer;
  }

  /** Drops every message about the design that was in the fields. */
  forget(): void {
    this.#faults = [];
    fill(this.#gridError);
    for (const cell of this.#table.querySelectorAll("input")) cell.removeAttribute("aria-invalid");
    this.#clearReport();
  }

  /** Waits for edits to the grid to reach the fields. Resolves to whether they were all good. */
  async settled(): Promise<boolean> {
    await Promise.all([this.#edits, this.sliders.settled()]);
    // A command that is queued behind a slow preview would expire there.
    const patience = new Promise((resolve) => setTimeout(resolve, LONGEST_PREVIEW_MS));
    await Promise.race([this.#lastPreview, patience]);
    const bad = this.#table.querySelector<HTMLElement>("[aria-invalid=true]");
    bad?.closest("details")?.setAttribute("open", "");
    bad?.focus();
    return !bad;
  }

  /** Writes the pay table out as text, so that it can be edited rule by rule. */
  async spellOutPaytable(): Promise<void> {
    const { result } = await this.bridge.ask("preview", { fields: this.form.typed });
    if (result) this.form.write({ paytable: result.paytable });
  }

  async #tune(): Promise<void> {
    await this.#edits;
    const rule = this.#rule.value ? Number(this.#rule.value) : null;
    const details = { fields: this.form.typed, target: this.tuner.input.value, rule };
    const { result, error } = await this.bridge.ask("tune", details);
    if (result) this.form.write({ paytable: result.paytable });
    this.refresh();
    this.tuner.showError(error);
    fill(this.tuner.hint, result?.report);
  }

  #clearReport(): void {
    this.tuner.showError();
    fill(this.tuner.hint);
  }

  #drawGrid({ symbols, weights }: Preview): void {
    if (this.#table.matches(":focus-within") || this.#faults.some(Boolean)) return;
    const columns = weights.map((column, reel) => {
      const inputs = symbols.map((symbol, row) =>
        h("input", { value: column[row], "aria-label": `${symbol} on reel ${reel + 1}` }),
      );
      for (const input of inputs) {
        input.addEventListener("input", () => {
          this.#edits = this.#edits.then(() => this.#reweigh(reel, symbols, inputs));
        });
      }
      return inputs;
    });
    fill(
      this.#table,
      h("tr", {}, h("td"), ...columns.map((_, reel) => h("th", {}, `Reel ${reel + 1}`))),
      ...symbols.map((symbol, row) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, symbol),
          ...columns.map((each) => h("td", {}, each[row])),
        ),
      ),
    );
  }

  async #reweigh(reel: number, symbols: string[], inputs: HTMLInputElement[]): Promise<void> {
    const weights = symbols.map((name, row): [string, string] => [name, inputs[row]?.value ?? ""]);
    const fields = this.form.typed;
    const { result, error } = await this.bridge.ask("reweigh", { fields, reel, weights });
    this.#faults[reel] = error;
    fill(this.#gridError, this.#faults.filter(Boolean).join(" "));
    for (const input of inputs) setAttributes(input, { "aria-invalid": Boolean(error) });
    if (result) this.form.writeWeights(result);
    this.refresh({ keepGrid: true });
  }
}
