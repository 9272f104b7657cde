/** The level, the starting board and the two rule switches. */

import type { Alerts } from "../bridge";
import { button, capitalised, fill, h, onKey } from "../dom";
import { checkbox, Field } from "../form";
import type { Snapshot, Terms } from "./protocol";

type Start = (terms: Terms) => Promise<string | undefined>;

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

  /** `start` begins a new game, and resolves to the reason if it could not. */
  constructor(start: Start, alerts: Alerts) {
    const { empty_capture, sow_both_stores } = this.#switches;
    const submit = async () =>
      this.#board.showError(
        await start({
          board: this.#board.input.value.trim() || null,
          empty_capture: empty_capture.input.checked,
          sow_both_stores: sow_both_stores.input.checked,
        }),
      );
    this.level.addEventListener("change", async () => {
      const refusal = await start({ level: this.level.value });
      if (refusal) alerts.show(refusal);
    });
    this.#board.beside(button("Start", submit, { look: "accent" }));
    onKey(this.#board.input, "Enter", submit);
    const parts = [this.#board, empty_capture, sow_both_stores].map((part) => part.element);
    fill(this.element, h("summary", {}, "Board and rules"), ...parts);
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
