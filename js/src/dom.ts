/** Builds elements. Strings always become text nodes, so a user's name is never markup. */

export type Child = Node | string | null | undefined | false;
type Attributes = Record<string, string | number | boolean | null | undefined>;

export function setAttributes(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) {
    const absent = value == null || (value === false && !name.startsWith("aria-"));
    if (absent) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
}

function nodes(children: Child[]): Node[] {
  return children.flatMap((child) =>
    !child ? [] : typeof child === "string" ? new Text(child) : child,
  );
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...nodes(children));
}

/** Like `fill`, but edits what is there, which saves layout. Only for content with no listeners. */
export function patch(element: Element, ...children: Child[]): void {
  const wanted = nodes(children);
  while (element.childNodes.length > wanted.length) element.lastChild?.remove();
  wanted.forEach((node, at) => {
    const old = element.childNodes[at];
    if (!old) element.append(node);
    else if (old.isEqualNode(node)) return;
    else if (old instanceof Element && node instanceof Element && old.tagName === node.tagName) {
      for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()])) {
        const value = node.getAttribute(name);
        if (value !== old.getAttribute(name)) setAttributes(old, { [name]: value });
      }
      patch(old, ...node.childNodes);
    } else old.replaceWith(node);
  });
}

function made<E extends Element>(
  element: E,
  attributes: Attributes | string,
  children: Child[],
): E {
  setAttributes(
    element,
    typeof attributes === "string" ? { class: attributes || null } : attributes,
  );
  fill(element, ...children);
  return element;
}

/** An HTML element. A string in place of the attributes is its class. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  return made(document.createElement(tag), attributes, children);
}

export function svg<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes | string = {},
  ...children: Child[]
): SVGElementTagNameMap[Tag] {
  return made(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Markdown that Python has turned into HTML, with any HTML in it escaped. */
export function prose(html: string, look = ""): HTMLElement {
  const element = h("div", `prose ${look}`);
  element.innerHTML = html;
  // Following a link in place would leave the notebook.
  for (const link of element.querySelectorAll("a")) {
    setAttributes(link, { target: "_blank", rel: "noopener noreferrer" });
  }
  return element;
}

/** A button whose accessible name is its label alone, with its key shown beside it. */
export function button(
  label: string,
  onPress: () => void,
  { look = "", key }: { look?: string; key?: string } = {},
): HTMLButtonElement {
  const element = h(
    "button",
    { type: "button", class: `button ${look}`, "aria-keyshortcuts": key },
    label,
    key && h("kbd", { "aria-hidden": true }, key),
  );
  element.addEventListener("click", onPress);
  return element;
}

/** A table from its header and then its rows, each of which is named by its first cell. */
export function table([header = [], ...rows]: string[][]): HTMLElement {
  const head = h("tr", {}, ...header.map((text) => h(text ? "th" : "td", {}, text)));
  const body = rows.map(([name, ...cells]) =>
    h("tr", {}, h("th", { scope: "row" }, name), ...cells.map((text) => h("td", {}, text))),
  );
  return h("table", "sheet", h("thead", {}, head), h("tbody", {}, ...body));
}

/** Greys a control out. `disabled` would throw the keyboard focus out of the widget. */
export function setAvailable(element: Element, available: boolean): void {
  element.setAttribute("aria-disabled", String(!available));
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

export function onKey(element: HTMLElement, key: string, action: () => void): void {
  element.addEventListener("keydown", (event) => {
    if (event.key !== key || event.shiftKey || event.ctrlKey || event.metaKey) return;
    if (event.isComposing) return;
    event.preventDefault();
    if (!(event.repeat && key === "Enter")) action();
  });
}

/** Lets the arrow keys, Home and End move the focus among some items. */
export function roveFocus(
  container: HTMLElement,
  [back, forward]: [string, string],
  onMove: (item: HTMLElement) => void = () => {},
): void {
  container.addEventListener("keydown", (event) => {
    const items = [...container.children] as HTMLElement[];
    const at = items.indexOf(event.target as HTMLElement);
    const to = { [back]: at - 1, [forward]: (at + 1) % items.length, Home: 0, End: -1 }[event.key];
    const item = to === undefined ? undefined : items.at(to);
    if (!item) return;
    event.preventDefault();
    item.focus();
    onMove(item);
  });
}
