/** What a student has typed, kept by the browser so that it outlives the page and the kernel. */

export interface Draft {
  typed: string;
  checked: boolean;
}

/** A private window or a sandboxed frame may refuse storage, even to look at it. */
export function stored<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export class Drafts {
  readonly #name: string;
  /** Other views of the same paper, in this page or another. */
  readonly #others: BroadcastChannel;

  constructor(title: string, student: string, onTyped: (at: number, draft: Draft) => void) {
    this.#name = `slotwidget:${JSON.stringify([title, student])}`;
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
