/** Refusals, shown by the control that earned them, and the banner of a widget that is cut off. */

import type { Alerts } from "./bridge";
import { button, fill, h, setAttributes } from "./dom";

const GAP = 8;
const SAME_MOMENT_MS = 100;

export function alertsIn(frame: HTMLElement): Alerts & { element: HTMLElement; outdate(): void } {
  const element = h("div", { class: "alert", role: "alert" });
  let control: Element | null = null;
  let cutOff: string | undefined;
  let shownAt = 0;
  for (const type of ["pointerdown", "keydown"]) {
    frame.addEventListener(
      type,
      ({ target }) => {
        const pressed = (target as Element).closest("button, input, select, textarea, .pit");
        if (!element.contains(pressed)) control = pressed;
      },
      true,
    );
  }

  function place(): void {
    const [around, own] = [frame, element].map((each) => each.getBoundingClientRect());
    if (!around || !own) return;
    const near = control?.getClientRects()[0];
    const below = near ? near.bottom + GAP : Math.max(around.top, 0) + 66;
    const fits = below + own.height < Math.min(around.bottom, innerHeight);
    const top = near && !fits ? near.top - own.height - GAP : below;
    const middle = near ? near.left + near.width / 2 - around.left : around.width / 2;
    const left = Math.max(GAP, Math.min(middle - own.width / 2, around.width - own.width - GAP));
    const zoom = around.width / frame.offsetWidth || 1; // as on a site, for a projector
    element.style.translate = `${left / zoom}px ${Math.max(top - around.top, GAP) / zoom}px`;
  }

  function show(message?: string): void {
    if (!message) {
      fill(element);
      return;
    }
    const dismiss = button("×", () => fill(element), { look: "quiet" });
    setAttributes(dismiss, { "aria-label": "Dismiss" });
    fill(element, h("p", {}, message), !cutOff && dismiss);
    shownAt = performance.now();
    place();
  }

  // A widget is first drawn off the page, where nothing has a place yet.
  new ResizeObserver(() => element.firstChild && place()).observe(frame);
  return {
    element,
    show,
    clear: () => show(cutOff),
    // A refusal and the news that goes with it can arrive in either order.
    outdate: () => performance.now() - shownAt > SAME_MOMENT_MS && show(cutOff),
    cutOff(reason) {
      if (reason === cutOff) return;
      cutOff = reason;
      frame.classList.toggle("cut-off", reason !== undefined);
      show(reason);
    },
  };
}
