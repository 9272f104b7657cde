/** Keeps the game in the browser's storage, apart from that of any other page or link. */

import { stored } from "../storage";
import type { Contents } from "./messages";

/** A teacher may put another machine at the same address. */
function fingerprint(text: string): string {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash, 31) + text.charCodeAt(at);
  return (hash >>> 0).toString(36);
}

export class Keeper {
  constructor(readonly contents: Contents) {}

  read(fragment: string): string {
    const key = this.#key(fragment);
    const games = this.#stores(fragment).map((store) => stored(() => store().getItem(key)));
    return games.find(Boolean) ?? "";
  }

  /** Returns whether it was kept. */
  write(fragment: string, game: string): boolean {
    const key = this.#key(fragment);
    const keep = (store: () => Storage) => stored(() => [store().setItem(key, game)]);
    return this.#stores(fragment).map(keep).some(Boolean);
  }

  #key(fragment: string): string {
    return `slotwidget:game:${location.pathname}:${fingerprint(this.contents.recipe + fragment)}`;
  }

  /** The tab's own comes first, so that two tabs each reload their own game. */
  #stores(fragment: string): (() => Storage)[] {
    // A link must open on what it says, and the next person at a worksheet is somebody else.
    const endsWithTheTab = fragment || this.contents.kind === "worksheet";
    return endsWithTheTab ? [() => sessionStorage] : [() => sessionStorage, () => localStorage];
  }
}
