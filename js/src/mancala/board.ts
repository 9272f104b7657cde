/** The wooden board, and seeds being sown on it. */

import { fill, h, patch, range, setAttributes, setAvailable, svg } from "../dom";
import type { Snapshot, Sowing } from "./protocol";

export const HOLES = ["A", "B", "C", "D", "E", "F"];
const STORES = [6, 13];
const MOST_SEEDS_DRAWN = 40;
const GOLDEN_ANGLE = 2.39996;
const COLOURS = ["#4fc3f7", "#ffd54f", "#ef7a85", "#8bd17c", "#f3ede2", "#b79cf2"];
const TIMES_MS = { lift: 300, seed: 190, wholeSowing: 2200, capture: 700, rest: 380 };

/** Seeds on a sunflower spiral, so that a new one never moves the others. */
function seeds(count: number, place: number): SVGElement {
  const circles = range(Math.min(count, MOST_SEEDS_DRAWN)).map((seed) => {
    const [radius, angle] = [9.6 * Math.sqrt(seed + 0.45), seed * GOLDEN_ANGLE + place];
    const [cx, cy] = [radius * Math.cos(angle), radius * Math.sin(angle)];
    return svg("circle", { cx, cy, r: 8, fill: COLOURS[(seed + place) % COLOURS.length] });
  });
  const half = Math.max(STORES.includes(place) ? 46 : 31, 9.6 * Math.sqrt(circles.length) + 11);
  const viewBox = `${-half} ${-half} ${2 * half} ${2 * half}`;
  return svg("svg", { viewBox, "aria-hidden": true }, ...circles);
}

export class Board {
  readonly element = h("div", "board");
  readonly #pits: HTMLElement[];
  #counts: number[] = [];

  constructor(onSow: (hole: string) => void, onOtherPit: () => void) {
    this.#pits = range(14).map((place) => {
      const hole = HOLES[place];
      const pit = hole ? h("button", { type: "button" }) : h("div", { role: "img" });
      pit.className = STORES.includes(place) ? "pit store" : "pit";
      const column = place < 7 ? place + 2 : 14 - place;
      pit.style.gridArea = STORES.includes(place) ? `2/${column}/4` : `${hole ? 3 : 2}/${column}`;
      pit.addEventListener("click", () => (hole ? onSow(hole) : onOtherPit()));
      return pit;
    });
    const letters = (row: number) =>
      ["Computer", ...HOLES, "You"].map((text, at) => {
        const label = text.length === 1 || (at === 0) === (row === 1) ? text : "";
        return h("span", { "aria-hidden": true, style: `grid-area:${row}/${at + 1}` }, label);
      });
    fill(this.element, ...letters(1), ...this.#pits, ...letters(4));
  }

  offer({ refusals }: Snapshot): void {
    HOLES.forEach((hole, place) => {
      setAvailable(this.#pits[place] as Element, !refusals[hole]);
    });
  }

  rest(counts: number[]): void {
    counts.forEach((count, place) => {
      this.#draw(place, count);
    });
    this.#highlight("", []);
  }

  /** Shows one sowing, seed by seed. It stops, leaving the board as it is, once `goOn` says no. */
  async sow({ places, captured, board }: Sowing, goOn: () => boolean): Promise<void> {
    const [lifted = 0, ...drops] = places;
    const pause = async (time: number) => {
      await new Promise((resolve) => setTimeout(resolve, time));
      return goOn();
    };
    this.#highlight("active", [lifted]);
    if (!(await pause(TIMES_MS.lift))) return;
    this.#draw(lifted, 0);
    for (const place of drops) {
      this.#draw(place, (this.#counts[place] ?? 0) + 1);
      this.#highlight("active", [place]);
      const seed = this.#pits[place]?.querySelector("circle:last-child");
      seed?.animate([{ transform: "translateY(-34px) scale(1.5)", opacity: 0.3 }, {}], 150);
      if (!(await pause(Math.min(TIMES_MS.seed, TIMES_MS.wholeSowing / drops.length)))) return;
    }
    if (captured) {
      const last = drops.at(-1) ?? 0;
      this.#highlight("captured", [last, 12 - last]);
      if (!(await pause(TIMES_MS.capture))) return;
    }
    this.rest(board);
    await pause(TIMES_MS.rest);
  }

  #draw(place: number, count: number): void {
    const pit = this.#pits[place] as HTMLElement;
    const owner = place < 7 ? "Your" : "Computer's";
    const what = STORES.includes(place) ? "store" : `hole ${HOLES[place < 7 ? place : 12 - place]}`;
    this.#counts[place] = count;
    setAttributes(pit, {
      "aria-label": `${owner} ${what}, ${count} ${count === 1 ? "seed" : "seeds"}`,
    });
    patch(pit, seeds(count, place), h("b", {}, String(count)));
  }

  #highlight(state: string, places: number[]): void {
    this.#pits.forEach((pit, place) => {
      pit.dataset.state = places.includes(place) ? state : "";
    });
  }
}
