/** What a student has typed, kept by the browser so that it outlives the page and the kernel. */

import { stored } from "../storage";

export interface Draft {
  typed: string;
  checked: boolean;
}

export class Drafts {
  readonly #name: string;
  /** Other views of the same paper, in this page or another. */
  readonly #others: BroadcastChannel;

  /** `whose` is all that tells this paper from any other on the site. */
  constructor(whose: string[], onTyped: (at: number, draft: Draft) => void) {
    this.#name = `slotwidget:${JSON.stringify(whose)}`;
    this.#others = new BroadcastChannel(this.#name);
    this.#others.onmessage = ({ data }) => onTyped(data.at, data.draft);
  }

  read(at: number): Draft {
    const kept = stored(() => JSON.parse(localStorage.getItem(`${this.#name}:${at}`) ?? ""));
    return { typed: String(kept?.typed ?? ""), checked: Boolean(kept?.checked) };
  }

  /** Returns whether it was kept. */
  write(at: number, draft: Draft): boolean {
    this.#others.postMessage({ at, draft });
    const keep = () => [localStorage.setItem(`${this.#name}:${at}`, JSON.stringify(draft))];
    return stored(keep) !== undefined;
  }

  close(): void {
    this.#others.close();
  }
}
