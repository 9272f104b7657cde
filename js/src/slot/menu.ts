/** The machine menu, whose button is also the title. */

import { fill, h, onKey, patch, roveFocus, setAttributes } from "../dom";
import type { Description, MenuEntry, Snapshot } from "./protocol";

export class MachineMenu {
  readonly element = h("div", "machine-menu");
  readonly #title = h("button", { type: "button", class: "title", "aria-haspopup": "menu" });
  readonly #list = h("div", { class: "popover", role: "menu", "aria-label": "Machines" });

  readonly #back = h("button", { type: "button", role: "menuitem", tabindex: -1 });

  constructor(
    readonly onChoose: (key: string) => void,
    onBack: () => void,
  ) {
    this.#back.addEventListener("click", () => [this.#close(), onBack()]);
    this.#title.addEventListener("click", () => this.#setOpen(Boolean(this.#list.hidden)));
    onKey(this.#title, "ArrowDown", () => this.#setOpen(true));
    onKey(this.#list, "Escape", () => this.#close());
    roveFocus(this.#list, ["ArrowUp", "ArrowDown"]);
    // Safari does not focus a clicked button, so the menu would close before the click landed.
    this.element.addEventListener("mousedown", (event) => {
      if (!this.#list.hidden) event.preventDefault();
    });
    this.element.addEventListener("focusout", ({ relatedTarget }) => {
      if (!this.element.contains(relatedTarget as Node)) this.#setOpen(false);
    });
    this.#setOpen(false);
    fill(this.element, this.#title, this.#list);
  }

  get isOpen(): boolean {
    return !this.#list.hidden;
  }

  build({ name, menu }: Description): void {
    if (!this.#list.hidden) this.#close();
    fill(this.#title, h("span", {}, name));
    setAttributes(this.#title, { "aria-label": `Machine: ${name}` });
    fill(this.#list, ...menu.map((entry) => this.#item(entry)));
  }

  show({ wayBack }: Snapshot): void {
    patch(this.#back, h("b", {}, "Back to your last game"), h("span", "hint", wayBack));
    if (!wayBack) this.#back.remove();
    else if (!this.#back.parentNode) this.#list.append(this.#back);
    this.#title.classList.toggle("plain", !this.#list.firstChild);
  }

  #item({ key, name, blurb, rtp, current }: MenuEntry): HTMLElement {
    const item = h(
      "button",
      { type: "button", role: "menuitemradio", "aria-checked": current, tabindex: -1 },
      h("b", {}, name),
      h("span", {}, rtp && `returns ${rtp}`),
      h("span", "hint", blurb),
    );
    item.addEventListener("click", () => {
      this.#close();
      if (!current) this.onChoose(key);
    });
    return item;
  }

  #close(): void {
    this.#title.focus();
    this.#setOpen(false);
  }

  #setOpen(open: boolean): void {
    this.#list.hidden = !(open && this.#list.firstChild);
    setAttributes(this.#title, { "aria-expanded": open });
    const item = this.#list.querySelector("[aria-checked=true]") ?? this.#list.firstChild;
    if (open) (item as HTMLElement | null)?.focus();
  }
}
