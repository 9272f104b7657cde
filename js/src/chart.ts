/** A small line chart in SVG, redrawn at its true size so that its text never stretches. */

import { h, patch, range, setAttributes, svg } from "./dom";

export interface Series {
  look: string;
  x: number[];
  y: number[];
  /** The other edge, which makes the series a band. */
  low?: number[];
  dot?: boolean;
}

export interface Picture {
  label: string;
  /** The ends of the horizontal axis. */
  across: [number, number];
  /** Makes the values percentages. */
  inPercent?: boolean;
  /** Whether the values are finer than whole numbers. */
  isFine?: boolean;
  /** The highest value that there can be, such as 100 for a share. The axis stops there. */
  ceiling?: number;
  /** The axis whose values are powers of ten, if any. */
  log?: "x" | "y" | false;
  series: Series[];
}

const MARGIN = { top: 8, right: 16, bottom: 22 };

// Made once, since toLocaleString would make one for every tick of every pull's graph.
const formatter = (notation: Intl.NumberFormatOptions["notation"]) =>
  new Intl.NumberFormat("en", { notation, maximumSignificantDigits: 7 });
const STANDARD = formatter("standard");
const COMPACT = formatter("compact");
const SCIENTIFIC = formatter("scientific");

/** Round values within an interval, in about so many steps. */
function ticks(low: number, high: number, steps: number, finest = 1): number[] {
  const rough = Math.max((high - low) / steps, finest, high / 1e6);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(low / step);
  return range(Math.floor(high / step) - first + 1).map((n) => (first + n) * step);
}

/** The range to draw. It includes 0 unless that would flatten everything into a line. */
function extent(values: number[], leastSpread: number, ceiling = Infinity): [number, number] {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  if (low >= ceiling) return [0, ceiling];
  const spread = Math.max(high - low, leastSpread);
  const bottom = low > 3 * spread ? low - spread / 4 : Math.min(low, 0);
  return [bottom, Math.min(high + spread / 10, ceiling)];
}

function tickLabel(value: number): string {
  const size = Math.abs(value);
  return (size >= 1e15 ? SCIENTIFIC : size >= 1e5 ? COMPACT : STANDARD).format(value);
}

/** A logarithmic axis keeps to one notation, where tickLabel would mix 100K, 10B and 1E15. */
function powerLabel(exponent: number, highest: number): string {
  if (highest < 6 || !exponent) return tickLabel(10 ** exponent);
  return `10${String(exponent).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹".charAt(Number(digit)))}`;
}

export class Chart {
  readonly element = h("div", { class: "chart", role: "img", "aria-label": "Empty graph" });
  #picture?: Picture;
  #size = { width: 0, height: 0 };

  constructor(signal: AbortSignal) {
    const resizes = new ResizeObserver(([entry]) => {
      if (entry) this.#size = entry.contentRect;
      this.#draw();
    });
    resizes.observe(this.element);
    signal.addEventListener("abort", () => resizes.disconnect());
  }

  show(picture: Picture): void {
    this.#picture = picture;
    setAttributes(this.element, { "aria-label": picture.label });
    this.#draw();
  }

  #draw(): void {
    const { width, height } = this.#size;
    if (!this.#picture || !width) return;
    const { series, across, inPercent, isFine, ceiling, log } = this.#picture;
    const [start, span] = across;
    const values = series.flatMap(({ y, low }) => [...y, ...(low ?? [])]);
    const [bottom, top] = extent(values, isFine ? 0.1 : inPercent || log === "y" ? 1 : 20, ceiling);
    const yLabel = (tick: number) =>
      log === "y" ? powerLabel(tick, top) : tickLabel(tick) + (inPercent ? "%" : "");
    const yTicks = ticks(bottom, top, height / 32, isFine ? 0.01 : 1);
    const left = 12 + 7.5 * Math.max(...yTicks.map((tick) => yLabel(tick).length));
    const floor = height - MARGIN.bottom;
    const toX = (x: number) =>
      left + ((x - start) / (span - start)) * (width - left - MARGIN.right);
    const toY = (y: number) => floor - ((y - bottom) / (top - bottom)) * (floor - MARGIN.top);
    const points = (x: number[], y: number[]) =>
      x.map((each, at) => `${toX(each).toFixed(1)},${toY(y[at] ?? 0).toFixed(1)}`);

    const picture = svg("svg", { width, height, "aria-hidden": true });
    for (const tick of yTicks) {
      const y = toY(tick);
      picture.append(
        svg("line", { class: "grid", x1: left, x2: toX(span), y1: y, y2: y }),
        svg("text", { x: left - 7, y: y + 4, "text-anchor": "end" }, yLabel(tick)),
      );
    }
    for (const tick of ticks(start, span, width / 75)) {
      const place = { x: toX(tick), y: height - 4, "text-anchor": "middle" };
      picture.append(svg("text", place, log === "x" ? powerLabel(tick, span) : tickLabel(tick)));
    }
    for (const { look, x, y, low, dot } of series) {
      const outline = [...points(x, y), ...(low ? points(x, low).reverse() : [])].join(" ");
      picture.append(svg(low ? "polygon" : "polyline", { class: look, points: outline }));
      if (dot) {
        const end = { cx: toX(x.at(-1) ?? 0), cy: toY(y.at(-1) ?? 0), r: 4.5 };
        picture.append(svg("circle", { class: look, ...end }));
      }
    }
    patch(this.element, picture);
  }
}

/** What a graph's marks stand for. Each is given as its look and its meaning. */
export function key(...marks: [look: string, meaning: string][]): HTMLElement[] {
  return marks.map(([look, meaning]) => h("span", "key", h("i", look), meaning));
}
