/** Things that happen to every widget: double-clicks, a dropped focus and floods of news. */

const FLOOD = { calls: 8, gapMs: 200, drawEveryMs: 150 };

/** Draws at once, unless a loop in Python sends news faster than a page can draw it. */
export function floodproof(frame: HTMLElement, draw: () => void, signal: AbortSignal): () => void {
  let [inARow, lastEnded, timer] = [0, 0, 0];
  const byHand = () => {
    inARow = 0;
  };
  for (const type of ["click", "keydown"]) frame.addEventListener(type, byHand, true);
  const run = () => {
    timer = 0;
    if (!signal.aborted) draw();
    lastEnded = performance.now();
  };
  return () => {
    if (timer) return;
    inARow = performance.now() - lastEnded < FLOOD.gapMs ? inARow + 1 : 0;
    if (inARow < FLOOD.calls) run();
    else timer = setTimeout(run, FLOOD.drawEveryMs);
  };
}

/** Makes a double-click one press, except on a button that is there to be pressed repeatedly. */
export function ignoreSecondClicks(frame: HTMLElement): void {
  // Judged at the first click, which may change what the button is for.
  let repeating: Element | null = null;
  const judge = (event: MouseEvent) => {
    const pressed = (event.target as Element).closest("button");
    if (event.detail < 2) repeating = pressed?.matches(".repeats") ? pressed : null;
    else if (pressed && !(pressed === repeating && pressed.matches(".repeats"))) {
      event.stopPropagation();
    }
  };
  frame.addEventListener("click", judge, true);
}

/** Takes the focus when its control goes, or the next key would be a command to the notebook. */
export function keepFocus(frame: HTMLElement, signal: AbortSignal): void {
  let focused: Element | null = null;
  const isGone = (control: Element) =>
    !control.isConnected || control.closest("[hidden], :disabled");
  frame.addEventListener("focusin", ({ target }) => {
    focused = target as Element;
  });
  frame.addEventListener("focusout", ({ target }) => {
    // A control that is being removed is still in place during this event.
    queueMicrotask(() => {
      if (focused === target && !isGone(target as Element)) focused = null;
    });
  });
  const changes = new MutationObserver(() => {
    if (focused && isGone(focused)) frame.focus({ preventScroll: true });
  });
  changes.observe(frame, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "disabled"],
  });
  signal.addEventListener("abort", () => changes.disconnect());
}
