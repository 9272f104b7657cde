/** The Play tab. It holds a result back only for as long as the reels take to reach it. */

import { fill, h } from "../dom";
import { prefersStillness, type Shell } from "../shell";
import { Cabinet } from "./cabinet";
import { Paytable } from "./paytable";
import type { Description, FreeSpins, Message, Meter, Protocol, Snapshot } from "./protocol";
import type { Motion, ReelsOnShow } from "./reels";
import { Scoreboard } from "./scoreboard";
import { Toolbar } from "./toolbar";

const PAUSE_MS = { award: 1500, win: 950, loss: 350, still: 1100 };
const DOUBLE_PRESS_MS = 350;

export class PlayPanel {
  readonly element = h("div", "play");
  readonly #cabinet = new Cabinet(
    async (move, details) => {
      // A press while the reels turn, or are about to, only brings the result sooner.
      if (this.#awaited || (this.#isMoving && this.#animates)) {
        this.#hurry();
        return false;
      }
      // Skip has just turned back into Pull. Keys and some phones do not report a double press.
      if (performance.now() < this.#noPullUntil) return false;
      this.#isMoving = true;
      const done = await this.#toolbar.act(move, details);
      this.#isMoving = false;
      return done;
    },
    () => this.#scoreboard.adviseOn(this.#cabinet.bet),
  );
  readonly #toolbar: Toolbar;
  readonly #scoreboard: Scoreboard;
  readonly #paytable = new Paytable();
  readonly #log = h("pre", { class: "log", role: "region", "aria-label": "Output", tabindex: 0 });
  #machine!: Description;
  #shown?: Snapshot;
  #isMoving = false;
  #isInFreeSpins = false;
  #noPullUntil = 0;
  /** The snapshot that the reels are on their way to. */
  #awaited: Snapshot | null = null;
  #motion: Promise<void> = Promise.resolve();

  constructor(
    readonly shell: Shell<Protocol>,
    readonly onRest: (snapshot: Snapshot) => void,
  ) {
    const { bridge } = shell;
    this.#scoreboard = new Scoreboard(bridge);
    this.#toolbar = new Toolbar(
      {
        send: async (name, details) => {
          this.skipMotion();
          return (await bridge.command(name, details)) !== null;
        },
        bet: () => this.#cabinet.bet,
        reelsAtRest: () => this.#motion,
      },
      bridge.signal,
    );
    // A swipe is no click. A stray tap stops the reels, but only Skip passes over free spins.
    const onTap = ({ target }: Event) => {
      if ((target as Element).closest(".moves")) return;
      if (this.#awaited?.freeSpins) this.#cabinet.reels.finish();
      else this.skipMotion();
    };
    this.#cabinet.element.addEventListener("click", onTap, true);
    const side = h("div", "side", this.#scoreboard.element, this.#toolbar.element);
    fill(this.element, this.#cabinet.element, side, this.#paytable.element, this.#log);
  }

  /** Leaves just the cabinet, with something else beside it. */
  showOnlyBeside(side: HTMLElement): void {
    fill(this.element, this.#cabinet.element, side);
  }

  build(machine: Description): void {
    this.#machine = machine;
    this.#awaited = null;
    this.#cabinet.build(machine);
    this.#toolbar.build(machine);
    this.#paytable.build(machine);
  }

  show(snapshot: Snapshot): void {
    this.skipMotion();
    this.#noPullUntil = 0;
    this.#cabinet.offer(snapshot);
    this.#toolbar.offer(snapshot);
    const follows = snapshot.revision - 1 === this.#shown?.revision;
    const watched = this.element.offsetParent !== null && !document.hidden;
    const hasAShow = snapshot.spins && (snapshot.freeSpins || !prefersStillness());
    if (!(hasAShow && snapshot.animate && follows && watched)) {
      this.#rest(snapshot);
      return;
    }
    this.#awaited = snapshot;
    this.#motion = this.#playOut(snapshot);
  }

  async #playOut(snapshot: Snapshot): Promise<void> {
    await this.#turn(snapshot, snapshot.moved, snapshot.spins === "nudge" ? "nudge" : "spin");
    if (snapshot.freeSpins) await this.#playFreeSpins(snapshot, snapshot.freeSpins);
    if (this.#awaited === snapshot) this.#rest(snapshot);
  }

  async #playFreeSpins(snapshot: Snapshot, { message, meter, spins }: FreeSpins): Promise<void> {
    const isWanted = () => this.#awaited === snapshot && this.element.isConnected;
    if (!isWanted()) return;
    this.#isInFreeSpins = true;
    this.#cabinet.stepper.begin();
    this.shell.announce(`${message.headline} ${message.detail}`);
    await this.#pauseOn(snapshot, message, meter);
    for (const spin of spins) {
      if (!isWanted()) return;
      this.#cabinet.showMeter(spin.meterInMotion);
      await this.#turn(spin, snapshot.moved, "free");
      if (!isWanted()) return;
      if (this.#cabinet.stepper.isPaused) {
        const { headline, detail } = spin.message;
        this.shell.announce(`${headline} ${detail}. ${spin.meter.left} left.`);
      }
      await this.#pauseOn(spin, spin.message, spin.meter);
    }
  }

  async #turn(to: ReelsOnShow, reels: number[], motion: Motion): Promise<void> {
    if (prefersStillness()) return;
    this.#paytable.light([]);
    const { verb } = this.#machine.wording;
    const spin = verb === "Pull" ? "Spinning…" : `${verb}ing…`;
    const headline = { spin, nudge: "Nudging…", free: "Free spin…" }[motion];
    this.#cabinet.say({ headline, detail: "", won: false });
    await this.#cabinet.reels.move(to, reels, motion);
  }

  #pauseOn(reels: ReelsOnShow, message: Message, meter: Meter): Promise<void> {
    this.#display(reels, message, meter);
    const event = reels.scatters.length ? "award" : message.won ? "win" : "loss";
    const pause = Math.max(PAUSE_MS[event], prefersStillness() ? PAUSE_MS.still : 0);
    return this.#cabinet.stepper.wait(pause);
  }

  #display(reels: ReelsOnShow, message: Message, meter: Meter | null): void {
    this.#cabinet.showMeter(meter);
    this.#cabinet.reels.rest(reels);
    this.#cabinet.say(message);
    this.#paytable.light(reels.prizes);
  }

  /** Free spins that the player has not yet been told of are not skipped by mistake. */
  #hurry(): void {
    if (this.#awaited?.freeSpins && !this.#isInFreeSpins) this.#cabinet.reels.finish();
    else this.skipMotion();
  }

  skipMotion(): void {
    if (this.#awaited) this.#rest(this.#awaited);
  }

  get #animates(): boolean {
    return Boolean(this.#shown?.animate) && !prefersStillness();
  }

  focus(): void {
    this.#cabinet.pullButton.focus();
  }

  keyAction(key: string): (() => void) | undefined {
    if (this.#toolbar.isAskingAmount) return undefined;
    if (key === "n" && this.#isInFreeSpins) return () => this.#cabinet.stepper.next();
    if (/^[1-6]$/.test(key)) return () => this.#cabinet.toggleReel(Number(key) - 1);
    const actions: Record<string, () => void> = {
      " ": () => this.#cabinet.pull(),
      p: () => this.#cabinet.pull(),
      n: () => this.#cabinet.followUp("nudge"),
      r: () => this.#cabinet.followUp("respin"),
      a: () => this.#toolbar.toggleAutoplay(),
      c: () => this.#toolbar.toggleCoach(),
      u: () => this.#toolbar.act("undo", {}),
      x: () => this.#toolbar.act("exit", {}),
      escape: () => [this.#toolbar.stopAutoplay(), this.skipMotion()],
    };
    return actions[key];
  }

  #rest(snapshot: Snapshot): void {
    const isNews = this.#shown !== undefined;
    this.#awaited = null;
    this.#shown = snapshot;
    this.onRest(snapshot);
    if (this.#isInFreeSpins) this.#noPullUntil = performance.now() + DOUBLE_PRESS_MS;
    this.#isInFreeSpins = false;
    this.#cabinet.stepper.end();
    this.#display(snapshot, snapshot.message, null);
    this.#paytable.count(snapshot, this.#machine);
    this.#scoreboard.show(snapshot, this.#machine);
    this.#scoreboard.adviseOn(this.#cabinet.bet);
    this.#log.hidden = snapshot.log.length === 0;
    if (!this.#log.hidden) {
      this.#log.textContent = snapshot.log.join("\n");
      this.#log.scrollTop = this.#log.scrollHeight;
    }
    if (isNews) {
      const { message, chips, summary } = snapshot;
      const reels = this.#cabinet.reels.element.getAttribute("aria-label");
      const said = [
        message.headline,
        reels,
        this.#machine.rules.length > 0 && `Balance ${chips}`,
        summary ?? snapshot.coach?.advice ?? message.detail,
      ];
      this.shell.announce(said.filter(Boolean).join(". "));
    }
  }
}
