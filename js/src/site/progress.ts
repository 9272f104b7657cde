/** The home page's account of the exercises that this browser has seen answered. */

import { fill, h } from "../dom";
import { recallWork } from "../exercise/work";

export async function showProgress(page: HTMLElement): Promise<void> {
  const places = page.querySelectorAll<HTMLElement>("[data-exercises]");
  if (!places.length) return;
  const work = await recallWork();
  for (const place of places) {
    const keys = place.dataset.exercises?.split(" ") ?? [];
    const right = keys.filter((key) => work.get(key)?.isCorrect).length;
    const pips = keys.map((key) => {
      const { isCorrect, tried } = work.get(key) ?? {};
      return h("i", isCorrect ? "right" : tried ? "tried" : "");
    });
    place.closest("li")?.classList.toggle("done", right === keys.length);
    fill(place, h("span", "pips", ...pips), `${right} of ${keys.length} right`);
  }
}
