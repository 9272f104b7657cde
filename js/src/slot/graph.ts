/** The player's balance, over the exact bands of all players. */

import type { Bridge } from "../bridge";
import { Chart, key, type Series } from "../chart";
import { capitalised, fill, h, patch } from "../dom";
import type { Bands, BandsSoFar, Description, Protocol, Snapshot } from "./protocol";

/** Python works on the bands only while the player leaves it alone. */
const IDLE_MS = 250;

export function bandSeries(bands: Bands | null | undefined): Series[] {
  if (!bands) return [];
  const [lowest, low, high = [], highest = []] = bands.edges;
  return [
    { look: "band", x: bands.pulls, y: highest, low: lowest },
    { look: "band inner", x: bands.pulls, y: high, low },
  ];
}

export const BANDS_KEY: [string, string][] = [
  ["band inner", "middle 50%"],
  ["band", "middle 90%"],
];

export class BalanceGraph {
  readonly element = h("div", "graph");
  readonly #chart: Chart;
  readonly #title = h("b");
  readonly #label = h("span", "hint");
  #snapshot!: Snapshot;
  #bands?: BandsSoFar;
  #completeFor = "";
  #asking = false;
  #timer = 0;
  #drawing = 0;

  constructor(readonly bridge: Bridge<Protocol>) {
    this.#chart = new Chart(bridge.signal);
    fill(this.element, this.#title, this.#label, this.#chart.element);
  }

  show(snapshot: Snapshot, { units, givesAnswers }: Description): void {
    patch(this.#title, `${capitalised(units)}, pull by pull`);
    const old = this.#snapshot;
    if (snapshot.game !== old?.game || snapshot.graph.span < old.graph.span || !givesAnswers) {
      [this.#bands, this.#completeFor] = [undefined, ""];
    }
    this.#snapshot = snapshot;
    // The reels and the balance are what the player is waiting for, so they may be painted first.
    clearTimeout(this.#drawing);
    this.#drawing = setTimeout(() => this.#draw());
    clearTimeout(this.#timer);
    if (givesAnswers) this.#timer = setTimeout(() => this.#fetchBands(), this.#bands ? IDLE_MS : 0);
    else fill(this.#label);
  }

  get #terms(): string {
    const { game, graph, bet, coach } = this.#snapshot;
    return [game, graph.span, graph.chips[0], bet, coach !== null].join();
  }

  async #fetchBands(): Promise<void> {
    const [terms, snapshot] = [this.#terms, this.#snapshot];
    if (this.#asking || terms === this.#completeFor || !this.element.isConnected) return;
    this.#asking = true;
    const { result } = await this.bridge.ask("bands", {});
    this.#asking = false;
    if (!result) return;
    if (terms === this.#terms) {
      this.#bands = result;
      this.#completeFor = result.done ? terms : "";
      this.#draw();
    }
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#fetchBands(), snapshot === this.#snapshot ? 0 : IDLE_MS);
  }

  #draw(): void {
    const { graph, chips, pulls, toppedUp } = this.#snapshot;
    const start = graph.chips[0] ?? 0;
    if (this.#bands) {
      const marks = key(["luck", "you"], ...(this.#bands.pulls.length > 1 ? BANDS_KEY : []));
      patch(this.#label, ...marks, this.#bands.label, toppedUp && ", no top-ups");
    }
    this.#chart.show({
      label: `Graph of the balance: ${chips} after ${pulls} pulls`,
      across: [0, graph.span],
      series: [
        ...bandSeries(this.#bands),
        { look: "level", x: [0, graph.span], y: [start, start] },
        { look: "luck", x: graph.pulls, y: graph.chips, dot: true },
      ],
    });
  }
}
