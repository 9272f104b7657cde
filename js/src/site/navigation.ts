/** Goes between a site's pages within one document, so that Python starts only once. */

import type { SitePage } from "./site-page";

type MakePage = (element: HTMLElement) => SitePage;

/** One spelling for each page, so that a folder and its index.html are not taken for two. */
function pathOf({ pathname }: { pathname: string }): string {
  return decoded(pathname).replace(/\/$/, "/index.html");
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text; // a % that stands for itself
  }
}

export class Navigation {
  /** By path. Nothing stands for a page that the browser must load by itself. */
  readonly #pages = new Map<string, Promise<SitePage | undefined>>();
  /** The path of the page that is on show, or on its way. */
  #path = pathOf(location);
  #clicks = 0;
  #hasJustLeft = false;

  constructor(
    public current: SitePage,
    readonly makePage: MakePage,
  ) {
    this.#pages.set(this.#path, Promise.resolve(current));
    addEventListener("click", (event) => this.#ignoreSecondClick(event), true);
    addEventListener("click", (event) => this.#onClick(event));
    addEventListener("popstate", () => this.#onBackOrForward());
  }

  /** Fetches the next lesson while this one is being read. */
  lookAhead(): void {
    const next = this.current.element.querySelector<HTMLAnchorElement>("a[rel=next]");
    if (next) this.#find(next);
  }

  /** The rest of a double-click on a link would press whatever the new page has in its place. */
  #ignoreSecondClick(event: MouseEvent): void {
    if (event.detail < 2) this.#hasJustLeft = false;
    if (!this.#hasJustLeft) return;
    event.preventDefault();
    event.stopPropagation();
  }

  async #onClick(event: MouseEvent): Promise<void> {
    const link = (event.target as Element).closest("a");
    const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (!link || !isPlain || link.target || !this.#isOurs(link)) return;
    const click = ++this.#clicks;
    const isHere = pathOf(link) === this.#path;
    if (isHere && link.href.includes("#")) return;
    event.preventDefault();
    if (isHere) return scrollTo(0, 0); // the browser would load it again, and Python too
    this.#hasJustLeft = true;
    const page = await this.#find(link);
    if (click !== this.#clicks) return;
    if (!page) return location.assign(link.href);
    history.replaceState({ leftBy: this.current.links.indexOf(link) }, "");
    history.pushState(null, "", link.href);
    this.#show(page);
    const section = document.getElementById(decoded(link.hash.slice(1)));
    if (section) section.scrollIntoView();
    else scrollTo(0, 0);
  }

  async #onBackOrForward(): Promise<void> {
    const click = ++this.#clicks;
    if (pathOf(location) === this.#path) return;
    const page = await this.#find(location);
    if (click !== this.#clicks) return;
    if (!page) return location.reload();
    // The browser finds the reader's place only on a page that is ready at once.
    const preventScroll = page.hasBeenShown;
    await this.#show(page);
    if (click === this.#clicks) page.links[history.state?.leftBy]?.focus({ preventScroll });
  }

  #isOurs(link: HTMLAnchorElement): boolean {
    const folder = new URL(".", location.href).href;
    return link.href.startsWith(folder) && link.pathname.endsWith(".html");
  }

  async #show(page: SitePage): Promise<void> {
    this.#path = pathOf(location);
    this.current.element.replaceWith(page.element);
    this.current = page;
    document.title = page.title;
    page.element.querySelector("h1")?.focus({ preventScroll: true }); // for a screen reader
    await page.onShown();
    this.lookAhead();
  }

  #find({ pathname }: { pathname: string }): Promise<SitePage | undefined> {
    const path = pathOf({ pathname });
    const finding = this.#pages.get(path) ?? this.#fetch(pathname);
    this.#pages.set(path, finding);
    return finding;
  }

  /** Gives nothing from a disk, without a network, or once the site has been published again. */
  async #fetch(pathname: string): Promise<SitePage | undefined> {
    try {
      const html = await (await fetch(pathname)).text();
      const element = new DOMParser().parseFromString(html, "text/html").getElementById("page");
      return element?.dataset.build === this.current.build ? this.makePage(element) : undefined;
    } catch {
      this.#pages.delete(pathOf({ pathname }));
    }
  }
}
