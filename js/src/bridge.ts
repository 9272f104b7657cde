/** The browser's end of the link to Python. slotwidget/screens/screen.py is the other end. */

import type { AnyModel } from "@anywidget/types";

export interface Reply<Result = unknown> {
  id?: string;
  result?: Result;
  error?: string;
  /** The field at fault. */
  field?: string | null;
}

export interface Alerts {
  show(message: string): void;
  clear(): void;
}

/** What each widget's generated protocol has in common. */
export interface AnyProtocol {
  state: { _snapshot?: { revision: number } };
  details: object;
  results: object;
}

export type Command<P extends AnyProtocol> = keyof P["details"] & keyof P["results"];

const STILL_MEANT_MS = 700;
const BUSY_AFTER_MS = 1500;
const BUSY =
  "Waiting for Python, which is busy. Let the running cell finish, or interrupt it. " +
  "If the kernel was restarted, run this widget's cell again.";
const GONE = "Python has stopped or was restarted, so this game is over. Run this cell again.";

export class Bridge<P extends AnyProtocol> {
  readonly #model: AnyModel;
  readonly #alerts: Alerts;
  readonly #view = crypto.getRandomValues(new Uint32Array(2)).join("-");
  readonly #awaited = new Map<string, (reply: Reply) => void>();
  #sent = 0;
  #lastCommand: Promise<unknown> = Promise.resolve();

  constructor(
    model: AnyModel,
    alerts: Alerts,
    readonly signal: AbortSignal,
  ) {
    this.#model = model;
    this.#alerts = alerts;
    this.on("msg:custom", (reply: Reply) => {
      if (reply.id) this.#awaited.get(reply.id)?.(reply);
      else if (reply.error) alerts.show(reply.error);
    });
  }

  /** What Python last published. */
  state<Key extends keyof P["state"] & string>(key: Key): NonNullable<P["state"][Key]> {
    return this.#model.get(key);
  }

  /** Listens to the model until the view ends. */
  on<Event>(name: string, listener: (event: Event) => void): void {
    this.#model.on(name, listener as () => void);
    this.signal.addEventListener("abort", () => this.#model.off(name, listener));
  }

  /**
   * Changes the game. Commands go one at a time, and one that has had to wait for long is
   * dropped, so that clicks made while the kernel was busy do not arrive as a burst of pulls.
   * Resolves to null if nothing was done.
   */
  command<Name extends Command<P>>(
    name: Name,
    details: P["details"][Name],
    patience = BUSY_AFTER_MS,
  ): Promise<Reply<P["results"][Name]> | null> {
    const pressed = performance.now();
    const outcome = this.#lastCommand.then(async () => {
      if (this.signal.aborted || performance.now() - pressed > STILL_MEANT_MS) return null;
      this.#alerts.clear();
      const busy = setTimeout(() => this.#alerts.show(BUSY), patience);
      const reply = await this.ask(name, details);
      clearTimeout(busy);
      if (reply.error) this.#alerts.show(reply.error);
      else this.#alerts.clear();
      return reply.error ? null : reply;
    });
    this.#lastCommand = outcome;
    return outcome;
  }

  /** Asks for something that leaves the game alone. */
  ask<Name extends Command<P>>(
    name: Name,
    details: P["details"][Name],
  ): Promise<Reply<P["results"][Name]>> {
    const { revision } = this.state("_snapshot");
    const id = `${this.#view}-${this.#sent++}`;
    return new Promise<Reply>((resolve) => {
      this.#awaited.set(id, resolve);
      try {
        this.#model.send({ id, name, revision, ...details });
      } catch {
        resolve({ error: GONE });
      }
    }).finally(() => this.#awaited.delete(id)) as Promise<Reply<P["results"][Name]>>;
  }
}
