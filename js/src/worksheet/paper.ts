/** One student's questions, and Hand in. */

import { button, type Child, fill, h, prose, table } from "../dom";
import { Task } from "../exercise/task";
import { facesFor } from "../faces";
import type { Shell } from "../shell";
import { type Box, type Draft, Drafts, type Kept, nameOf } from "./drafts";
import { loadButton, Receipt } from "./hand-in";
import type { Loaded, Protocol, Sheet } from "./protocol";
import { partView, QuestionView } from "./question";

const HOW_EXACT =
  "Give a fraction, a sum such as 1 - 5/6, or three significant figures. A whole number must be exact.";
const HOW_TO_HAND_IN =
  "Hand in makes a file of your answers, to send to your teacher. A browser may forget what you " +
  "type, so press it whenever you stop: you can load that file to carry on, on any device.";
const NOT_KEPT = "This browser will not keep your answers. Hand in before you leave the page.";
const BY_PLACE =
  "An earlier version of this worksheet kept your answers. Check that each is beside its question.";

export class Paper {
  readonly element = h("div", "panels paper");
  /** News of the whole paper, which goes above it. */
  readonly notice = h("div", { class: "verdict notice", role: "status" });
  readonly #receipt = new Receipt();
  readonly #strays = h("details", { class: "strays", hidden: true });
  readonly #drafts: Drafts;
  readonly #boxes: Box[];
  readonly #questions: QuestionView[];
  /** By the box's name, in the paper's order. */
  readonly #tasks = new Map<string, Task>();
  readonly #restored: Promise<void>;

  constructor(
    readonly shell: Shell<Protocol>,
    readonly sheet: Sheet,
  ) {
    this.#drafts = new Drafts(sheet, (name, { typed, caution }) => {
      const task = this.#tasks.get(name);
      if (!task || task.input.value === typed) return;
      task.retype(typed, caution);
      this.#receipt.outdate();
    });
    this.#boxes = sheet.questions.flatMap((question) =>
      question.parts.map((part) => ({ question, part })),
    );
    this.#questions = sheet.questions.map((question, place) => {
      const boxes = this.#boxes.filter((box) => box.question === question);
      const parts = boxes.map((box) => partView(box.part, this.#task(box).element));
      return new QuestionView(question, parts, (isWanted) =>
        shell.bridge.command("play", { question: isWanted ? place : null }),
      );
    });
    const handIn = button("Hand in", () => this.#handIn(), { look: "accent" });
    const load = loadButton(shell, (loaded) => this.load(loaded));
    fill(
      this.element,
      sheet.introHtml ? prose(sheet.introHtml, "intro") : h("p", "hint intro", HOW_EXACT),
      this.#strays,
      ...this.#questions.map((view) => view.element),
      h("div", "hand-in", handIn, load, h("p", "hint", HOW_TO_HAND_IN), this.#receipt.element),
    );
    this.#restored = this.#restore();
  }

  get typed(): string[] {
    return [...this.#tasks.values()].map((task) => task.input.value);
  }

  /** Puts the machine with the question that is being played, or else takes it off the page. */
  place(machine: HTMLElement, playing: number | null): void {
    this.#questions.forEach((view, place) => {
      view.showPlaying(place === playing);
    });
    const bay = playing === null ? undefined : this.#questions[playing]?.bay;
    if (!bay) machine.remove();
    else if (!this.sheet.questions[0]?.title)
      this.element.after(machine); // below Hand in
    else if (machine.parentElement !== bay) bay.append(machine);
  }

  /** Explains why the answers that were just on show, under another name, have gone. */
  follow(last: Paper): void {
    const [answers, before, now] = [last.typed, last.sheet.student, this.sheet.student];
    const hasAnswers = answers.some(Boolean);
    const kept = hasAnswers && ` The answers typed for ${before} are still kept under that name.`;
    if (this.sheet.varies) {
      const again = hasAnswers && " They were for other numbers, so work them out again here.";
      this.#tell(`This is the paper of ${now}, which has its own numbers.`, kept, again);
    } else if (hasAnswers) {
      const copy = button("They are mine: copy them here", () =>
        this.#fillIn(answers, `Copied the answers typed for ${before}.`),
      );
      this.#tell(`This is the paper of ${now}.`, kept, " ", copy);
    }
  }

  load({ typed, message }: Loaded): Promise<void> {
    return this.#fillIn(typed, message);
  }

  close(): void {
    this.#drafts.close();
    this.element.remove();
    this.notice.remove();
  }

  #task(box: Box): Task {
    const { bridge, alerts } = this.shell;
    const [{ question, part }, at] = [box, this.#boxes.indexOf(box)];
    let hasTried = false;
    const check = async (typed: string) => {
      const { result, error } = await bridge.ask("check", { at, typed });
      if (error) alerts.show(error);
      if (!result || typed !== task.input.value) return;
      hasTried ||= result.tried;
      task.mark(result, hasTried);
      this.#keep(box, { typed, checked: true });
    };
    const solution = async (width: number) => (await bridge.ask("solution", { at, width })).result;
    const read = async (typed: string) => (await bridge.ask("reading", { at, typed })).result;
    const hint = async () => {
      if (part.hintHtml) return prose(part.hintHtml);
      const { result, error } = await bridge.ask("hint", { at });
      if (error) alerts.show(error);
      return result;
    };
    const marker = this.sheet.feedback ? { check, solution } : undefined;
    const task: Task = new Task(facesFor(question.symbols), read, marker);
    task.pose({ ...part, rich: prose(part.html), hint });
    this.#tasks.set(nameOf(box), task);
    task.input.addEventListener("input", () => {
      this.#receipt.outdate();
      this.#keep(box, { typed: task.input.value, checked: false });
    });
    return task;
  }

  async #keep(box: Box, draft: Draft): Promise<void> {
    const isKept = await this.#drafts.write(box, draft);
    if (!isKept) this.#tasks.get(nameOf(box))?.caution(NOT_KEPT);
  }

  async #restore(): Promise<void> {
    const { drafts, strays, wereByPlace } = await this.#drafts.read(this.shell.bridge.host.scope);
    if (this.shell.bridge.signal.aborted) return;
    for (const [name, { typed, checked, caution }] of drafts) {
      const task = this.#tasks.get(name);
      if (!task || !typed) continue;
      if (task.input.value && task.input.value !== typed) continue; // the student was quicker
      task.retype(typed, caution);
      if (checked) task.marker?.check(typed);
    }
    if (wereByPlace) this.#tell(BY_PLACE);
    if (strays.length) this.#showStrays(strays);
  }

  #showStrays(strays: Kept[]): void {
    const rows = strays.map(({ text, typed }) => [text, typed]);
    this.#strays.hidden = false;
    fill(
      this.#strays,
      h("summary", {}, "Your answers to questions that have changed or gone"),
      table([["Question", "You typed"], ...rows]),
    );
  }

  /** A blank leaves its box alone, and an answer that is replaced is shown beside the new one. */
  async #fillIn(answers: string[], message: string): Promise<void> {
    await this.#restored;
    this.#boxes.forEach((box, at) => {
      const [task, typed] = [this.#tasks.get(nameOf(box)), answers[at]];
      if (!task || !typed || typed === task.input.value) return;
      const caution = task.input.value && `This replaced your answer ${task.input.value}`;
      task.retype(typed, caution);
      this.#receipt.outdate();
      this.#keep(box, { typed, checked: false, caution });
    });
    this.#tell(message);
    this.notice.scrollIntoView({ block: "nearest" });
  }

  async #handIn(): Promise<void> {
    await this.#restored;
    const details = { key: this.sheet.key, typed: this.typed };
    const reply = await this.shell.bridge.submit("hand_in", details);
    if (!reply?.result) return;
    this.#receipt.give(reply.result);
    if (this.typed.some((typed, at) => typed !== details.typed[at])) this.#receipt.outdate();
  }

  #tell(...news: Child[]): void {
    fill(this.notice, ...news);
  }
}
