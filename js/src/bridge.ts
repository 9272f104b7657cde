/** The browser's end of the link to Python. slotwidget/screens/screen.py is the other end. */

import type { AnyModel } from "@anywidget/types";

/** What a view needs of anywidget's model. A saved page has its own. */
export interface Model extends Partial<Pick<AnyModel, "set" | "save_changes">> {
  get: AnyModel["get"];
  on(name: string, listener: () => void): void;
  off(name: string, listener: () => void): void;
  send(command: object): void;
}

/** What differs between a notebook and a saved page. */
export interface Venue {
  /** Keeps what this view stores apart from what other pages do. */
  scope: string;
  busy: string;
  gone: string;
}

export const NOTEBOOK: Venue = {
  scope: "",
  busy:
    "Waiting for Python, which is busy or out of reach. Let the running cell finish, or interrupt " +
    "it. If the kernel was restarted, run this cell again.",
  gone: "Python has stopped or was restarted, so this game is over. Run this cell again.",
};

export interface Reply<Result = unknown> {
  id?: string;
  /** Python's, in seconds. */
  clock?: number;
  late?: boolean;
  result?: Result;
  error?: string;
  /** The field at fault. */
  field?: string | null;
}

export interface Alerts {
  show(message: string): void;
  clear(): void;
  /** Says why the widget is out of reach of Python or, with no reason, that it is back. */
  cutOff(reason?: string): void;
}

/** What each widget's generated protocol has in common. */
export interface AnyProtocol {
  state: { _snapshot?: { revision: number; described?: number } };
  details: object;
  results: object;
}

export type Command<P extends AnyProtocol> = keyof P["details"] & keyof P["results"];

const STILL_MEANT_MS = 700;
const EXPIRES_MS = 1500;
const QUIET_MS = 1200;
const LONGEST_WAIT_MS = 8000;
const LOST = "Python's answer was lost on the way. Look at how things stand, and try again.";

export class Bridge<P extends AnyProtocol> {
  readonly #model: Model;
  readonly #alerts: Alerts;
  readonly #view = crypto.getRandomValues(new Uint32Array(2)).join("-");
  /** In the order sent, which is the order in which Python answers. */
  readonly #awaited = new Map<string, (reply: Reply) => void>();
  #sent = 0;
  #lastCommand: Promise<unknown> = Promise.resolve();
  /** Python's clock less ours. Until it is known, every command has expired. */
  #clockAhead = -1e9;
  #heard = 0;
  #watchdog = 0;
  #afterNews = 0;

  constructor(
    model: Model,
    alerts: Alerts,
    readonly venue: Venue,
    readonly signal: AbortSignal,
  ) {
    this.#model = model;
    this.#alerts = alerts;
    this.on("msg:custom", (reply: Reply) => this.#hear(reply));
    // ipywidgets' words for a restart or a dropped connection.
    for (const name of ["comm_live_update", "comm:close"]) this.on(name, () => this.check());
    // News that nobody here asked for may be the start of a flood, of which the server drops the end.
    this.on("change:_snapshot", () => {
      clearTimeout(this.#afterNews);
      if (!this.#awaited.size) this.#afterNews = setTimeout(() => this.check(), QUIET_MS);
    });
    signal.addEventListener("abort", () => [this.#watchdog, this.#afterNews].map(clearTimeout));
    this.check();
  }

  /** What Python last published. */
  state<Key extends keyof P["state"] & string>(key: Key): NonNullable<P["state"][Key]> {
    return this.#model.get(key);
  }

  /** Listens to the model until the view ends. */
  on<Event>(name: string, listener: (event: Event) => void): void {
    this.#model.on(name, listener as () => void);
    this.signal.addEventListener("abort", () => this.#model.off(name, listener as () => void));
  }

  /** Makes sure that Python is there, and has it send the state again if this view is behind. */
  check(details = {}): void {
    this.#send("sync", details, QUIET_MS);
  }

  checkIfQuiet(): void {
    if (!this.#awaited.size && performance.now() - this.#heard > QUIET_MS) this.check();
  }

  /**
   * Changes the game. Commands go one at a time, and one that has had to wait for long, here or in
   * the kernel's queue, is dropped. Resolves to null if nothing was done.
   */
  command<Name extends Command<P>>(
    name: Name,
    details: P["details"][Name],
    patience = EXPIRES_MS,
  ): Promise<Reply<P["results"][Name]> | null> {
    const pressed = performance.now();
    const isMeant = () => !this.signal.aborted && performance.now() - pressed < STILL_MEANT_MS;
    const send = () => {
      const expires = (pressed + EXPIRES_MS) / 1000 + this.#clockAhead;
      return this.#send(name, { ...details, expires }, patience);
    };
    const outcome = this.#lastCommand.then(async () => {
      if (!isMeant()) return null;
      this.#alerts.clear();
      let reply = await send();
      if (reply.late && isMeant()) reply = await send(); // the clocks had drifted apart
      if (reply.error && reply.error !== this.venue.gone) this.#alerts.show(reply.error);
      if (!reply.error) this.#tellMarimo();
      return reply.error ? null : (reply as Reply<P["results"][Name]>);
    });
    this.#lastCommand = outcome;
    return outcome;
  }

  /** Asks for something that leaves the game alone. */
  ask<Name extends Command<P>>(name: Name, details: P["details"][Name]) {
    return this.#send(name, details as object, LONGEST_WAIT_MS) as Promise<
      Reply<P["results"][Name]>
    >;
  }

  #send(name: PropertyKey, details: object, patience: number): Promise<Reply> {
    const id = `${this.#view}-${this.#sent++}`;
    const { revision } = this.state("_snapshot");
    return new Promise((resolve) => {
      this.#awaited.set(id, resolve);
      if (this.#awaited.size === 1 || patience < LONGEST_WAIT_MS) this.#watch(patience);
      try {
        this.#model.send({ id, name, revision, ...details });
      } catch {
        clearTimeout(this.#watchdog);
        this.#alerts.cutOff(this.venue.gone);
        for (const each of [...this.#awaited.keys()])
          this.#settle(each, { error: this.venue.gone });
      }
    });
  }

  /** While Python is silent, keeps asking: an answer to that shows the earlier ones to be lost. */
  #watch(patience: number): void {
    clearTimeout(this.#watchdog);
    if (this.signal.aborted) return;
    this.#watchdog = setTimeout(() => {
      this.#alerts.cutOff(this.venue.busy);
      this.#send("sync", {}, Math.min(patience * 1.5, LONGEST_WAIT_MS - 1));
    }, patience);
  }

  #hear(reply: Reply): void {
    if (!reply.id && reply.error) this.#alerts.show(reply.error);
    if (!reply.id || !this.#awaited.has(reply.id)) return;
    this.#heard = performance.now();
    this.#clockAhead = (reply.clock ?? 0) - this.#heard / 1000;
    this.#alerts.cutOff();
    for (const id of [...this.#awaited.keys()]) {
      this.#settle(id, id === reply.id ? reply : { error: LOST });
      if (id === reply.id) break;
    }
    if (this.#awaited.size) this.#watch(LONGEST_WAIT_MS);
    else clearTimeout(this.#watchdog);
  }

  /** marimo reruns the cells that read a widget only when the browser changes its state. */
  #tellMarimo(): void {
    if (!customElements.get("marimo-anywidget")) return;
    this.#model.set?.("_seen", this.state("_snapshot").revision);
    this.#model.save_changes?.();
  }

  #settle(id: string, reply: Reply): void {
    this.#awaited.get(id)?.(reply);
    this.#awaited.delete(id);
  }
}
