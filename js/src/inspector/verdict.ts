/** Fair or rigged, and then the truth or what to hand in. */

import { button, capitalised, fill, h, patch, setAttributes, setAvailable } from "../dom";
import { download } from "../download";
import type { Shell } from "../shell";
import type { Findings, Protocol } from "./protocol";

const RULE = "The usual rule is to say rigged if the p-value is below 0.05, and otherwise fair.";
const FINDINGS = ["fair", "rigged"] as const;

export class VerdictBox {
  readonly element = h("div", "verdict-box");
  readonly #choices: HTMLElement[];
  readonly #outcome = h("div", { class: "outcome", role: "status" });
  readonly #save = button("Save game", () => this.#saveGame());
  readonly #another: HTMLElement;
  readonly #after = h("div", "after");
  readonly #receipt = h("p", { class: "hint", role: "status" });
  #findings!: Findings;
  /** As they stood when the game was last saved. */
  #saved: Findings | undefined;

  constructor(
    readonly shell: Shell<Protocol>,
    onAnotherMachine: () => void,
  ) {
    const { bridge } = shell;
    this.#choices = FINDINGS.map((finding) =>
      button(capitalised(finding), async () => {
        if (!(await bridge.command("verdict", { finding }))) return;
        this.element.scrollIntoView({ block: "nearest" });
      }),
    );
    this.#another = button("Another machine", async () => {
      if (await bridge.command("another", {})) onAnotherMachine();
    });
    fill(this.#after, this.#save, this.#another);
    fill(
      this.element,
      h("b", "step", "3. Give your verdict"),
      h("p", {}, RULE),
      h("div", "choices", ...this.#choices),
      this.#outcome,
      this.#after,
      this.#receipt,
    );
  }

  show(findings: Findings): void {
    const { code, pulls, verdict, verdictRefusal } = findings;
    this.#findings = findings;
    this.#choices.forEach((choice, at) => {
      const isChosen = verdict?.finding === FINDINGS[at];
      setAttributes(choice, { "aria-pressed": isChosen });
      setAvailable(choice, isChosen || !verdictRefusal);
    });
    patch(
      this.#outcome,
      verdict && h("b", {}, verdict.headline),
      ...(verdict?.remarks ?? []).map((remark) => h("p", {}, remark)),
    );
    this.#outcome.classList.toggle("right", verdict?.isRight === true);
    this.#save.hidden = !code;
    this.#after.hidden = !code && !verdict;
    this.#save.classList.toggle("accent", Boolean(verdict));
    this.#another.classList.toggle("accent", Boolean(verdict) && !code);
    if (this.#saved?.code !== code) fill(this.#receipt);
    else if (this.#saved.pulls !== pulls) {
      patch(this.#receipt, "You have made more pulls, so save your game again.");
    }
  }

  async #saveGame(): Promise<void> {
    const file = (await this.shell.bridge.submit("save", {}))?.result;
    if (!file) return;
    download(file);
    this.#saved = this.#findings;
    patch(this.#receipt, `Look for ${file.name} in your downloads. It has not been sent.`);
  }
}
