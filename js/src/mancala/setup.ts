/** The level, the starting board and the two rule switches. */

import type { Reply } from "../bridge";
import { button, capitalised, fill, h, onKey } from "../dom";
import { checkbox, Field } from "../form";
import type { Snapshot, Terms } from "./protocol";

type Start = (terms: Terms) => Promise<Reply<string | null> | null>;

export class Setup {
  readonly level = h("select", { "aria-label": "Level" });
  readonly element = h("details", "setup");
  readonly #board = new Field(
    "start",
    "Starting board",
    "Your holes A to F and store, then the computer's F to A and store. Empty means three in each hole.",
  );
  readonly #switches = {
    empty_capture: checkbox("Capture with nothing opposite"),
    sow_both_stores: checkbox("Sow into both stores"),
  };
  #known?: Snapshot;

  /** `start` begins a new game, and its result is the reason if it could not. */
  constructor(readonly start: Start) {
    this.level.addEventListener("change", () => this.newGame());
    this.#board.beside(button("Start", () => this.newGame(), { look: "accent" }));
    onKey(this.#board.input, "Enter", () => this.newGame());
    const parts = [this.#board, ...Object.values(this.#switches)].map((part) => part.element);
    fill(this.element, h("summary", {}, "Board and rules"), ...parts);
  }

  /** Starts a game on the terms that are on show. */
  async newGame(): Promise<void> {
    const reply = await this.start({
      level: this.level.value,
      board: this.#board.input.value.trim() || null,
      empty_capture: this.#switches.empty_capture.input.checked,
      sow_both_stores: this.#switches.sow_both_stores.input.checked,
    });
    if (this.#known && (!reply || reply.result)) this.level.value = this.#known.level;
    this.#board.showError(reply?.result ?? "");
    if (reply?.result) this.element.open = true;
  }

  /** Takes in what Python changed, and leaves half-typed text alone. */
  show(snapshot: Snapshot): void {
    const old = this.#known;
    this.#known = snapshot;
    if (!old) {
      fill(
        this.level,
        ...snapshot.levels.map((value) => h("option", { value }, capitalised(value))),
      );
    }
    this.level.value = snapshot.level;
    if (snapshot.start !== old?.start) this.#board.write(snapshot.start);
    for (const name of ["empty_capture", "sow_both_stores"] as const) {
      if (snapshot[name] !== old?.[name]) this.#switches[name].input.checked = snapshot[name];
    }
  }
}
