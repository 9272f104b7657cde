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
export interface Host {
  /** The page's path, or nothing in a notebook. */
  scope: string;
  busy: string;
  gone: string;
  /** While this is true, Python's silence is no cause for alarm. */
  isLoading?(): boolean;
}

export const NOTEBOOK: Host = {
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

export type Command<P extends AnyProtocol> = keyof P["details"] & keyof P["results"] & string;

const STILL_MEANT_MS = 700;
const EXPIRES_MS = 1500;
const QUIET_MS = 1200;
const LONGEST_WAIT_MS = 8000;
const LOST = "Python's answer was lost on the way. Look at how things stand, and try again.";

/** A view's line to one screen, or to one part of a screen. */
export class Bridge<P extends AnyProtocol> {
  readonly host: Host;
  readonly signal: AbortSignal;
  readonly #link: Link;
  /** What leads each command to its part, such as "machine/". */
  readonly #path: string;

  constructor(link: Link, path = "") {
    this.host = link.host;
    this.signal = link.signal;
    this.#link = link;
    this.#path = path;
  }

  part<Inner extends AnyProtocol>(name: string): Bridge<Inner> {
    return new Bridge<Inner>(this.#link, `${this.#path}${name}/`);
  }

  /** What Python last published. */
  state<Key extends keyof P["state"] & string>(key: Key): NonNullable<P["state"][Key]> {
    return this.#link.state(key);
  }

  /** Listens to the model until the view ends. */
  on<Event>(name: string, listener: (event: Event) => void): void {
    this.#link.on(name, listener);
  }

  /** Has Python send the whole state again. */
  resync(): void {
    this.#link.check({ revision: null });
  }

  /** Changes the game. Resolves to null if nothing was done. */
  command<Name extends Command<P>>(name: Name, details: P["details"][Name], patience?: number) {
    const reply = this.#link.command(this.#path + name, details as object, patience);
    return reply as Promise<Reply<P["results"][Name]> | null>;
  }

  /** Like `command`, for a student's work, which is still meant however long Python is busy. */
  submit<Name extends Command<P>>(name: Name, details: P["details"][Name]) {
    const reply = this.#link.submit(this.#path + name, details as object);
    return reply as Promise<Reply<P["results"][Name]> | null>;
  }

  /** Asks for something that leaves the game alone. */
  ask<Name extends Command<P>>(name: Name, details: P["details"][Name]) {
    const reply = this.#link.ask(this.#path + name, details as object);
    return reply as Promise<Reply<P["results"][Name]>>;
  }
}

/** Sends one view's commands, matches the replies to them, and notices when Python is silent. */
export class Link {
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
    readonly host: Host,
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

  state(key: string) {
    return this.#model.get(key);
  }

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

  /** Commands go one at a time. One that has waited long, here or in the kernel, is dropped. */
  command(name: string, details: object, patience = EXPIRES_MS): Promise<Reply | null> {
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
      return this.#conclude(reply);
    });
    this.#lastCommand = outcome;
    return outcome;
  }

  async submit(name: string, details: object): Promise<Reply | null> {
    this.#alerts.clear();
    return this.#conclude(await this.#send(name, details, EXPIRES_MS));
  }

  ask(name: string, details: object): Promise<Reply> {
    return this.#send(name, details, LONGEST_WAIT_MS);
  }

  /** The reply to a command that was done. Of one that was not, it shows why. */
  #conclude(reply: Reply): Reply | null {
    if (reply.error && reply.error !== this.host.gone) this.#alerts.show(reply.error);
    if (reply.error) return null;
    this.#tellMarimo();
    return reply;
  }

  #send(name: string, details: object, patience: number): Promise<Reply> {
    const id = `${this.#view}-${this.#sent++}`;
    const { revision } = this.state("_snapshot");
    return new Promise((resolve) => {
      this.#awaited.set(id, resolve);
      if (this.#awaited.size === 1 || patience < LONGEST_WAIT_MS) this.#watch(patience);
      try {
        this.#model.send({ id, name, revision, ...details });
      } catch {
        clearTimeout(this.#watchdog);
        this.#alerts.cutOff(this.host.gone);
        for (const each of [...this.#awaited.keys()]) this.#settle(each, { error: this.host.gone });
      }
    });
  }

  /** While Python is silent, keeps asking: an answer to that shows the earlier ones to be lost. */
  #watch(patience: number): void {
    clearTimeout(this.#watchdog);
    if (this.signal.aborted) return;
    const wasLoading = this.host.isLoading?.();
    this.#watchdog = setTimeout(() => {
      if (wasLoading || this.host.isLoading?.()) return this.#watch(patience);
      this.#alerts.cutOff(this.host.busy);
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
