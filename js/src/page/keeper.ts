/** Keeps the game in the browser's storage, apart from that of any other page or link. */

import { keep, pageName, recall, stored } from "../storage";
import type { Description } from "./messages";

/** A teacher may put another machine in a page of the same name. */
function fingerprint(text: string): string {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash, 31) + text.charCodeAt(at);
  return (hash >>> 0).toString(36);
}

export class Keeper {
  constructor(
    readonly widget: Description,
    readonly path: string,
  ) {}

  async read(fragment: string): Promise<string> {
    // The first release kept a game under the page's whole path.
    for (const page of [pageName(this.path), this.path]) {
      const key = this.#key(page, fragment);
      // The tab's own comes first, so that two tabs each reload their own game.
      const game = stored(() => sessionStorage.getItem(key)) ?? (await recall(key)).get(key);
      if (game) return game;
    }
    return "";
  }

  /** Resolves to whether it was kept. */
  async write(fragment: string, game: string): Promise<boolean> {
    const key = this.#key(pageName(this.path), fragment);
    const isInTab = stored(() => {
      sessionStorage.setItem(key, game);
      return true;
    });
    // A link must open on what it says, and the next person at a worksheet is somebody else.
    const endsWithTheTab = fragment || this.widget.kind === "worksheet";
    const outlivesTheTab = !endsWithTheTab && (await keep(key, game));
    return isInTab ?? outlivesTheTab;
  }

  #key(page: string, fragment: string): string {
    return `slotwidget:game:${page}:${fingerprint(this.widget.recipe + fragment)}`;
  }
}
