/** The box for a teacher's code. */

import { button, fill, h } from "../dom";
import { onAnyEnter } from "../keys";
import type { Shell } from "../shell";
import type { Findings, Protocol } from "./protocol";

export class CodeBox {
  readonly element = h("div", "code-box");
  readonly #input = h("input", {
    id: "code",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  #code: string | null = null;

  constructor({ bridge }: Shell<Protocol>, onAnotherMachine: () => void) {
    const use = async () => {
      if (await bridge.submit("code", { code: this.#input.value })) onAnotherMachine();
    };
    onAnyEnter(this.#input, use);
    const label = h("label", { for: "code" }, "Teacher's code, if you have one");
    fill(this.element, label, h("div", {}, this.#input, button("Use code", use)));
  }

  /** A code stays in the box after "Another machine", as the way back to its game. */
  show({ code }: Findings): void {
    if (code && code !== this.#code) this.#input.value = code;
    this.#code = code;
  }
}
