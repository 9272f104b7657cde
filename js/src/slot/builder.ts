/** Buttons that write a question: a reel, a symbol's picture, and, or, not, given. */

import { button, capitalised, fill, h, range, setAttributes } from "../dom";
import { facesFor } from "../faces";
import type { Description } from "./protocol";

const MOST_SYMBOLS = 40;
const UNFINISHED = /(^|\||\b(and|or|not|given))\s*$/i;
const LAST_PIECE = /\s*(\||\b(and|or|not|given|win)|\w+ \d+ is ("([^"]|"")*"|\S+)|\S+)\s*$/i;

export class Builder {
  readonly element = h("div", {
    class: "builder",
    role: "group",
    "aria-label": "Build by clicking",
  });
  #reel = 1;

  /** `onEdit` hears of each new text, and whether it is a whole question yet. */
  constructor(
    readonly text: () => string,
    readonly onEdit: (text: string, isWhole: boolean) => void,
  ) {}

  build({ strips, symbols, rules, wording }: Description, spellings: string[]): void {
    const face = facesFor(symbols);
    const reels = range(strips.length).map((at) =>
      button(`${capitalised(wording.item)} ${at + 1}`, () => choose(at + 1)),
    );
    const choose = (reel: number) => {
      this.#reel = reel;
      reels.forEach((each, at) => {
        setAttributes(each, { "aria-pressed": at + 1 === reel });
      });
    };
    choose(Math.min(this.#reel, reels.length));
    const pictures = symbols.slice(0, MOST_SYMBOLS).map((name, at) => {
      const element = button("", () =>
        this.#add(`${wording.item} ${this.#reel} is ${spellings[at]}`),
      );
      setAttributes(element, { "aria-label": name, title: name });
      element.append(h("span", "tile", face(name)));
      return element;
    });
    const joins = Object.entries({ and: "and", or: "or", given: "|" }).map(([word, sign]) =>
      button(word, () => this.#join(sign)),
    );
    const back = button("⌫", () => this.#write(this.#inside.replace(LAST_PIECE, "")), {
      look: "repeats",
    });
    setAttributes(back, { "aria-label": "Remove the last part" });
    const win = rules.length > 0 && button("win", () => this.#add("win"));
    fill(
      this.element,
      h("div", "", ...reels),
      h("div", "pictures", h("span", "hint", "is"), ...pictures),
      h(
        "div",
        "",
        win,
        button("not", () => this.#add("not")),
        ...joins,
        back,
      ),
    );
  }

  /** What is within P(…), if that is the whole of the question. */
  get #inside(): string {
    const [, inside = ""] = /^\s*p\s*\((.*)\)\s*$/i.exec(this.text()) ?? [];
    return /\bp\s*\(/i.test(inside) ? "" : inside.trim();
  }

  /** An event goes on from and, or, not or given. Otherwise it starts a new question. */
  #add(piece: string): void {
    this.#write(UNFINISHED.test(this.#inside) ? `${this.#inside} ${piece}` : piece);
  }

  #join(sign: string): void {
    const before = this.#inside.replace(/\s*(\||\b(and|or))(\s+not)*$/i, "");
    if (before) this.#write(`${before} ${sign === "|" && before.includes("|") ? "and" : sign}`);
  }

  #write(inside: string): void {
    const isWhole = !UNFINISHED.test(inside);
    this.onEdit(inside ? `P(${inside.trim()}${isWhole ? "" : " "})` : "", isWhole);
  }
}
