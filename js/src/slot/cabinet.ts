/** The machine itself: the window, the hold buttons, the bet and the three moves. */

import { button, fill, h, onKey, patch, range, setAttributes, setAvailable } from "../dom";
import type { Description, Meter, Snapshot } from "./protocol";
import { Reels } from "./reels";
import { Stepper } from "./stepper";
import type { Send } from "./toolbar";

type FollowUp = Description["followUps"][number];

export class Cabinet {
  readonly element = h("div", "cabinet");
  readonly reels = new Reels((reel) => this.toggleReel(reel));
  readonly stepper = new Stepper(() => this.reels.finish());
  readonly pullButton = button("Pull", () => this.pull(), {
    look: "primary repeats",
    key: "Space",
  });
  readonly #followUps = {
    nudge: button("Nudge", () => this.followUp("nudge"), { look: "solid", key: "N" }),
    respin: button("Respin", () => this.followUp("respin"), { look: "solid", key: "R" }),
  };
  readonly #holds = h("div", "holds");
  readonly #bet = h("input", { id: "bet", inputmode: "numeric", autocomplete: "off", value: 1 });
  readonly #betRow = h("div", "bet");
  readonly #message = h("div", "message");
  readonly #meter = h("dl", { class: "meter", hidden: true });
  readonly #chosen = new Set<number>();
  #machine!: Description;
  #snapshot!: Snapshot;

  constructor(
    readonly act: Send,
    readonly onBet: () => void,
  ) {
    this.#bet.addEventListener("input", onBet);
    const change = (label: string, name: string, next: (bet: bigint) => bigint) => {
      const element = button(label, () => this.#changeBet(next), { look: "repeats" });
      setAttributes(element, { "aria-label": name });
      return element;
    };
    fill(
      this.#betRow,
      h("label", { for: "bet" }, "Bet"),
      change("½", "Halve the bet", (bet) => bet / 2n),
      this.#bet,
      change("×2", "×2: double the bet", (bet) => bet * 2n),
      change("Max", "Max bet", () => BigInt(this.#snapshot.mostBet)),
    );
    onKey(this.#bet, "Enter", () => this.pull());
    onKey(this.#bet, "ArrowUp", () => this.#changeBet((bet) => bet + 1n));
    onKey(this.#bet, "ArrowDown", () => this.#changeBet((bet) => bet - 1n));
    const moves = h(
      "div",
      "moves",
      this.pullButton,
      ...Object.values(this.#followUps),
      ...this.stepper.buttons,
    );
    fill(
      this.element,
      this.#meter,
      this.reels.element,
      this.#holds,
      this.#betRow,
      this.#message,
      moves,
    );
  }

  get bet(): string {
    return this.#machine.asksBet ? this.#bet.value : "1";
  }

  build(machine: Description): void {
    this.#machine = machine;
    this.reels.build(machine);
    this.#labelPull();
    this.#message.classList.toggle("sums", machine.hasWays);
    this.#betRow.hidden = !machine.asksBet;
    this.#holds.hidden = machine.followUps.length === 0;
    for (const [kind, element] of Object.entries(this.#followUps)) {
      element.hidden = !machine.followUps.includes(kind as FollowUp);
    }
    if (this.#holds.children.length === machine.strips.length) return;
    const hold = (reel: number) => {
      const element = button(`Reel ${reel + 1}`, () => this.toggleReel(reel));
      setAttributes(element, { "aria-keyshortcuts": reel + 1 });
      element.append(h("span", { "aria-hidden": true }));
      return element;
    };
    fill(this.#holds, ...range(machine.strips.length).map(hold));
  }

  /** Takes in a snapshot at once, even though the reels may take a while to show it. */
  offer(snapshot: Snapshot): void {
    const sameWindow = String(snapshot.columns) === String(this.#snapshot?.columns);
    this.#snapshot = snapshot;
    if (snapshot.spins || !sameWindow || !this.#canFollowUp) this.#chosen.clear();
    setAvailable(this.pullButton, !snapshot.refusals.pull);
    setAvailable(this.#followUps.nudge, !snapshot.refusals.nudge);
    setAvailable(this.#followUps.respin, !snapshot.refusals.respin);
    this.#drawHolds();
  }

  say({ headline, detail, won }: Snapshot["message"]): void {
    this.#message.classList.toggle("won", won);
    patch(this.#message, h("strong", {}, headline), h("span", {}, detail));
  }

  /** How the free spins stand or, with null, that they are over. */
  showMeter(meter: Meter | null): void {
    if (!meter && this.#meter.hidden) return;
    this.#meter.hidden = !meter;
    this.element.classList.toggle("free-spins", meter !== null);
    this.#labelPull();
    this.pullButton.classList.toggle("repeats", meter === null);
    setAvailable(this.pullButton, meter !== null || !this.#snapshot.refusals.pull);
    if (!meter) return;
    const entry = (name: string, value: string) =>
      h("div", {}, h("dt", {}, name), h("dd", {}, value));
    const { left, multiplier, total } = meter;
    this.#meter.style.setProperty("--digits", String((left + multiplier + total).length));
    patch(
      this.#meter,
      entry("Free spins left", left),
      entry("Prizes", multiplier),
      entry("Won", total),
    );
  }

  pull(): void {
    this.act("pull", { bet: this.bet });
  }

  followUp(kind: FollowUp): void {
    if (this.#machine.followUps.includes(kind)) this.act(kind, { reels: [...this.#chosen] });
  }

  toggleReel(reel: number): void {
    if (!this.#canFollowUp || reel >= this.#machine.strips.length) return;
    if (!this.#chosen.delete(reel)) this.#chosen.add(reel);
    this.#drawHolds();
  }

  get #canFollowUp(): boolean {
    return this.#machine.followUps.some((kind) => !this.#snapshot.refusals[kind]);
  }

  /** Dice show Roll and coins Toss, but scripts find the button by the name Pull. */
  #labelPull(): void {
    const word = this.#meter.hidden ? this.#machine.wording.verb : "Skip";
    (this.pullButton.firstChild as Text).data = word;
    const isItsName = word === "Pull" || word === "Skip";
    setAttributes(this.pullButton, { "aria-label": isItsName ? null : "Pull" });
  }

  #drawHolds(): void {
    const reels = range(this.#machine.strips.length);
    const moving = this.#canFollowUp ? [...this.#chosen] : this.#snapshot.moved;
    const held = moving.length ? reels.filter((reel) => !moving.includes(reel)) : [];
    this.reels.markHeld(held);
    this.element.classList.toggle("choosing", this.#canFollowUp);
    [...this.#holds.children].forEach((element, reel) => {
      const chosen = this.#chosen.has(reel);
      setAttributes(element, { "aria-pressed": chosen });
      setAvailable(element, this.#canFollowUp);
      const state = chosen ? "moves" : held.includes(reel) ? "held" : "";
      patch(element.lastElementChild as Element, state);
    });
  }

  #changeBet(next: (bet: bigint) => bigint): void {
    const typed = this.#bet.value.replace(/[\s,]/g, "");
    const wanted = next(/^\d+$/.test(typed) ? BigInt(typed) : 1n);
    const most = BigInt(this.#snapshot.mostBet);
    const bet = wanted > most ? most : wanted;
    this.#bet.value = String(bet < 1n ? 1n : bet);
    this.onBet();
  }
}
