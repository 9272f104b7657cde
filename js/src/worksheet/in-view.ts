/** Keeping a machine's numbers in view, beside the part that is being answered. */

const GAP = 8;

/** On a page, `position: sticky` does this. A notebook's output clips, which stops that working. */
export function keepNumbersInView(frame: HTMLElement, signal: AbortSignal): void {
  function follow({ target }: Event): void {
    const { host } = frame.getRootNode() as ShadowRoot;
    if (!(target instanceof Element && target.contains(host))) return;
    const top = target.getBoundingClientRect().top + GAP;
    for (const numbers of frame.querySelectorAll<HTMLElement>(".numbers")) {
      numbers.style.removeProperty("--shift");
      const own = numbers.getBoundingClientRect();
      const room = (numbers.parentElement?.getBoundingClientRect().bottom ?? 0) - own.bottom;
      numbers.style.setProperty("--shift", `${Math.max(Math.min(top - own.top, room), 0)}px`);
    }
  }
  // Scrolling does not bubble, but it can be captured.
  document.addEventListener("scroll", follow, { capture: true, passive: true, signal });
}
