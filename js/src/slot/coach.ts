/** The Coach's note: the best move, the last choice, and a table of what every move is worth. */

import { h } from "../dom";
import type { Coaching } from "./protocol";

const MOST_COLUMNS = 6;

export function coachNote({ advice, review, worths, best }: Coaching, units: string): HTMLElement {
  // The worths come best first, so on a machine of many reels it is the worst that are left out.
  const columns = [...new Set(worths.map(({ reels }) => String(reels)))]
    .slice(0, MOST_COLUMNS)
    .sort((one, other) => one.length - other.length || one.localeCompare(other));
  const kinds = [...new Set(worths.map(({ kind }) => kind))].sort();
  const title = (reels: string) => reels.split(",").map((reel) => Number(reel) + 1);
  const cell = (kind: string, reels: string) => {
    const is = (move: Coaching["best"]) => move?.kind === kind && String(move.reels) === reels;
    return h("td", is(best) ? "best" : "", worths.find(is)?.worth);
  };
  const table = h(
    "table",
    "worths",
    h(
      "tr",
      {},
      h("th", {}, `${units}, by reels`),
      ...columns.map((each) => h("th", {}, title(each).join("+"))),
    ),
    ...kinds.map((kind) =>
      h("tr", {}, h("th", { scope: "row" }, kind), ...columns.map((each) => cell(kind, each))),
    ),
  );
  const words = h("p", {}, h("b", {}, "Coach"), ` ${advice} `, h("span", "hint", review));
  return h("div", "note coach", words, worths.length > 0 && table);
}
