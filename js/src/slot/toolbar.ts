/** Autoplay, Undo, Add chips, New game and Exit. */

import { button, fill, h, onKey, setAttributes, setAvailable } from "../dom";
import type { Description, Details, Snapshot } from "./protocol";

const AUTO_PULLS = 10;
const PAUSE_MS = { win: 750, loss: 280 };

/** Sends a command, and resolves to whether it was carried out. */
export type Send = <Name extends keyof Details>(
  name: Name,
  details: Details[Name],
) => Promise<boolean>;

export interface Controls {
  send: Send;
  bet(): string;
  reelsAtRest(): Promise<void>;
}

export class Toolbar {
  readonly element = h("div", "toolbar");
  readonly #auto = button(`Auto ×${AUTO_PULLS}`, () => this.toggleAutoplay(), { key: "A" });
  readonly #batches = [100, 1000].map((pulls) =>
    button(`×${pulls.toLocaleString("en")}`, () =>
      this.act("play", { pulls, bet: this.controls.bet() }),
    ),
  );
  readonly #coach = button("Coach", () => this.toggleCoach(), { look: "switch" });
  readonly #undo = button("Undo", () => this.act("undo", {}), { look: "repeats", key: "U" });
  readonly #add = button("Add chips", () => this.#askAmount(Boolean(this.#topUp.hidden)));
  readonly #newGame = button("New game", () => this.act("new_game", {}));
  readonly #exit = button("Exit", () => this.act("exit", {}), { key: "X" });
  readonly #amount = h("input", { id: "top-up", inputmode: "numeric", autocomplete: "off" });
  readonly #topUp = h("div", { class: "popover top-up", hidden: true });
  #autoplay: symbol | null = null;
  #snapshot!: Snapshot;

  constructor(
    readonly controls: Controls,
    signal: AbortSignal,
  ) {
    const confirm = async () => {
      if (this.#topUp.hidden) return;
      this.#askAmount(false);
      if (!(await this.act("add_chips", { chips: this.#amount.value }))) this.#askAmount(true);
    };
    const label = h("label", { for: "top-up" }, "How many?");
    fill(this.#topUp, label, this.#amount, button("Add", confirm, { look: "accent" }));
    onKey(this.#amount, "Enter", confirm);
    onKey(this.#topUp, "Escape", () => this.#askAmount(false));
    this.element.addEventListener("focusout", ({ relatedTarget }) => {
      const stays = relatedTarget === this.#add || this.#topUp.contains(relatedTarget as Node);
      if (!stays) this.#showBox(false);
    });
    // Safari does not focus a clicked button, so the box would close before the click landed.
    this.#topUp.addEventListener("mousedown", (event) => {
      if (event.target !== this.#amount) event.preventDefault();
    });
    this.#showBox(false);
    setAttributes(this.#coach, { role: "switch" });
    for (const batch of this.#batches) batch.title = "That many at once";
    fill(
      this.element,
      h("div", "row", this.#auto, ...this.#batches, this.#coach),
      h("div", "row", this.#undo, this.#add, this.#topUp, this.#newGame, this.#exit),
    );
    signal.addEventListener("abort", () => this.stopAutoplay());
  }

  build({ fields, defaults, units, rules, givesAnswers }: Description): void {
    this.#add.hidden = rules.length === 0;
    this.#coach.hidden = rules.length === 0 || !givesAnswers;
    fill(this.#add, `Add ${units}`);
    if (this.#topUp.hidden) this.#amount.value = fields.credit || defaults.credit || "";
  }

  offer(snapshot: Snapshot): void {
    if (snapshot.game !== this.#snapshot?.game) this.stopAutoplay();
    this.#snapshot = snapshot;
    const { refusals } = snapshot;
    for (const each of [this.#auto, ...this.#batches]) setAvailable(each, !refusals.pull);
    setAvailable(this.#undo, !refusals.undo);
    setAvailable(this.#add, !refusals.add_chips);
    setAvailable(this.#exit, !refusals.exit);
    setAttributes(this.#coach, { "aria-checked": snapshot.coach !== null });
    this.#newGame.classList.toggle("accent", snapshot.over);
  }

  /** Sends a command that the player chose, which also ends any autoplay. */
  readonly act: Send = (name, details) => {
    this.stopAutoplay();
    return this.controls.send(name, details);
  };

  get isAskingAmount(): boolean {
    return !this.#topUp.hidden;
  }

  toggleCoach(): void {
    if (!this.#coach.hidden) this.controls.send("coach", { on: !this.#snapshot.coach });
  }

  async toggleAutoplay(): Promise<void> {
    if (this.#autoplay) return this.stopAutoplay();
    const run = Symbol();
    this.#autoplay = run;
    // Some hosts remove a view without saying so, hence the look at isConnected.
    const going = () => this.#autoplay === run && this.element.isConnected;
    for (let left = AUTO_PULLS; left > 0 && going(); left--) {
      this.#labelAuto(`Stop (${left})`);
      if (!(await this.controls.send("pull", { bet: this.controls.bet() }))) break;
      await this.controls.reelsAtRest();
      if (left === 1 || this.#snapshot.refusals.pull) break;
      const pause = this.#snapshot.message.won ? PAUSE_MS.win : PAUSE_MS.loss;
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
    if (this.#autoplay === run) this.stopAutoplay();
  }

  stopAutoplay(): void {
    if (!this.#autoplay) return;
    this.#autoplay = null;
    this.#labelAuto(`Auto ×${AUTO_PULLS}`);
  }

  #labelAuto(label: string): void {
    (this.#auto.firstChild as Text).data = label;
    this.#auto.classList.toggle("accent", this.#autoplay !== null);
  }

  #showBox(open: boolean): void {
    this.#topUp.hidden = !open;
    setAttributes(this.#add, { "aria-expanded": open });
  }

  #askAmount(open: boolean): void {
    this.#showBox(open);
    (open ? this.#amount : this.#add).focus();
    if (open) this.#amount.select();
  }
}
