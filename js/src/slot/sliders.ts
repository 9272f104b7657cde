/** A slider for each prize and weight, beside a picture of what they do to all players. */

import type { Bridge } from "../bridge";
import { Chart, key } from "../chart";
import { fill, h, patch, range, setAttributes } from "../dom";
import type { Dialog } from "./dialog";
import { BANDS_KEY, bandSeries } from "./graph";
import type { Bands, Details, Effect, Fields, Preview, Protocol } from "./protocol";

const LARGEST = 1e12;
const NO_EFFECT: Effect = { fields: {}, summary: "", caption: "", leftOut: "", bands: null };

type Moves = Omit<Details["slide"], "fields">;

/** Where the sliders are: a prize for each rule, and a weight for each reel and symbol. */
interface Positions {
  prizes: number[];
  weights: number[][];
}

function positionsIn({ prizes, weights }: Preview): Positions {
  return { prizes: [...prizes], weights: weights.map((column) => column.map(Number)) };
}

/** Only what differs from the start, so that a drag away and back changes nothing. */
function movesFrom(start: Preview, { prizes, weights }: Positions): Moves {
  const moves: Moves = { prizes: [], weights: [] };
  prizes.forEach((prize, rule) => {
    if (prize !== start.prizes[rule]) moves.prizes.push([rule, prize]);
  });
  weights.forEach((column, reel) => {
    start.symbols.forEach((symbol, row) => {
      const hasMoved = column[row] !== Number(start.weights[reel]?.[row]);
      if (hasMoved) moves.weights.push([reel, [symbol, String(column[row])]]);
    });
  });
  return moves;
}

/** One number, or each of them if they differ. */
function figures(values: number[]): string {
  const shown = new Set(values).size > 1 ? values : values.slice(0, 1);
  return shown.map((value) => value.toLocaleString("en")).join(" · ");
}

export class Sliders {
  readonly element = h("details", "sliders");
  readonly #chart: Chart;
  readonly #summary = h("b");
  readonly #caption = h("span", "hint");
  readonly #leftOut = h("p", "hint");
  readonly #wentBack = h("p", { class: "error", role: "status" });
  readonly #prizes = h("div", "tracks");
  readonly #weights = h("div", "tracks");
  readonly #reel = h("select", { "aria-label": "Reels to weigh" });
  /** The design before any slider was moved, with its picture. */
  #start?: { fields: Fields; preview: Preview; bands?: Bands | null };
  #positions: Positions = { prizes: [], weights: [] };
  /** The last positions that Python took, and what they led to. */
  #accepted?: { positions: Positions; effect: Effect };
  /** Python's reason, while the sliders are at positions that it refused. */
  #refusal?: string;
  /** The fields that the sliders have written to, as they were at the start. */
  #overwritten: Fields = {};
  /** For each slider, puts it at its position. */
  readonly #placers = new WeakMap<Element, () => void>();
  /** Whether a slider has moved since Python was last asked. */
  #isStale = false;
  #following: Promise<void> | null = null;

  constructor(
    readonly bridge: Bridge<Protocol>,
    readonly form: Dialog,
    readonly onRelease: () => void,
  ) {
    this.#chart = new Chart(bridge.signal);
    const marks = h(
      "span",
      "hint",
      ...key(...BANDS_KEY, ["theory", "median"], ["level", "before"]),
    );
    const picture = h("div", "graph", this.#summary, this.#caption, this.#chart.element, marks);
    const weights = h("div", "heading", h("b", {}, "Weights"), this.#reel);
    fill(
      this.element,
      h("summary", {}, "Sliders: drag a prize or a weight"),
      h(
        "div",
        {},
        h("div", {}, picture, this.#leftOut, this.#wentBack),
        h("div", {}, h("b", {}, "Prizes"), this.#prizes, weights, this.#weights),
      ),
    );
    this.element.addEventListener("toggle", () => this.#follow());
    this.#reel.addEventListener("change", () => this.#drawWeights());
  }

  /** Starts again from a design that was changed in some other way. */
  startFrom(fields: Fields, preview: Preview): void {
    this.#start = { fields, preview };
    this.#positions = positionsIn(preview);
    this.#accepted = { positions: positionsIn(preview), effect: NO_EFFECT };
    this.#refusal = undefined;
    this.#overwritten = {};
    fill(this.#wentBack);
    this.element.hidden = preview.patterns.length === 0;
    const prizes = preview.patterns.map((name, rule) =>
      this.#slider(
        name,
        `Prize of ${name}`,
        () => this.#positions.prizes.slice(rule, rule + 1),
        (prizes) => this.#positions.prizes.splice(rule, 1, ...prizes),
      ),
    );
    fill(this.#prizes, ...prizes);
    const reels = preview.weights.map((_, at) => h("option", { value: at }, `on reel ${at + 1}`));
    patch(this.#reel, h("option", { value: "" }, "on every reel"), ...reels);
    this.#drawWeights();
    this.#follow();
  }

  /** Stops following, since the fields no longer hold what the sliders started from. */
  suspend(): void {
    this.#start = undefined;
  }

  get isFollowing(): boolean {
    return this.#start !== undefined;
  }

  /** Resolves once the fields and the sliders agree. */
  async settled(): Promise<void> {
    await this.#following;
    if (!this.#start || !this.#accepted) return;
    const { positions, effect } = this.#accepted;
    if (this.#refusal) {
      fill(this.#wentBack, `The slider went back. ${this.#refusal}`);
      this.#refusal = undefined;
      this.#positions = structuredClone(positions);
      for (const input of this.element.querySelectorAll("input")) this.#placers.get(input)?.();
      this.#draw(effect, this.#start.bands);
    }
    const fields = { ...this.#overwritten, ...effect.fields };
    this.form.writeWeights(fields);
    const original = Object.entries(this.#start.fields).filter(([name]) => name in fields);
    this.#overwritten = Object.fromEntries(original);
  }

  #drawWeights(): void {
    if (!this.#start) return;
    const { symbols, weights } = this.#start.preview;
    const reels = this.#reel.value ? [Number(this.#reel.value)] : range(weights.length);
    const columns = () => this.#positions.weights.filter((_, reel) => reels.includes(reel));
    const sliders = symbols.map((symbol, row) =>
      this.#slider(
        symbol,
        `Weight of ${symbol}`,
        () => columns().map((column) => column[row] ?? 0),
        (values) => {
          for (const [at, column] of columns().entries()) column[row] = values[at] ?? 0;
        },
      ),
    );
    fill(this.#weights, ...sliders);
  }

  /** A slider for some numbers. It stands at the largest, and moves each by as many steps. */
  #slider(name: string, label: string, read: () => number[], write: (to: number[]) => void) {
    const first = read();
    const largest = Math.max(...first);
    if (largest > LARGEST) return null;
    const max = Math.max(Math.min(3 * largest, LARGEST), 10);
    const input = h("input", { type: "range", min: 0, max, "aria-label": label });
    const shown = h("b");
    const place = () => {
      input.valueAsNumber = Math.max(...read());
      setAttributes(input, { "aria-valuetext": figures(read()) });
      fill(shown, figures(read()));
    };
    this.#placers.set(input, place);
    place();
    input.addEventListener("input", () => {
      const steps = input.valueAsNumber - largest;
      write(first.map((value) => Math.max(value + steps, 0)));
      place();
      fill(this.#wentBack);
      this.#follow();
    });
    input.addEventListener("change", () => this.settled().then(this.onRelease));
    return h("label", {}, h("span", {}, name), input, shown);
  }

  /** One question is out at a time, and the next is about wherever the sliders are by then. */
  #follow(): void {
    this.#isStale = true;
    this.#following ??= this.#catchUp().finally(() => {
      this.#following = null;
    });
  }

  async #catchUp(): Promise<void> {
    while (this.#isStale && this.#start && this.element.open) {
      const start = this.#start;
      this.#isStale = false;
      const positions = structuredClone(this.#positions);
      const { result, error } = await this.bridge.ask("slide", {
        fields: start.fields,
        ...movesFrom(start.preview, positions),
      });
      if (start !== this.#start) continue;
      this.#refusal = error;
      if (result) {
        if (start.bands === undefined) start.bands = result.bands;
        this.#accepted = { positions, effect: result };
      }
      this.#draw(result ?? { ...NO_EFFECT, caption: error ?? "" }, start.bands);
    }
  }

  #draw({ summary, caption, leftOut, bands }: Effect, before?: Bands | null): void {
    patch(this.#summary, summary);
    patch(this.#caption, caption);
    patch(this.#leftOut, leftOut);
    const median = (look: string, of?: Bands | null) =>
      of ? [{ look, x: of.pulls, y: of.edges.at(-1) ?? [] }] : [];
    this.#chart.show({
      label: `Graph of the balances of all players. ${caption}`,
      across: [0, (bands ?? before)?.pulls.at(-1) ?? 1],
      series: [
        { look: "grid", x: [0], y: [0] }, // so that the axis starts from ruin, even with no bands
        ...bandSeries(bands),
        ...median("level", before),
        ...median("theory", bands),
      ],
    });
  }
}
