/** A worksheet: who you are, and then your questions. */

import { button, fill, h } from "../dom";
import { sprite } from "../faces";
import { handleKeys, onAnyEnter } from "../keys";
import { type Shell, widget } from "../shell";
import { drawMachine } from "../slot/view";
import { stored } from "../storage";
import css from "../styles/worksheet.css";
import { loadButton } from "./hand-in";
import { keepNumbersInView } from "./in-view";
import { Paper } from "./paper";
import type { Loaded, Protocol } from "./protocol";

const HOW = "It picks your own numbers. If this is homework, type it as your teacher asked.";

class NameForm {
  readonly element: HTMLElement;
  readonly #input = h("input", { id: "student", autocomplete: "off", spellcheck: "false" });
  /** Kept only while the tab is open, as the next person at this computer is somebody else. */
  readonly #lastStudent: string;

  constructor(
    readonly shell: Shell<Protocol>,
    onLoaded: (loaded: Loaded) => void,
  ) {
    this.#lastStudent = `slotwidget:student:${shell.bridge.host.scope}`;
    this.#input.value = stored(() => sessionStorage.getItem(this.#lastStudent)) ?? "";
    onAnyEnter(this.#input, () => this.#begin());
    const begin = button("Begin", () => this.#begin(), { look: "accent" });
    this.element = h(
      "div",
      "panels who",
      h("label", { for: "student" }, "Your student number or name"),
      h("p", "hint", HOW),
      h("div", "entry", this.#input, begin, loadButton(shell, onLoaded)),
    );
  }

  /** Asks again, with no trace of the last student. */
  async reopen(): Promise<void> {
    this.#input.value = "";
    stored(() => sessionStorage.removeItem(this.#lastStudent));
    if (await this.shell.bridge.command("begin", { student: null })) this.#input.focus();
  }

  async #begin(): Promise<void> {
    const student = this.#input.value;
    if (await this.shell.bridge.command("begin", { student })) {
      stored(() => sessionStorage.setItem(this.#lastStudent, student));
    }
  }
}

export default widget<Protocol>("Worksheet", css, (shell) => {
  const { frame, bridge } = shell;
  let paper: Paper | undefined;
  let lastPaper: Paper | undefined;
  /** A hand-in whose paper may still be on its way. */
  let loaded: Loaded | undefined;

  const who = new NameForm(shell, (handIn) => {
    loaded = handIn;
    show();
  });
  const student = h("span", "student");
  const notMe = button("Not you?", () => who.reopen());
  const title = h("b", {}, bridge.state("_sheet").title);
  const machine = h("div", { class: "machine", tabindex: -1 });
  drawMachine({ ...shell, frame: machine, bridge: bridge.part("machine") });
  fill(frame, sprite(), h("div", "header masthead", title, student, notMe), who.element);
  handleKeys(frame, () => undefined);
  keepNumbersInView(frame, bridge.signal);

  function show(): void {
    const sheet = bridge.state("_sheet");
    fill(student, sheet.student);
    who.element.hidden = Boolean(sheet.student);
    notMe.hidden = !sheet.student;
    if (paper && paper.sheet.key !== sheet.key) {
      paper.close();
      machine.remove();
      [lastPaper, paper] = [paper, undefined];
    }
    if (!paper && sheet.student) {
      paper = new Paper(shell, sheet);
      who.element.after(paper.notice, paper.element);
      if (lastPaper && lastPaper.sheet.key !== sheet.key) paper.follow(lastPaper);
    }
    paper?.place(machine, sheet.playing);
    if (paper && loaded?.key === sheet.key) {
      paper.load(loaded);
      loaded = undefined;
    }
  }
  bridge.on("change:_sheet", show);
  bridge.signal.addEventListener("abort", () => paper?.close());
  show();
});
