/** The Play tab. It holds a result back only for as long as the reels take to reach it. */

import { fill, h } from "../dom";
import { prefersStillness, type Shell } from "../shell";
import { Cabinet } from "./cabinet";
import { Paytable } from "./paytable";
import type { Description, Protocol, Snapshot } from "./protocol";
import { Scoreboard } from "./scoreboard";
import { Toolbar } from "./toolbar";

export class PlayPanel {
  readonly element = h("div", "play");
  readonly #cabinet = new Cabinet(
    async (move, details) => {
      // A press while the reels turn, or are about to, only brings the result sooner.
      if (this.#awaited || (this.#isMoving && this.#animates)) {
        this.skipMotion();
        return false;
      }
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
    this.#cabinet.element.addEventListener("pointerdown", ({ target }) => {
      if (!(target as Element).closest(".moves")) this.skipMotion();
    });
    const side = h("div", "side", this.#scoreboard.element, this.#toolbar.element);
    fill(this.element, this.#cabinet.element, side, this.#paytable.element, this.#log);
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
    this.#cabinet.offer(snapshot);
    this.#toolbar.offer(snapshot);
    const follows = snapshot.revision - 1 === this.#shown?.revision;
    const watched = this.element.offsetParent !== null && !document.hidden;
    if (!(snapshot.spins && snapshot.animate && follows && watched) || prefersStillness()) {
      this.#rest(snapshot);
      return;
    }
    this.#awaited = snapshot;
    this.#paytable.light([]);
    const headline = snapshot.spins === "nudge" ? "Nudging…" : "Spinning…";
    this.#cabinet.say({ headline, detail: "", won: false });
    this.#motion = this.#cabinet.reels.move(snapshot).then(() => {
      if (this.#awaited === snapshot) this.#rest(snapshot);
    });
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
    this.#cabinet.reels.rest(snapshot);
    this.#cabinet.say(snapshot.message);
    this.#paytable.light(snapshot.prizes);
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
        `Balance ${chips}`,
        summary ?? snapshot.coach?.advice ?? message.detail,
      ];
      this.shell.announce(said.join(". "));
    }
  }
}
