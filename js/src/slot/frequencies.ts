/** In place of the balance, on a machine with no prizes: how often each symbol has come up. */

import { h } from "../dom";
import { facesFor } from "../faces";
import type { Description, Snapshot } from "./protocol";

const MOST_SYMBOLS = 20;

export function frequencies({ symbolsSeen, graph }: Snapshot, machine: Description): HTMLElement[] {
  const [face, pulls] = [facesFor(machine.symbols), graph.pulls.at(-1) ?? 0];
  const expected = machine.symbolChances.map((chance) => chance * pulls);
  const most = Math.max(...symbolsSeen, ...expected, 1);
  const along = (count: number) => `${(100 * count) / most}%`;
  return machine.symbols.slice(0, MOST_SYMBOLS).map((name, at) => {
    const [seen = 0, due] = [symbolsSeen[at], expected[at]];
    const bar = h("i", { style: `width:${along(seen)}` });
    const mark = due !== undefined && pulls > 0 && h("u", { style: `left:${along(due)}` });
    const label = `${name}: seen ${seen}${due === undefined ? "" : `, expected ${due.toFixed(1)}`}`;
    const parts = [
      h("span", "tile", face(name)),
      h("div", {}, bar, mark),
      h("b", {}, String(seen)),
    ];
    return h("div", { class: "frequency", role: "img", "aria-label": label }, ...parts);
  });
}
