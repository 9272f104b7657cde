/** The pay table and the paylines, kept in view during play. */

import { fill, h, patch, range, svg } from "../dom";
import { facesFor } from "../faces";
import { pattern } from "./patterns";
import { prizeGrid } from "./prize-grid";
import type { Description, Rule, Snapshot } from "./protocol";
import { linePoints } from "./reels";

export class Paytable {
  readonly element = h("div", "paytable");
  #rules: HTMLElement[] = [];
  #lines: Element[] = [];

  build(machine: Description): void {
    const face = facesFor(machine.symbols);
    const grid = prizeGrid(machine, face);
    const card = (rule: Rule) => {
      const prize = h("b", "pays", h("span", "unseen", "pays "), rule.pays);
      return h("li", {}, pattern(rule, machine, face), prize, h("span", "tally"));
    };
    this.#rules = machine.rules.map((rule, index) => grid.cells.get(index) ?? card(rule));
    const cards = this.#rules.filter((_, index) => !grid.cells.has(index));
    const features = machine.features.map(([name, line]) =>
      h("p", "feature", h("b", {}, `${name}:`), " ", line),
    );
    this.#lines = machine.lines.map((line, index) => payline(line, index, machine.rows));
    const several = this.#lines.length > 1;
    this.element.style.setProperty("--terms", String(widestRule(machine)));
    fill(
      this.element,
      h(
        "div",
        "heading",
        h("b", {}, "Pay table"),
        h("span", "hint", machine.notes.join(" ")),
        several && h("span", "paylines", h("span", "hint", "Lines"), ...this.#lines),
      ),
      ...features,
      grid.cells.size > 0 && grid.element,
      cards.length > 0 && h("ul", { tabindex: cards.length > 20 ? 0 : null }, ...cards),
    );
  }

  /** Sets each prize's count so far beside what that many pulls would be expected to bring. */
  count({ seen, graph }: Snapshot, { rules }: Description): void {
    const pulls = graph.pulls.at(-1) ?? 0;
    rules.forEach(({ chance }, index) => {
      const expected =
        chance === null ? [] : [", ", h("span", {}, `expected ${roughly(chance * pulls)}`)];
      const tally = this.#rules[index]?.lastElementChild as Element;
      patch(tally, h("span", {}, `seen ${seen[index]}`), ...expected);
    });
  }

  light(prizes: Snapshot["prizes"]): void {
    for (const [key, elements] of [
      ["rule", this.#rules],
      ["line", this.#lines],
    ] as const) {
      elements.forEach((element, index) => {
        const lit = prizes.some((prize) => prize[key] === index);
        element.classList.toggle("lit", lit);
      });
    }
  }
}

function roughly(count: number): string {
  if (count > 0 && count < 0.01) return "<0.01";
  return count.toFixed(count >= 100 || count === 0 ? 0 : count >= 1 ? 1 : 2);
}

function widestRule({ rules }: Description): number {
  return Math.max(...rules.map((rule) => (rule.kind === "reels" ? rule.terms.length : 3)));
}

function payline(line: number[], index: number, rows: number): Element {
  const label = `Line ${index + 1}: rows ${line.map((row) => row + 1).join(", ")}`;
  const dots = line.flatMap((_, reel) =>
    range(rows).map((row) => svg("circle", { cx: reel + 0.5, cy: row + 0.5, r: 0.13 })),
  );
  return svg(
    "svg",
    { class: "payline", viewBox: `0 0 ${line.length} ${rows}`, role: "img", "aria-label": label },
    ...dots,
    svg("polyline", { points: linePoints(line) }),
  );
}
