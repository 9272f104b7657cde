/** The Simulate tab: many players beside the theory. The running game is left alone. */

import type { Bridge } from "../bridge";
import { Chart, key, type Series } from "../chart";
import { button, fill, h, onKey, patch, setAttributes, table } from "../dom";
import { Field, typedIn } from "../form";
import { BANDS_KEY, bandSeries } from "./graph";
import type { Description, Protocol, Run } from "./protocol";

const NO_THEORY = "no exact answer is within reach";
const FIXED_BETS = ["plain", "best"];
const EXACT_KEY: [string, string][] = [["theory", "exact"]];

export class SimulatePanel {
  readonly element = h("div", "simulate");
  readonly #fields = {
    players: new Field("players", "Players", ""),
    pulls: new Field("pulls", "Pulls each", ""),
    bet: new Field("fixed-bet", "Fixed bet", ""),
    strategy: new Field("strategy", "Strategy", "", "select"),
  };
  readonly #results = h("div", "results");
  readonly #status = h("p", { class: "hint", role: "status" });
  readonly #bar = h("progress", { "aria-label": "Simulated so far" });
  readonly #progress = h("div", { class: "progress", hidden: true });
  readonly #paths: Chart;
  readonly #finals: Chart;
  #suggestedPulls = "";
  #runs = 0;
  #running = 0;
  #stale = true;
  #asksBet = false;

  constructor(readonly bridge: Bridge<Protocol>) {
    this.#paths = new Chart(bridge.signal);
    this.#finals = new Chart(bridge.signal);
    const { players, pulls, bet, strategy } = this.#fields;
    players.input.value = "1,000";
    bet.input.value = "1";
    for (const { input } of [players, pulls, bet]) onKey(input, "Enter", () => this.#run());
    strategy.input.addEventListener("change", () => this.#run());
    const run = button("Simulate", () => this.#run(), { look: "accent" });
    const fields = Object.values(this.#fields).map((field) => field.element);
    fill(
      this.#progress,
      this.#bar,
      button("Stop", () => this.#finish("Stopped.")),
    );
    fill(
      this.element,
      h("div", "terms", ...fields, run),
      this.#progress,
      this.#status,
      this.#results,
    );
    this.element.addEventListener("input", () => this.#results.classList.add("old"));
  }

  build({ strategies, asksBet, suggestedPulls }: Description): void {
    const { pulls, strategy, bet } = this.#fields;
    // A number that the user typed is kept.
    if (pulls.input.value === this.#suggestedPulls) pulls.input.value = suggestedPulls;
    this.#suggestedPulls = suggestedPulls;
    const chosen = strategy.input.value;
    const options = Object.entries(strategies).map(([value, text]) =>
      h("option", { value, selected: value === chosen }, text),
    );
    fill(strategy.input, ...options);
    this.#asksBet = asksBet;
    if (!asksBet) bet.input.value = "1";
    this.#stale = true;
    this.#finish("");
    fill(this.#results);
  }

  refresh(): void {
    if (this.#stale) this.#run();
  }

  async #run(): Promise<void> {
    const run = ++this.#runs;
    this.#running = run;
    const typed = typedIn(this.#fields);
    this.#stale = false;
    this.#fields.bet.element.hidden = !(this.#asksBet && FIXED_BETS.includes(typed.strategy));
    this.#results.classList.add("old");
    setAttributes(this.element, { "aria-busy": true });
    fill(this.#status, "Asking Python to play…");
    const wanted = () => run === this.#running && this.element.isConnected;
    let reply = await this.bridge.ask("simulate", { ...typed, run });
    while (wanted() && reply.result && !reply.result.run) {
      this.#progress.hidden = false;
      this.#bar.value = reply.result.done;
      patch(this.#status, `${Math.floor(100 * reply.result.done)}% played…`);
      reply = await this.bridge.ask("simulate_more", { run });
    }
    if (run !== this.#running) return;
    if (reply.result && !reply.result.run) return this.#finish("Stopped."); // its page was left
    const { result, error = "", field } = reply;
    this.#finish(result?.run?.terms ?? (field ? "" : error));
    for (const [name, each] of Object.entries(this.#fields))
      each.showError(name === field ? error : "");
    if (result?.run) this.#draw(result.run);
  }

  /** Python plays only while it is asked for more, so to stop is to stop asking. */
  #finish(status: string): void {
    this.#running = 0;
    this.#progress.hidden = true;
    setAttributes(this.element, { "aria-busy": false });
    fill(this.#status, status);
  }

  #draw(run: Run): void {
    const { pulls, paths, bands, bins, seen, expected, logPaths, logBins } = run;
    const scale = (log: boolean) => (log ? " (log scale)" : "");
    this.#paths.show({
      label: `The balances of ${paths.length} simulated players`,
      across: [0, pulls.at(-1) ?? 1],
      log: logPaths && "y",
      series: [...bandSeries(bands), ...paths.map((y) => ({ look: "luck faint", x: pulls, y }))],
    });
    const x = bins.flatMap((edge) => [edge, edge]);
    const stairs = (heights: number[]) => [0, ...heights.flatMap((each) => [each, each]), 0];
    const series: Series[] = [{ look: "bars", x, y: stairs(seen ?? []), low: x.map(() => 0) }];
    if (expected) series.push({ look: "theory", x, y: stairs(expected) });
    this.#finals.show({
      label: "Histogram of the final balances",
      across: [bins[0] ?? 0, bins.at(-1) ?? 1],
      inPercent: true,
      log: logBins && "x",
      series,
    });
    const graph = (title: string, chart: Chart, ...marks: [string, string][]) =>
      h(
        "div",
        "graph",
        h("b", {}, title),
        h("span", "hint", ...key(...marks), !bands && NO_THEORY),
        chart.element,
      );
    this.#results.classList.remove("old");
    fill(
      this.#results,
      graph(
        `Balances, pull by pull${scale(logPaths)}`,
        this.#paths,
        ["luck", `${paths.length} of the players`],
        ...(bands ? BANDS_KEY : []),
      ),
      graph(
        `Final balances${scale(logBins)}`,
        this.#finals,
        ["bars", "simulated"],
        ...(expected ? EXACT_KEY : []),
      ),
      h("div", { class: "scrolls", tabindex: 0 }, table(run.table)),
    );
  }
}
