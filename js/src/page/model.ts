/** As much of anywidget's model as a view uses, with a worker in place of a kernel. */

import type { Model } from "../bridge";
import type { State } from "./messages";

type Listener = (event?: unknown) => void;

export class PageModel implements Model {
  readonly #listeners = new Map<string, Set<Listener>>();

  constructor(
    readonly state: State,
    readonly send: (command: unknown) => void,
  ) {}

  // biome-ignore lint/suspicious/noExplicitAny: the protocol's types are laid over it by the bridge
  get(key: string): any {
    return this.state[key];
  }

  on(name: string, listener: Listener): void {
    this.#listeners.set(name, (this.#listeners.get(name) ?? new Set()).add(listener));
  }

  off(name: string, listener: Listener): void {
    this.#listeners.get(name)?.delete(listener);
  }

  update(state: State): void {
    Object.assign(this.state, state);
    for (const key of Object.keys(state)) this.emit(`change:${key}`);
  }

  emit(name: string, event?: unknown): void {
    for (const listener of [...(this.#listeners.get(name) ?? [])]) listener(event);
  }
}
