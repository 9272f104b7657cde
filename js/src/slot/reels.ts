/** The window: reels that spin or slide to a result that Python has already paid. */

import { capitalised, fill, h, patch, range, setAttributes, svg } from "../dom";
import { type Face, facesFor } from "../faces";
import type { Description, Prize, Snapshot } from "./protocol";

export type ReelsOnShow = Pick<Snapshot, "columns" | "prizes" | "covered" | "scatters">;
export type Motion = "spin" | "nudge" | "free";

const FIRST_STOP_MS = { spin: 620, nudge: 380, free: 380 };
const NEXT_STOP_MS = { spin: 230, nudge: 0, free: 90 };
const MS_PER_SYMBOL = 55;

export class Reels {
  readonly element = h("div", { class: "window", role: "img" });
  #machine!: Description;
  #face!: Face;
  #reels: HTMLElement[] = [];
  #columns: string[][] = [];
  #motions: Animation[] = [];
  readonly #lines = svg("svg", { class: "win-lines", preserveAspectRatio: "none" });

  constructor(readonly onChoose: (reel: number) => void) {}

  build(machine: Description): void {
    this.#machine = machine;
    this.#face = facesFor(machine.symbols);
    const { rows, margin, strips, lines } = machine;
    // A single row is shown between its neighbours, half hidden, as on a real drum.
    const peek = rows === 1 ? 0.5 : 0;
    const visible = rows + 2 * peek;
    this.element.style.cssText = `--reels:${strips.length};--visible:${visible};--hidden:${margin - peek}`;
    this.#lines.setAttribute("viewBox", `0 ${-peek} ${strips.length} ${visible}`);
    this.#reels = strips.map((_, reel) => {
      const element = h("div", "reel");
      element.addEventListener("click", () => this.onChoose(reel));
      return element;
    });
    const markers = (side: string, end: number) =>
      [...new Set(lines.map((line) => line.at(end) ?? 0))].map((row) =>
        h("i", { class: `marker ${side}`, style: `top:${((row + peek + 0.5) / visible) * 100}%` }),
      );
    fill(
      this.element,
      h("div", "layer", ...strips.map(() => h("div", "drum"))),
      this.#lines,
      h("div", "layer", ...this.#reels),
      ...markers("left", 0),
      ...markers("right", -1),
    );
  }

  /** Shows the reels at rest, with what wins lit. */
  rest({ columns, prizes, covered, scatters }: ReelsOnShow): void {
    const { rows, margin, lines, wild, wording } = this.#machine;
    const lit = new Set([...prizes.flatMap((prize) => prize.cells), ...scatters].map(String));
    for (const motion of this.#motions.splice(0)) motion.cancel();
    this.#columns = columns;
    this.element.classList.remove("moving");
    columns.forEach((column, reel) => {
      const cells = column.map((symbol, at) => {
        const row = at - margin;
        const inView = rows === 1 ? Math.abs(row) <= 1 : row >= 0 && row < rows;
        if (!inView) return h("div", "cell outside");
        const look = row < 0 || row >= rows ? "outside" : lit.has(`${row},${reel}`) ? "lit" : "";
        const cell = this.#cell(symbol, look);
        if (wild && covered.includes(reel) && look !== "outside") {
          this.#cover(cell, wild, row - column.slice(margin).indexOf(wild));
        }
        return cell;
      });
      patch(this.#reels[reel] as Element, h("div", "strip", ...cells));
    });
    const paths = prizes.flatMap(({ line }) => (line === null ? [] : [lines[line] ?? []]));
    const links = prizes.filter((prize) => this.#isWays(prize)).map(waysPath);
    fill(
      this.#lines,
      ...paths.map((path) => svg("polyline", { points: linePoints(path) })),
      ...links.map((d) => svg("path", { d })),
    );
    this.element.classList.toggle("ways", links.length > 0);
    const shown = range(rows).map((row) => columns.map((each) => each[row + margin]).join(", "));
    setAttributes(this.element, {
      "aria-label": `${capitalised(wording.items)}: ${shown.join("; ")}`,
    });
  }

  /** Turns some reels to a new sight. Resolves when the last has stopped. */
  async move({ columns }: ReelsOnShow, moved: number[], motion: Motion): Promise<void> {
    this.element.classList.remove("ways");
    this.element.classList.add("moving");
    fill(this.#lines);
    this.#motions = moved.map((reel, order) => {
      const [from = [], to = []] = [this.#columns[reel], columns[reel]];
      const duration = FIRST_STOP_MS[motion] + order * NEXT_STOP_MS[motion];
      const symbols =
        motion === "nudge"
          ? [to[0] ?? "", ...from]
          : [...to, ...this.#blur(reel, duration), ...from];
      const strip = h("div", "strip", ...symbols.map((symbol) => this.#cell(symbol)));
      this.#reels[reel]?.replaceChildren(strip);
      const by = (cells: number) => `translateY(${(cells / symbols.length) * 100}%)`;
      const frames = [
        { transform: by(from.length - symbols.length), easing: "cubic-bezier(.3,0,.6,1)" },
        { transform: by(0.12), offset: 0.85, easing: "ease-in-out" },
        { transform: by(0) },
      ];
      return strip.animate(frames, duration);
    });
    await Promise.allSettled(this.#motions.map(({ finished }) => finished));
  }

  finish(): void {
    for (const motion of this.#motions) motion.finish();
  }

  markHeld(held: number[]): void {
    this.#reels.forEach((reel, index) => {
      reel.classList.toggle("held", held.includes(index));
    });
  }

  #cell(symbol: string, look = ""): HTMLElement {
    return h("div", { class: `cell ${look}`, "data-symbol": symbol }, this.#face(symbol));
  }

  /** The wild slides over from its own row, and the symbol beneath shrinks to a corner. */
  #cover(cell: HTMLElement, wild: string, rowsAway: number): void {
    cell.classList.add("covered");
    if (cell.dataset.symbol === wild) return;
    cell.append(h("div", { class: "cover", style: `--away:${rowsAway}` }, this.#face(wild)));
  }

  #isWays({ rule, line }: Prize): boolean {
    return line === null && this.#machine.rules[rule]?.kind === "run";
  }

  #blur(reel: number, duration: number): string[] {
    const { rows, margin, strips } = this.#machine;
    const strip = strips[reel] ?? [];
    const length = Math.max(2, Math.round(duration / MS_PER_SYMBOL) - rows - margin);
    return range(length).map((at) => strip[at % strip.length] ?? "");
  }
}

/** A link from each cell of a run to each on the next reel. A way to win is a route along them. */
function waysPath({ cells }: Prize): string {
  const links = cells.flatMap(([row, reel]) =>
    cells
      .filter(([, next]) => next === reel + 1)
      .map(([to]) => `M${reel + 0.5},${row + 0.5}L${reel + 1.5},${to + 0.5}`),
  );
  return links.join("");
}

/** A payline from edge to edge, in a grid whose cells are one unit square. */
export function linePoints(rows: number[]): string {
  const centres = rows.map((row, reel) => `${reel + 0.5},${row + 0.5}`);
  const [first = 0, last = 0] = [rows[0], rows.at(-1)];
  return [`0,${first + 0.5}`, ...centres, `${rows.length},${last + 0.5}`].join(" ");
}
