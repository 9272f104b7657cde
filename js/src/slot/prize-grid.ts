/** Rules that count one symbol, laid out with a row for each symbol and a column for each count. */

import { h } from "../dom";
import type { Face } from "../faces";
import { direction, inView, tile } from "./patterns";
import type { Description, Rule } from "./protocol";

/** Fewer read better as cards. */
const FEWEST_RULES = 9;
const MOST_ROWS_IN_ONE_TABLE = 4;

/** The rules of one kind for one symbol: the first of them, and the index of each by its count. */
type Row = { rule: Rule; byCount: Map<number, number> };

export interface Grid {
  element: HTMLElement;
  /** By the index of the rule. */
  cells: Map<number, HTMLElement>;
}

export function prizeGrid(machine: Description, face: Face): Grid {
  const rows = rowsOf(machine.rules);
  const counts = [...new Set(rows.flatMap((row) => [...row.byCount.keys()]))].sort((a, b) => a - b);
  const cells = new Map<number, HTMLElement>();
  const places: Record<string, string> = { scatter: inView(machine), any: "anywhere" };

  const cell = (index: number | undefined) => {
    if (index === undefined) return h("td");
    const prize = h("b", "pays", machine.rules[index]?.pays);
    cells.set(index, h("td", "prize", prize, h("span", "tally")));
    return cells.get(index);
  };
  const line = ({ rule, byCount }: Row) => {
    const [term = []] = rule.terms;
    const where = places[rule.kind] ?? "";
    const label = { class: "pattern", role: "img", "aria-label": `${term.join("/")} ${where}` };
    const symbol = h("th", { scope: "row" }, h("span", label, tile(term, machine, face), where));
    return h("tr", {}, symbol, ...counts.map((count) => cell(byCount.get(count))));
  };
  const table = (some: Row[]) => {
    const hasRuns = some.some(({ rule }) => rule.kind === "run");
    const corner = h("td", "hint", hasRuns && direction(machine));
    const headings = counts.map((count) => h("th", { scope: "col" }, `${count}×`));
    return h("table", {}, h("tr", {}, corner, ...headings), ...some.map(line));
  };

  const half = rows.length > MOST_ROWS_IN_ONE_TABLE ? Math.ceil(rows.length / 2) : rows.length;
  const halves = [rows.slice(0, half), rows.slice(half)].filter((some) => some.length);
  return { element: h("div", "prize-grid", ...halves.map(table)), cells };
}

function rowsOf(rules: Rule[]): Row[] {
  const rows = new Map<string, Row>();
  rules.forEach((rule, index) => {
    if (rule.kind === "reels" || rule.kind === "alike") return;
    const key = JSON.stringify([rule.kind, rule.terms]);
    const row = rows.get(key) ?? { rule, byCount: new Map() };
    rows.set(key, row);
    if (!row.byCount.has(rule.count)) row.byCount.set(rule.count, index);
  });
  const placed = [...rows.values()].reduce((sum, row) => sum + row.byCount.size, 0);
  return placed >= FEWEST_RULES ? [...rows.values()] : [];
}
