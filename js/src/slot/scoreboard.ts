/** Beside the cabinet: the graph of the balance, the counts and a note. */

import { Chart } from "../chart";
import { fill, h, patch } from "../dom";
import type { Description, Snapshot } from "./protocol";

export class Scoreboard {
  readonly element = h("div", "scoreboard");
  readonly #chart: Chart;
  readonly #counts = h("dl", "counts");
  readonly #notes = h("div", "notes");

  constructor(signal: AbortSignal) {
    this.#chart = new Chart(signal);
    const heading = h("div", "heading", h("b", {}, "Chips, pull by pull"));
    fill(this.element, heading, this.#chart.element, this.#counts, this.#notes);
  }

  show(snapshot: Snapshot, machine: Description): void {
    const { graph, chips, pulls, maxPulls } = snapshot;
    const start = graph.chips[0] ?? 0;
    this.#chart.show({
      label: `Graph of the balance: ${chips} after ${pulls} pulls`,
      width: graph.span,
      series: [
        { look: "level", x: [0, graph.span], y: [start, start] },
        { look: "luck", x: graph.pulls, y: graph.chips, dot: true },
      ],
    });
    const count = (value: string, name: string) =>
      h("div", {}, h("dt", {}, name), h("dd", {}, value));
    patch(
      this.#counts,
      count(pulls, maxPulls ? `of ${maxPulls} pulls` : pulls === "1" ? "pull" : "pulls"),
      count(snapshot.wins, snapshot.wins === "1" ? "win" : "wins"),
      count(snapshot.losses, snapshot.losses === "1" ? "loss" : "losses"),
      count(snapshot.seed, "seed"),
    );
    const note = (title: string, text: string, look = "") =>
      h("p", `note ${look}`, h("b", {}, title), " ", text);
    patch(
      this.#notes,
      ...(snapshot.fresh ? snapshot.notices : []).map((text) => note("Note", text, "strong")),
      snapshot.fresh && !snapshot.over && note("How to play", machine.howToPlay),
      snapshot.summary && note("Summary", snapshot.summary, "strong"),
    );
  }
}
