/** Beside the cabinet: the graph of the balance, the counts and a note. */

import type { Bridge } from "../bridge";
import { key } from "../chart";
import { button, fill, h, patch } from "../dom";
import { coachNote } from "./coach";
import { frequencies } from "./frequencies";
import { BalanceGraph } from "./graph";
import type { Coaching, Description, Protocol, Snapshot } from "./protocol";

const EXPECTED: [string, string][] = [["theory", "expected"]];

export class Scoreboard {
  readonly element = h("div", "scoreboard");
  readonly #graph: BalanceGraph;
  readonly #frequencies = h("div", "graph");
  readonly #counts = h("dl", "counts");
  readonly #notes = h("div", "notes");
  readonly #lastGame = h("span");
  readonly #wayBack: HTMLElement;
  #machine!: Description;
  #snapshot!: Snapshot;

  constructor(readonly bridge: Bridge<Protocol>) {
    this.#graph = new BalanceGraph(bridge);
    const back = button("Back to it", () => bridge.command("back", {}));
    this.#wayBack = h("p", "note way-back", this.#lastGame, back);
    fill(
      this.element,
      this.#graph.element,
      this.#frequencies,
      this.#counts,
      this.#notes,
      this.#wayBack,
    );
  }

  show(snapshot: Snapshot, machine: Description): void {
    const { pulls, maxPulls, wins, losses, seed, wayBack } = snapshot;
    [this.#snapshot, this.#machine] = [snapshot, machine];
    const isFree = machine.rules.length === 0;
    this.#graph.element.hidden = isFree;
    this.#frequencies.hidden = !isFree;
    if (isFree) {
      const marks = key(["bars", "seen"], ...(machine.givesAnswers ? EXPECTED : []));
      const heading = [h("b", {}, "How often each has come up"), h("span", "hint", ...marks)];
      patch(this.#frequencies, ...heading, ...frequencies(snapshot, machine));
    } else this.#graph.show(snapshot, machine);
    const count = (value: string, one: string, many = one) =>
      h("div", {}, h("dt", {}, value === "1" ? one : many), h("dd", {}, value));
    const { trial, trials } = isFree ? machine.wording : { trial: "pull", trials: "pulls" };
    const ofMoves = machine.followUps.length > 0; // a nudge or a respin wins or loses too
    patch(
      this.#counts,
      maxPulls ? count(pulls, `of ${maxPulls} ${trials}`) : count(pulls, trial, trials),
      !isFree && (ofMoves ? count(wins, "move won", "moves won") : count(wins, "win", "wins")),
      !isFree &&
        (ofMoves ? count(losses, "move lost", "moves lost") : count(losses, "loss", "losses")),
      seed && count(seed, "seed"),
    );
    this.#wayBack.hidden = !wayBack || !(snapshot.fresh || snapshot.refusals.exit);
    patch(this.#lastGame, `Last game: ${wayBack}`);
    this.#drawNotes(snapshot.coach);
  }

  /** Has the Coach speak of the bet that is typed, where that is not the last one made. */
  async adviseOn(bet: string): Promise<void> {
    const snapshot = this.#snapshot;
    if (!snapshot?.coach || !this.#machine.asksBet) return;
    const { result } = await this.bridge.ask("advice", { bet });
    if (result && snapshot === this.#snapshot) this.#drawNotes(result);
  }

  #drawNotes(coach: Coaching | null): void {
    const [snapshot, machine] = [this.#snapshot, this.#machine];
    const note = (title: string, text: string, look = "") =>
      h("p", `note ${look}`, h("b", {}, title), " ", text);
    patch(
      this.#notes,
      ...(snapshot.fresh ? snapshot.notices : []).map((text) => note("Note", text, "strong")),
      snapshot.fresh && !snapshot.over && !coach && note("How to play", machine.howToPlay),
      coach && !snapshot.over && coachNote(coach, machine.units),
      snapshot.summary && note("Summary", snapshot.summary, "strong"),
    );
  }
}
