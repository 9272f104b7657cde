/** Pause and Next, which let a player take free spins one at a time. */

import { button, fill } from "../dom";

export class Stepper {
  readonly #pause = button("Pause", () => this.#togglePause(), { look: "repeats" });
  readonly #next = button("Next", () => this.next(), { look: "repeats", key: "N" });
  readonly buttons = [this.#pause, this.#next];
  #isPaused = false;
  #timer = 0;
  /** Ends the wait between two spins. It is null while the reels turn. */
  #goOn: (() => void) | null = null;

  constructor(readonly stopReels: () => void) {
    this.end();
  }

  get isPaused(): boolean {
    return this.#isPaused;
  }

  begin(): void {
    this.#setPaused(false);
    for (const each of this.buttons) each.hidden = false;
  }

  end(): void {
    for (const each of this.buttons) each.hidden = true;
    this.#endWait();
  }

  /** Resolves after so long or, if paused, when the player says. */
  wait(milliseconds: number): Promise<void> {
    if (!this.#isPaused) this.#timer = setTimeout(() => this.#endWait(), milliseconds);
    return new Promise((resolve) => {
      this.#goOn = resolve;
    });
  }

  /** Brings on the next result, and stays on it. */
  next(): void {
    this.#setPaused(true);
    if (this.#goOn) this.#endWait();
    else this.stopReels();
  }

  #togglePause(): void {
    this.#setPaused(!this.#isPaused);
    if (!this.#isPaused) this.#endWait();
  }

  #setPaused(isPaused: boolean): void {
    this.#isPaused = isPaused;
    clearTimeout(this.#timer);
    fill(this.#pause, isPaused ? "Resume" : "Pause");
  }

  #endWait(): void {
    clearTimeout(this.#timer);
    this.#goOn?.();
    this.#goOn = null;
  }
}
