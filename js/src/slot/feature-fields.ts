/** The Options tab's fold for ways to win, modern wilds and free spins. */

import { h } from "../dom";
import type { Dialog } from "./dialog";

const HINT = "Awards: how many in view give how many spins, as in 3=10, 4=15; or none.";

export function featureFields({ fields, flags }: Dialog): HTMLElement {
  const { free_spins, scatter, free_multiplier, wild_multiplier } = fields;
  const freeSpins = h("div", "shape", free_spins.element, scatter.element, free_multiplier.element);
  return h(
    "details",
    {},
    h("summary", {}, "Ways, wilds and free spins"),
    h(
      "div",
      "stack features",
      flags.ways.element,
      flags.both_ways.element,
      flags.expanding_wild.element,
      wild_multiplier.element,
      h("div", "field", freeSpins, h("p", "hint", HINT)),
      flags.retrigger.element,
    ),
  );
}
