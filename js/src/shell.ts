/** The frame that every game's widget sits in: a shadow root, a theme, alerts and a bridge. */

import { alertsIn } from "./alerts";
import {
  type Alerts,
  type AnyProtocol,
  Bridge,
  type Host,
  Link,
  type Model,
  NOTEBOOK,
} from "./bridge";
import { fill, h } from "./dom";
import { ignoreSecondClicks, keepFocus } from "./guards";
import { followTheme } from "./theme";

export interface Shell<P extends AnyProtocol> {
  frame: HTMLElement;
  bridge: Bridge<P>;
  alerts: Alerts;
  /** Reads a sentence out to a screen reader. */
  announce(text: string): void;
}

export interface RenderContext {
  model: Model;
  el: HTMLElement;
  /** Not called `host`, since anywidget passes one of its own. */
  shownIn?: Host;
}

/** Makes the module's default export. `draw` runs once for each view, and shares nothing. */
export function widget<P extends AnyProtocol>(
  label: string,
  css: string,
  draw: (shell: Shell<P>) => void,
) {
  function render({ model, el, shownIn = NOTEBOOK }: RenderContext): () => void {
    const view = new AbortController();
    const root = h("div", "slotwidget");
    const status = h("div", { class: "unseen", role: "status" });
    const frame = h("div", { class: "frame", role: "group", "aria-label": label, tabindex: -1 });
    const alerts = alertsIn(frame);
    const link = new Link(model, alerts, shownIn, view.signal);
    const bridge = new Bridge<P>(link);
    bridge.on("change:_snapshot", alerts.outdate);
    frame.addEventListener("pointerenter", () => link.checkIfQuiet());
    ignoreSecondClicks(frame);
    keepFocus(frame, view.signal);
    draw({ frame, bridge, alerts, announce: (text) => fill(status, text) });
    frame.append(alerts.element, status);
    root.attachShadow({ mode: "open" }).append(h("style", {}, css), frame);
    el.append(root);
    followTheme(root, frame, view.signal);
    return () => {
      view.abort();
      root.remove();
    };
  }
  return { render };
}

export function prefersStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
