/** The Odds tab: the PAR sheet, where each row opens to show its working. */

import type { Bridge } from "../bridge";
import { fill, h, setAttributes } from "../dom";
import { facesFor } from "../faces";
import { pattern } from "./patterns";
import type { Description, OddsRow, Protocol } from "./protocol";

/** A cell in which a long fraction wraps at its stroke, and not among its digits. */
function fraction(text: string): HTMLElement {
  const [top, bottom] = text.replace("-", "−").split("/");
  return h("td", "hint", top, bottom && "/", h("wbr"), bottom);
}

export class OddsPanel {
  readonly element = h("div", "odds");
  #machine!: Description;
  #drawn?: Description;

  constructor(readonly bridge: Bridge<Protocol>) {}

  build(machine: Description): void {
    this.#machine = machine;
  }

  async refresh(): Promise<void> {
    const machine = this.#machine;
    if (machine === this.#drawn) return;
    setAttributes(this.element, { "aria-busy": true });
    fill(this.element, h("p", "note", "Asking Python to count…"));
    const { result: sheet, error } = await this.bridge.ask("odds", {});
    if (machine !== this.#machine) return;
    setAttributes(this.element, { "aria-busy": false });
    if (!sheet) return fill(this.element, h("p", "note", error));
    this.#drawn = machine;
    const tiles = sheet.tiles.map(([figure, caption]) =>
      h("div", {}, h("dt", {}, caption), h("dd", {}, figure)),
    );
    const figures = sheet.figures.map(([name, rounded, exact]) =>
      h("tr", {}, h("th", { scope: "row" }, name), h("td", {}, rounded), fraction(exact)),
    );
    const headings = sheet.header.map((text) => h("th", { scope: "col" }, text));
    headings[0]?.append(h("span", "hint", " · click one for its working"));
    const rows = sheet.rows.flatMap((row, index) => this.#row(row, index));
    fill(
      this.element,
      h("dl", "counts tiles", ...tiles),
      h("p", sheet.favoursPlayer ? "note strong" : "note", sheet.verdict),
      ...sheet.remarks.map((text) => h("p", "note", text)),
      h(
        "div",
        "scrolls",
        h(
          "table",
          "sheet",
          h("thead", {}, h("tr", {}, ...headings, h("td"))),
          h("tbody", {}, ...rows),
        ),
      ),
      sheet.rounding && h("p", "hint", sheet.rounding),
      h("table", "sheet figures", ...figures),
    );
  }

  #row({ cells: [name, ...figures], bar, working }: OddsRow, index: number): HTMLElement[] {
    const rule = this.#machine.rules[index];
    const drawn = rule ? pattern(rule, this.#machine, facesFor(this.#machine.symbols)) : name;
    const opener = h("button", { type: "button", "aria-expanded": false }, drawn);
    const detail = h("tr", { class: "working", hidden: true }, h("td", { colspan: 6 }, working));
    const row = h(
      "tr",
      "rule",
      h("th", { scope: "row" }, opener),
      ...figures.map((text) => h("td", {}, text)),
      h("td", "bar", h("i", { style: `width:${bar * 100}%` })),
    );
    row.addEventListener("click", () => {
      detail.hidden = !detail.hidden;
      setAttributes(opener, { "aria-expanded": !detail.hidden });
    });
    return [row, detail];
  }
}
