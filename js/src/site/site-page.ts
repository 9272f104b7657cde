/** One page of a site, with its widgets. It lasts the whole sitting, whether on show or not. */

import { fill } from "../dom";
import { Exhibit } from "../page/exhibit";
import type { Description } from "../page/messages";
import type { Python } from "../page/python";
import { unpackedView } from "../page/scripts";
import type { View } from "../page/stage";
import { part } from "./parts";
import { showProgress } from "./progress";
import { offerScrolling } from "./scrolling";

/** Written into the file by slotwidget/site/layout.py. */
interface Carried extends Description {
  path: string;
  isAlone: boolean;
}

const views = new Map<string, Promise<View>>();

export class SitePage {
  readonly title: string;
  readonly build: string;
  readonly links: HTMLAnchorElement[];
  hasBeenShown = false;
  readonly #exhibits: Exhibit[] = [];

  /** `element` is the whole of a document's body but for its scripts. */
  constructor(
    readonly element: HTMLElement,
    readonly python: Python,
  ) {
    this.title = element.ownerDocument.title;
    this.build = element.dataset.build ?? "";
    this.links = [...element.querySelectorAll("a")];
    offerScrolling(element);
  }

  /** To be called each time that it has been put in the document. */
  async onShown(): Promise<void> {
    this.hasBeenShown = true;
    showProgress(this.element);
    const places = [...this.element.querySelectorAll<HTMLElement>(".widget")];
    if (places.length) this.element.querySelector("main")?.prepend(this.python.banner.element);
    for (const exhibit of this.#exhibits) exhibit.open();
    await Promise.all(places.map((place) => this.#draw(place))).catch(({ message }) =>
      this.python.fail(message),
    );
  }

  async #draw(place: HTMLElement): Promise<void> {
    const script = place.querySelector("script");
    if (!script) return;
    const carried: Carried = JSON.parse(script.text);
    const view = await part(carried.kind, this.build);
    const host = carried.kind === "slot" ? await part("page", this.build) : "";
    const unpacking = views.get(carried.kind) ?? unpackedView(view);
    views.set(carried.kind, unpacking);
    const unpacked = await unpacking;
    if (!place.contains(script)) return; // it was drawn meanwhile
    const exhibit = new Exhibit(this.python, carried, unpacked, { host, view }, carried);
    fill(place, ...exhibit.elements);
    this.#exhibits.push(exhibit);
    exhibit.open();
  }
}
