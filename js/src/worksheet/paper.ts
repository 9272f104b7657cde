/** One student's questions, and Hand in. */

import { button, fill, h, patch } from "../dom";
import { download } from "../download";
import { givenTables, Task } from "../exercise/task";
import { facesFor } from "../faces";
import type { Shell } from "../shell";
import { Drafts } from "./drafts";
import type { Protocol, Question, Sheet } from "./protocol";

const HOW_EXACT =
  "Give a fraction, a sum such as 1 - 5/6, or three significant figures. A whole number must be exact.";
const NOT_KEPT = "This browser will not keep your answers. Hand in before you leave the page.";

export class Paper {
  readonly element = h("div", "panels paper");
  readonly #receipt = h("p", { class: "verdict", role: "status" });
  readonly #drafts: Drafts;
  readonly #tasks: Task[];

  constructor(
    readonly shell: Shell<Protocol>,
    readonly sheet: Sheet,
  ) {
    const whose = [shell.bridge.host.scope, sheet.title, sheet.key];
    this.#drafts = new Drafts(whose, (at, { typed }) => {
      const task = this.#tasks[at];
      if (task && task.input.value !== typed) task.retype(typed);
    });
    this.#tasks = sheet.questions.map((question, at) => this.#task(question, at));
    const questions = this.#tasks.map((task, at) => {
      const [title, points] = [`Question ${at + 1}`, sheet.questions[at]?.points];
      const heading = h("div", "heading", h("b", {}, title), h("span", "hint", points));
      return h("div", { role: "group", "aria-label": title }, heading, task.element);
    });
    const handIn = button("Hand in", () => this.#handIn(), { look: "accent" });
    const how = h("span", "hint", "Saves your answers as a file, to send to your teacher.");
    fill(
      this.element,
      h("div", "givens", ...givenTables(sheet.givens)),
      h("p", "note", HOW_EXACT),
      ...questions,
      h("div", "hand-in", handIn, how, this.#receipt),
    );
  }

  close(): void {
    this.#drafts.close();
    this.element.remove();
  }

  #task({ text, isYesOrNo, hint }: Question, at: number): Task {
    const { bridge, alerts } = this.shell;
    const keep = (checked: boolean) =>
      this.#drafts.write(at, { typed: task.input.value, checked }) || this.#say(NOT_KEPT);
    let hasTried = false;
    async function check(typed: string): Promise<void> {
      const { result, error } = await bridge.ask("check", { at, typed });
      if (error) alerts.show(error);
      if (!result || typed !== task.input.value) return;
      hasTried ||= result.tried;
      task.mark(result, hasTried);
      keep(true);
    }
    const solution = async (width: number) => (await bridge.ask("solution", { at, width })).result;
    const face = facesFor(bridge.state("_description").symbols);
    const task: Task = new Task(face, this.sheet.feedback ? { check, solution } : undefined);
    task.pose(text, isYesOrNo, hint);
    task.input.addEventListener("input", () => {
      if (this.#receipt.firstChild) this.#say("You have changed an answer, so hand in again.");
      keep(false);
    });
    const { typed, checked } = this.#drafts.read(at);
    task.retype(typed);
    if (checked && this.sheet.feedback) check(typed);
    return task;
  }

  async #handIn(): Promise<void> {
    const typed = this.#tasks.map((task) => task.input.value);
    const reply = await this.shell.bridge.command("hand_in", { key: this.sheet.key, typed });
    if (!reply?.result) return;
    const { name, gaps } = reply.result;
    download(reply.result);
    const next = "Upload that file where your teacher asked.";
    this.#say(`${gaps} Saved ${name} to your downloads. ${next}`.trim(), !gaps);
  }

  #say(message: string, isWell = false): void {
    this.#receipt.classList.toggle("right", isWell);
    patch(this.#receipt, message);
  }
}
