/** Small reels that stop on what the last trial drew, and the buttons that play more. */

import { playButtons } from "../ask/tally";
import { button, fill, h, patch, range, setAttributes } from "../dom";
import { facesFor } from "../faces";
import { prefersStillness } from "../shell";
import type { Reels, Snapshot } from "./protocol";

const SPIN = { firstMs: 520, lastMs: 950, gapMs: 110, faces: 7 };
const SUITS: Record<string, string> = { Spades: "♠", Hearts: "♥", Diamonds: "♦", Clubs: "♣" };
/** A ball takes the colour that its label names: its paint, and the ink that can be read on that. */
const COLOURS: Record<string, [string, string]> = {
  red: ["#cf1730", "#fff"],
  blue: ["#2158d9", "#fff"],
  green: ["#15803d", "#fff"],
  yellow: ["#ffd83d", "#1b2233"],
  gold: ["#f5b300", "#1b2233"],
  orange: ["#ff9838", "#1b2233"],
  purple: ["#7e2fc9", "#fff"],
  pink: ["#ffa8cf", "#1b2233"],
  brown: ["#7c4a21", "#fff"],
  black: ["#1b2233", "#fff"],
  white: ["#fff", "#1b2233"],
  grey: ["#c4cad6", "#1b2233"],
  gray: ["#c4cad6", "#1b2233"],
  silver: ["#dfe4ee", "#1b2233"],
};
const die = facesFor([..."123456"]);
const coin = facesFor(["H", "T"]);

function token(look: string, text: string): HTMLElement {
  return h("span", `token ${look}`, text);
}

/** The letters that one line of a reel must hold, so that all of a draw's text has one size. */
function lettersIn({ shown, passing }: Reels): number {
  const needs = [...shown, ...passing].flatMap((label) => [
    label.length / 2.5,
    ...label.split(" ").map((word) => [...word].length),
  ]);
  return Math.max(...needs, 2);
}

function ball(label: string): HTMLElement {
  const element = token("ball", label);
  const words = label.toLowerCase().split(" ");
  const colour = Object.entries(COLOURS).find(([name]) => words.includes(name));
  if (colour) [element.style.backgroundColor, element.style.color] = colour[1];
  return element;
}

function faceOf(look: Reels["look"], label: string): Element {
  if (!label) return token("unknown", "?");
  const [, rank = "", suit = ""] = /^(\w+) of (\w+)$/.exec(label) ?? [];
  if (look === "card" && SUITS[suit]) {
    const colour = ["Hearts", "Diamonds"].includes(suit) ? "red" : "";
    const index = rank === "10" ? rank : rank.charAt(0);
    // The selector after the suit keeps a phone from drawing it as an emoji.
    return h("span", `token card ${colour}`, index, h("span", {}, `${SUITS[suit]}\ufe0e`));
  }
  if (look === "die" && /^[1-6]$/.test(label)) return die(label);
  if (look === "coin" && /^[HT]$/.test(label)) return coin(label);
  if (look === "event") return token(label === "yes" ? "ball yes" : "ball", label);
  return look === "number" ? token("", label) : ball(label);
}

function described({ name, shown, more }: Reels): string {
  const items = shown.map((label) => label || "not yet drawn").join(", ") || "nothing";
  return `${name}: ${items}${more ? ` and ${more} more` : ""}`;
}

function groupOf(group: Reels): HTMLElement {
  const { name, look, shown, more } = group;
  const reels = shown.map((label) =>
    h("div", `small-reel for-${look}`, h("div", "band", h("div", "stop", faceOf(look, label)))),
  );
  return h(
    "div",
    {
      class: "drawn",
      style: `--letters:${lettersIn(group)}`,
      role: "img",
      "aria-label": described(group),
    },
    h("span", "name", name),
    h(
      "div",
      "small-reels",
      ...reels,
      !shown.length && h("span", "name", "nothing"),
      more > 0 && h("span", "name", `+ ${more.toLocaleString("en")} more`),
    ),
  );
}

/** The side of a reel, as a share of the tray's width, by how many there are. */
function reelSize(reels: number): number {
  if (reels <= 3) return 26;
  if (reels <= 5 || (reels > 8 && reels <= 10)) return 18;
  return reels <= 8 ? 21 : 10.5;
}

export class Tray {
  readonly element = h("div", "tray");
  readonly #groups = h("div", "groups");
  readonly #outcomes = h("div", "outcomes");
  readonly #note = h("p", "name");
  readonly #caption = h("span", "name");
  readonly #again: HTMLElement;
  readonly #once: HTMLElement;
  readonly #buttons: HTMLElement;
  #last?: Snapshot;
  #mostReels = 0;

  constructor(
    readonly announce: (text: string) => void,
    actions: { play(trials: number): void; startAgain(): void },
  ) {
    const buttons = playButtons(actions.play);
    this.#once = buttons[0];
    this.#buttons = h("div", "row", ...buttons);
    this.#again = button("Start again", actions.startAgain, { look: "quiet" });
    const foot = h("div", "foot", this.#caption, this.#again);
    fill(this.element, this.#groups, this.#outcomes, this.#note, this.#buttons, foot);
  }

  /** If the reels spin, gives the promise that they have stopped. */
  show(snapshot: Snapshot): Promise<void> | undefined {
    const { groups, note, canPlay } = snapshot.showing;
    const isNewTrial = this.#last?.setup === snapshot.setup && snapshot.trials > this.#last.trials;
    this.#last = snapshot;
    patch(this.#once, snapshot.verb);
    patch(this.#note, note);
    patch(this.#caption, snapshot.caption);
    this.#buttons.hidden = !canPlay;
    this.#again.hidden = !snapshot.caption;
    const reels = groups.reduce((sum, { shown }) => sum + shown.length, 0);
    // A draw may change in size, and the buttons should stay under the pointer.
    this.#mostReels = isNewTrial ? Math.max(reels, this.#mostReels) : reels;
    this.#groups.style.minHeight = isNewTrial ? `${this.#groups.offsetHeight}px` : "";
    this.#groups.style.setProperty("--reel", `${reelSize(this.#mostReels)}cqw`);
    fill(this.#groups, ...groups.map(groupOf));
    if (!isNewTrial || prefersStillness()) {
      this.#settle(snapshot, isNewTrial);
      return undefined;
    }
    setAttributes(this.element, { "aria-busy": true });
    return this.#spin(groups).then(() => {
      if (this.#last === snapshot) this.#settle(snapshot, true);
    });
  }

  #settle({ showing }: Snapshot, isNewTrial: boolean): void {
    setAttributes(this.element, { "aria-busy": false });
    const lines = showing.outcomes.map(([part, value]) =>
      h("span", {}, `${part}: `, h("b", value === "yes" ? "yes" : "", value)),
    );
    patch(this.#outcomes, ...lines);
    if (isNewTrial) this.announce(showing.groups.map(described).join(". "));
  }

  /** The reels stop one after another, in the order of the draw. */
  async #spin(groups: Reels[]): Promise<void> {
    const owners = groups.flatMap((group) => group.shown.map(() => group));
    const bands = [...this.#groups.querySelectorAll(".band")];
    const gap = Math.min(SPIN.gapMs, (SPIN.lastMs - SPIN.firstMs) / bands.length);
    const spins = bands.map(async (band, at) => {
      const { look, passing } = owners[at] as Reels;
      const blur = range(SPIN.faces).map((step) =>
        h("div", "stop", faceOf(look, passing[(at + step) % passing.length] ?? "")),
      );
      band.append(...blur);
      const spin = band.animate(
        { transform: [`translateY(${-100 * SPIN.faces}%)`, "none"] },
        { duration: SPIN.firstMs + at * gap, easing: "cubic-bezier(0.25, 0.5, 0.35, 1.09)" },
      );
      await spin.finished;
      for (const face of blur) face.remove();
    });
    await Promise.allSettled(spins);
  }
}
