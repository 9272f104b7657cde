/** Keeps the game's keys from the notebook, where x would cut the cell and d d delete it. */

/** Returns what a key does, or nothing. It is given in lower case; the space bar is " ". */
export type KeyMap = (key: string) => (() => void) | undefined;

function isForNotebook(event: KeyboardEvent): boolean {
  const command = event.ctrlKey || event.metaKey;
  const runsCell = event.key === "Enter" && (event.shiftKey || event.altKey || command);
  return event.key === "Tab" || runsCell || (command && event.key === "s");
}

/** Takes Enter, with Shift or any other key, from the notebook, which would run the cell again. */
export function onAnyEnter(input: HTMLElement, action: () => void): void {
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) action();
  });
}

export function handleKeys(frame: HTMLElement, keyMap: KeyMap): void {
  // Space presses the button that the keyboard chose. After a click it is the game's key again.
  let cameByPointer = false;
  frame.addEventListener("pointerdown", () => {
    cameByPointer = true;
  });

  frame.addEventListener("keydown", (event) => {
    if (event.key === "Tab") cameByPointer = false;
    if (isForNotebook(event)) return;
    event.stopPropagation();
    const target = event.target as HTMLElement;
    const typing = target.matches("textarea, input:not([type=checkbox])");
    if (typing || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const pressable = target.matches("button, input, select, summary");
    if (event.key === " " && pressable && !cameByPointer) return;
    const action = keyMap(event.key.toLowerCase());
    if (!action) return;
    event.preventDefault();
    if (!event.repeat) action();
  });

  // Firefox presses a focused button when the space bar comes up, whatever happened on the way down.
  frame.addEventListener("keyup", (event) => {
    const onButton = (event.target as HTMLElement).matches("button");
    if (event.key === " " && onButton && cameByPointer && keyMap(" ")) event.preventDefault();
  });
}
