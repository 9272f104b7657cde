/** A slider for each prize and weight, beside a picture of what they do to all players. */

import type { Bridge } from "../bridge";
import { Chart } from "../chart";
import { fill, h, patch, range } from "../dom";
import type { Dialog } from "./dialog";
import { BANDS_KEY, bandSeries, key } from "./graph";
import type { Bands, Details, Effect, Fields, Preview, Protocol } from "./protocol";

const LARGEST = 1e12;

type Moves = Omit<Details["slide"], "fields">;

export class Sliders {
  readonly element = h("details", "sliders");
  readonly #chart: Chart;
  readonly #summary = h("b");
  readonly #caption = h("span", "hint");
  readonly #prizes = h("div", "tracks");
  readonly #weights = h("div", "tracks");
  readonly #reel = h("select", { "aria-label": "Reels to weigh" });
  /** The design before any slider was moved, with its picture. */
  #start?: { fields: Fields; preview: Preview; bands?: Bands | null };
  #moves: Moves = { prizes: [], weights: [] };
  /** The fields that a drag has led to, until they are written into the dialog. */
  #unwritten: Fields = {};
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
        picture,
        h("div", {}, h("b", {}, "Prizes"), this.#prizes, weights, this.#weights),
      ),
    );
    this.element.addEventListener("toggle", () => this.#follow());
    this.#reel.addEventListener("change", () => this.#drawWeights());
  }

  /** Starts again from a design that was changed in some other way. */
  startFrom(fields: Fields, preview: Preview): void {
    this.#start = { fields, preview };
    this.#moves = { prizes: [], weights: [] };
    this.element.hidden = preview.patterns.length === 0;
    const move = (rule: number) => (prize: number) => {
      this.#moves.prizes = [...this.#moves.prizes.filter(([at]) => at !== rule), [rule, prize]];
    };
    const prizes = preview.patterns.map((name, at) => {
      const prize = preview.prizes[at] ?? 0;
      return this.#slider(name, `Prize of ${name}`, prize, prize, move(at));
    });
    fill(this.#prizes, ...prizes);
    const reels = preview.weights.map((_, at) => h("option", { value: at }, `on reel ${at + 1}`));
    patch(this.#reel, h("option", { value: "" }, "on every reel"), ...reels);
    this.#drawWeights();
    this.#follow();
  }

  /** Stops following, since the fields no longer hold what the sliders started from. */
  suspend(): void {
    this.#start = undefined;
    this.#unwritten = {};
  }

  get isFollowing(): boolean {
    return this.#start !== undefined;
  }

  /** Resolves once the fields hold where the sliders are. */
  async settled(): Promise<void> {
    await this.#following;
    this.form.write(this.#unwritten);
    this.#unwritten = {};
  }

  #drawWeights(): void {
    if (!this.#start) return;
    const { symbols, weights } = this.#start.preview;
    const reels = this.#reel.value ? [Number(this.#reel.value)] : range(weights.length);
    const sliders = symbols.map((symbol, row) => {
      const isOwn = ([reel, [name]]: Moves["weights"][number]) =>
        name === symbol && reels.includes(reel);
      const first = Math.max(...reels.map((reel) => Number(weights[reel]?.[row])));
      const lastMove = this.#moves.weights.findLast(isOwn);
      let now = first;
      if (lastMove) {
        const [, [, weight]] = lastMove;
        now = Number(weight);
      }
      return this.#slider(symbol, `Weight of ${symbol}`, first, now, (weight) => {
        this.#moves.weights = this.#moves.weights.filter((each) => !isOwn(each));
        for (const reel of reels) this.#moves.weights.push([reel, [symbol, String(weight)]]);
      });
    });
    fill(this.#weights, ...sliders);
  }

  /** A slider at `value`, with a range that suits `first`, its value before any drag. */
  #slider(name: string, label: string, first: number, value: number, move: (to: number) => void) {
    if (first > LARGEST) return null;
    const max = Math.max(Math.min(3 * first, LARGEST), 10, value);
    const input = h("input", { type: "range", min: 0, max, value, "aria-label": label });
    const shown = h("b", {}, value.toLocaleString("en"));
    input.addEventListener("input", () => {
      fill(shown, input.valueAsNumber.toLocaleString("en"));
      move(input.valueAsNumber);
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
      const { result, error } = await this.bridge.ask("slide", {
        fields: start.fields,
        ...this.#moves,
      });
      if (start !== this.#start) continue;
      if (result) {
        if (start.bands === undefined) start.bands = result.bands;
        this.#unwritten = result.fields;
      }
      this.#draw(
        result ?? { fields: {}, summary: "", caption: error ?? "", bands: null },
        start.bands,
      );
    }
  }

  #draw({ summary, caption, bands }: Effect, before?: Bands | null): void {
    patch(this.#summary, summary);
    patch(this.#caption, caption);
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
