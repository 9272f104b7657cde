/** Tabs and their panels. */

import { fill, h, roveFocus, setAttributes } from "../dom";

export class Tabs<Name extends string> {
  readonly list = h("div", { class: "tabs", role: "tablist" });
  readonly panels = h("div", "panels");
  readonly #tabs = new Map<Name, { tab: HTMLElement; panel: HTMLElement }>();
  selected!: Name;

  constructor(
    contents: Record<Name, HTMLElement>,
    readonly onSelect: (name: Name) => void,
  ) {
    for (const [name, content] of Object.entries(contents) as [Name, HTMLElement][]) {
      const [tabId, panelId] = [`${name}-tab`, `${name}-panel`];
      const tab = h("button", { type: "button", role: "tab", id: tabId }, name);
      const panel = h("div", { role: "tabpanel", id: panelId, "aria-labelledby": tabId }, content);
      tab.setAttribute("aria-controls", panelId);
      tab.addEventListener("click", () => this.select(name));
      this.#tabs.set(name, { tab, panel });
      this.panels.append(panel);
    }
    roveFocus(this.list, ["ArrowLeft", "ArrowRight"], (tab) => tab.click());
  }

  /** Shows just these, in this order. Returns whether the selected one is among them. */
  offer(names: Name[]): boolean {
    const tabs = names.flatMap((name) => this.#tabs.get(name)?.tab ?? []);
    const isSame = (tab: Element, at: number) => tab === this.list.children[at];
    if (tabs.length !== this.list.children.length || !tabs.every(isSame)) fill(this.list, ...tabs);
    return names.includes(this.selected);
  }

  select(chosen: Name): void {
    this.selected = chosen;
    for (const [name, { tab, panel }] of this.#tabs) {
      setAttributes(tab, { "aria-selected": name === chosen, tabindex: name === chosen ? 0 : -1 });
      panel.hidden = name !== chosen;
    }
    this.onSelect(chosen);
  }
}
