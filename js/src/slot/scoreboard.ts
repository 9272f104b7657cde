/** Beside the cabinet: the graph of the balance, the counts and a note. */

import type { Bridge } from "../bridge";
import { fill, h, patch } from "../dom";
import { coachNote } from "./coach";
import { BalanceGraph } from "./graph";
import type { Description, Protocol, Snapshot } from "./protocol";

export class Scoreboard {
  readonly element = h("div", "scoreboard");
  readonly #graph: BalanceGraph;
  readonly #counts = h("dl", "counts");
  readonly #notes = h("div", "notes");

  constructor(bridge: Bridge<Protocol>) {
    this.#graph = new BalanceGraph(bridge);
    fill(this.element, this.#graph.element, this.#counts, this.#notes);
  }

  show(snapshot: Snapshot, machine: Description): void {
    const { pulls, maxPulls } = snapshot;
    this.#graph.show(snapshot, machine.units);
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
      snapshot.fresh && !snapshot.over && !snapshot.coach && note("How to play", machine.howToPlay),
      snapshot.coach && !snapshot.over && coachNote(snapshot.coach),
      snapshot.summary && note("Summary", snapshot.summary, "strong"),
    );
  }
}
