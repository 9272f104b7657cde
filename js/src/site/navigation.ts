/** Goes between a site's pages within one document, so that Python starts only once. */

import type { SitePage } from "./site-page";

type MakePage = (element: HTMLElement) => SitePage;

export class Navigation {
  /** By path. Nothing stands for a page that the browser must load by itself. */
  readonly #pages = new Map<string, Promise<SitePage | undefined>>();
  /** The path of the page that is on show, or on its way. */
  #path = location.pathname;
  #clicks = 0;

  constructor(
    public current: SitePage,
    readonly makePage: MakePage,
  ) {
    this.#pages.set(this.#path, Promise.resolve(current));
    addEventListener("click", (event) => this.#onClick(event));
    addEventListener("popstate", () => this.#onBackOrForward());
  }

  /** Fetches the next lesson while this one is being read. */
  lookAhead(): void {
    const next = this.current.element.querySelector<HTMLAnchorElement>("a[rel=next]");
    if (next) this.#find(next.pathname);
  }

  async #onClick(event: MouseEvent): Promise<void> {
    const link = (event.target as Element).closest("a");
    const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (!link || !isPlain || link.target || !this.#isAnotherOfOurs(link)) return;
    event.preventDefault();
    const click = ++this.#clicks;
    const page = await this.#find(link.pathname);
    if (click !== this.#clicks) return;
    if (!page) return location.assign(link.href);
    history.pushState(null, "", link.href);
    this.#show(page);
    const section = document.getElementById(decodeURIComponent(link.hash.slice(1)));
    if (section) section.scrollIntoView();
    else scrollTo(0, 0);
  }

  async #onBackOrForward(): Promise<void> {
    const click = ++this.#clicks;
    if (location.pathname === this.#path) return;
    const page = await this.#find(location.pathname);
    if (click !== this.#clicks) return;
    if (page) this.#show(page);
    else location.reload();
  }

  #isAnotherOfOurs(link: HTMLAnchorElement): boolean {
    const folder = new URL(".", location.href).href;
    return (
      link.href.startsWith(folder) &&
      link.pathname.endsWith(".html") &&
      link.pathname !== location.pathname
    );
  }

  #show(page: SitePage): void {
    this.#path = location.pathname;
    this.current.element.replaceWith(page.element);
    this.current = page;
    document.title = page.title;
    page.element.querySelector("h1")?.focus({ preventScroll: true }); // for a screen reader
    page.onShown().then(() => this.lookAhead());
  }

  #find(path: string): Promise<SitePage | undefined> {
    const finding = this.#pages.get(path) ?? this.#fetch(path);
    this.#pages.set(path, finding);
    return finding;
  }

  /** Gives nothing from a disk, without a network, or once the site has been published again. */
  async #fetch(path: string): Promise<SitePage | undefined> {
    try {
      const html = await (await fetch(path)).text();
      const element = new DOMParser().parseFromString(html, "text/html").getElementById("page");
      return element?.dataset.build === this.current.build ? this.makePage(element) : undefined;
    } catch {
      this.#pages.delete(path);
    }
  }
}
