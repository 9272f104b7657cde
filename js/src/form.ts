/** Labelled fields, each with room for a hint and for its own error. */

import { fill, h, setAttributes } from "./dom";

export class Field {
  readonly element: HTMLElement;
  readonly input: HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;
  readonly label: HTMLElement;
  readonly hint: HTMLElement;
  readonly #error: HTMLElement;

  constructor(
    id: string,
    label: string,
    hint: string,
    tag: "input" | "textarea" | "select" = "input",
  ) {
    this.input = h(tag, {
      id,
      autocomplete: "off",
      spellcheck: "false",
      "aria-describedby": `${id}-error ${id}-hint`,
    });
    this.label = h("label", { for: id }, label);
    this.hint = h("p", { class: "hint", id: `${id}-hint` }, hint);
    this.#error = h("p", { class: "error", id: `${id}-error` });
    const entry = h("div", "entry", this.input);
    this.element = h("div", "field", this.label, entry, this.#error, this.hint);
    this.input.addEventListener("input", () => this.showError());
  }

  set placeholder(text: string) {
    this.input.setAttribute("placeholder", text);
  }

  /** Puts more controls beside the input. */
  beside(...controls: HTMLElement[]): void {
    this.input.after(...controls);
  }

  showError(message?: string): void {
    fill(this.#error, message);
    setAttributes(this.input, { "aria-invalid": Boolean(message) });
  }

  write(text: string | undefined): void {
    if (text === undefined) return;
    this.input.value = text;
    this.showError();
  }

  /** Sets the text as if it had been typed. */
  type(text: string): void {
    this.input.value = text;
    this.input.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

/** A checkbox that, like an empty field, follows its default until it is set against it. */
export class Switch {
  readonly element: HTMLElement;
  readonly input: HTMLInputElement;
  #value: boolean | null = null;
  #default = false;

  constructor(label: string, hint: string) {
    const { element, input } = checkbox(label, hint);
    this.element = element;
    this.input = input;
    input.addEventListener("input", () => {
      this.#value = input.checked === this.#default ? null : input.checked;
    });
  }

  /** Null while it follows its default. */
  get value(): boolean | null {
    return this.#value;
  }

  set placeholder(isOn: boolean) {
    this.#default = isOn;
    this.write(this.#value);
  }

  write(value: boolean | null | undefined): void {
    if (value === undefined) return;
    this.#value = value;
    this.input.checked = value ?? this.#default;
  }
}

/** The text in each of some fields. */
export function typedIn<Name extends string>(fields: Record<Name, Field>): Record<Name, string> {
  const texts = Object.entries<Field>(fields).map(([name, { input }]) => [name, input.value]);
  return Object.fromEntries(texts);
}

export function checkbox(
  label: string,
  hint = "",
): { element: HTMLElement; input: HTMLInputElement } {
  const input = h("input", { type: "checkbox" });
  const text = h("span", {}, label, hint && h("span", "hint", ` ${hint}`));
  return { element: h("label", "check", input, text), input };
}
