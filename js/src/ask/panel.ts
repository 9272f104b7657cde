/** A question's box, with its answer, working, picture and tally. Its owner lays the parts out. */

import type { Bridge } from "../bridge";
import { button, capitalised, fill, h, patch, setAttributes, table } from "../dom";
import { facesFor } from "../faces";
import { Field } from "../form";
import { onAnyEnter } from "../keys";
import { narrowingOf, pictureOf } from "../picture";
import type { Answer, Fault, Prompts, Protocol } from "./protocol";
import { TallyBox } from "./tally";

const RESIZED_BY = 40;

/** What is asked about. A new object stands for a new experiment. */
export interface Subject {
  symbols: string[];
}

export interface Owner {
  /** Is marked busy while Python works out an answer. */
  element: HTMLElement;
  /** Is marked while the answer on show is not to what is in the box. */
  results: HTMLElement;
  onPrompts?(prompts: Prompts): void;
  /** Runs before the student's question is asked, and resolves to whether it should be. */
  prepare?(): Promise<boolean>;
}

/** The text around a fault, with the place marked. */
export function markedPlace(fault?: Fault): (string | HTMLElement)[] {
  const [before = "", at = "", after = ""] = fault?.around ?? [];
  return before || at || after ? [before, h("mark", {}, at || " "), after] : [];
}

export class AskPanel {
  readonly field = new Field("question", "Question", "");
  readonly offers = h("div", { class: "offers", role: "group", "aria-label": "Examples" });
  readonly answer = h("div", { class: "answer", role: "status" });
  readonly figure = h("div", "stack figure");
  readonly working = h("div", "steps");
  readonly tally: TallyBox;
  readonly #place = h("p", "place");
  readonly #narrowing = h("div", "narrowing");
  readonly #kinds = h("div", { class: "kinds", role: "group", "aria-label": "Picture" });
  readonly #kindButtons = new Map<string, HTMLElement>();
  readonly #picture = h("div");
  readonly #chances = h("div");
  readonly #panel: Bridge<Protocol>;
  readonly #owner: Owner;
  #subject!: Subject;
  #prompted?: Subject;
  #answered?: Subject;
  /** Python's question, the one whose answer is on show, and how that was drawn. */
  #question = "";
  #shown = { question: "", kind: null as string | null, width: 0 };
  /** Whether the subject or Python's question has changed since then. */
  #isStale = true;
  /** Whether the box holds the student's own text, which has no answer yet. */
  #isEditing = false;
  #asked = 0;
  #pending = 0;

  constructor(panel: Bridge<Protocol>, owner: Owner) {
    this.#panel = panel;
    this.#owner = owner;
    this.tally = new TallyBox(panel);
    onAnyEnter(this.field.input, () => this.submit());
    const equals = button("=", () => this.submit(), { look: "accent" });
    setAttributes(equals, { "aria-label": "Answer" });
    this.field.beside(equals);
    setAttributes(this.field.input, { autocapitalize: "off", enterkeyhint: "go" });
    this.field.input.addEventListener("input", () => {
      fill(this.#place);
      this.#isEditing = this.field.input.value !== this.#shown.question;
      owner.results.classList.toggle("waiting", this.#isEditing);
    });
    fill(this.figure, this.#narrowing, this.#picture, this.#kinds, this.#chances);
    this.field.hint.replaceWith(this.#place);
    const resizes = new ResizeObserver(() => {
      const { clientWidth } = this.#picture;
      if (clientWidth && Math.abs(clientWidth - this.#shown.width) > RESIZED_BY)
        this.#redraw(this.#shown.kind);
    });
    resizes.observe(this.#picture);
    panel.signal.addEventListener("abort", () => resizes.disconnect());
  }

  build(subject: Subject): void {
    this.#subject = subject;
    this.#isStale = true;
    this.field.showError();
    fill(this.#place);
  }

  show(question: string): void {
    const isNews = question !== this.#question && !this.#pending;
    this.#question = question;
    if (isNews) this.#isStale = true;
    // A question that was dropped with the last subject is no reason to wipe the box.
    if (isNews && question && question !== this.#shown.question) this.#isEditing = false;
    if (this.#owner.element.offsetParent) this.refresh();
  }

  async refresh(): Promise<void> {
    const subject = this.#subject;
    if (!this.#isStale) return this.tally.refresh(this.#shown.question);
    if (this.#pending && this.#prompted === subject) return;
    this.#prompted = subject;
    this.#pending++;
    const asked = this.#asked;
    const { result } = await this.#panel.ask("prompts", {});
    this.#pending--;
    if (!result || subject !== this.#subject) return;
    this.#owner.onPrompts?.(result);
    const offer = (text: string) => button(text, () => [this.field.write(text), this.submit()]);
    fill(this.offers, h("span", "hint", "Try"), ...result.questions.map(offer));
    if (asked !== this.#asked) return; // the student was quicker
    const question = this.#question || (result.questions[0] ?? "");
    if (!this.#isEditing) this.#suggest(question);
    await this.#ask(question, question === this.#shown.question ? this.#shown.kind : null, false);
  }

  get isEditing(): boolean {
    return this.#isEditing;
  }

  /** Asks what is in the box, unless the student types on while the owner gets ready. */
  async submit(): Promise<void> {
    const question = this.field.input.value;
    if (this.#owner.prepare) {
      this.#isEditing = question !== "";
      this.#pending++;
      const isReady = await this.#owner.prepare();
      this.#pending--;
      if (!isReady || question !== this.field.input.value) return;
      if (!question && this.#isStale) return this.refresh();
    }
    await this.#ask(question);
  }

  /** A student who is in the box is about to type, and that must replace this text, not join it. */
  #suggest(question: string): void {
    const input = this.field.input as HTMLInputElement;
    if (input.value === question) return;
    this.field.write(question);
    if ((input.getRootNode() as ShadowRoot).activeElement === input) input.select();
  }

  #redraw(kind: string | null): void {
    if (!this.#isStale && !this.#pending) this.#ask(this.#shown.question, kind, false);
  }

  async #ask(question: string, kind: string | null = null, keep = true): Promise<void> {
    const [asked, subject, width] = [++this.#asked, this.#subject, this.#picture.clientWidth];
    this.#pending++;
    setAttributes(this.#owner.element, { "aria-busy": true });
    const { result, error } = await this.#panel.ask("answer", { question, width, kind, keep });
    this.#pending--;
    if (asked !== this.#asked) return;
    setAttributes(this.#owner.element, { "aria-busy": false });
    if (subject !== this.#subject) return this.refresh();
    if (question === this.field.input.value) {
      this.field.showError(result?.fault?.problem ?? error);
      fill(this.#place, ...markedPlace(result?.fault));
      this.#owner.results.classList.toggle("waiting", !result?.answer);
      if (result?.answer) this.#isEditing = false;
    }
    // An answer about another experiment would mislead.
    this.#owner.results.classList.toggle("outdated", !result?.answer && this.#answered !== subject);
    if (!result?.answer) return;
    this.#answered = subject;
    this.#shown = { question, kind, width };
    this.#isStale = false;
    this.#draw(result.answer);
    this.tally.refresh(question);
  }

  #draw({
    english,
    question,
    headline,
    cautions,
    table: rows,
    steps,
    narrowing,
    kinds,
    kind,
    picture,
  }: Answer): void {
    patch(
      this.answer,
      h("p", {}, english),
      h("p", "result", `${question} `, h("b", {}, headline)),
      ...cautions.map((text) => h("p", "note strong caution", h("b", {}, "Caution: "), text)),
    );
    const list = h("ol", {}, ...steps.map((step) => h("li", {}, step)));
    const chances = rows.length > 0 && h("div", { class: "scrolls", tabindex: 0 }, table(rows));
    patch(this.working, h("b", {}, "Working"), list);
    patch(this.#chances, chances);
    patch(this.#narrowing, ...(narrowing ? narrowingOf(narrowing) : []));
    const face = facesFor(this.#subject.symbols);
    patch(
      this.#picture,
      picture ? pictureOf(picture, face) : h("p", "note", "There is no picture of this."),
    );
    this.#offerKinds(kinds, kind);
  }

  /** Buttons are hidden and not removed, so that the one which was pressed keeps the focus. */
  #offerKinds(kinds: string[], drawn: string | null): void {
    for (const kind of kinds.filter((each) => !this.#kindButtons.has(each))) {
      const element = button(capitalised(kind), () => this.#redraw(kind));
      this.#kindButtons.set(kind, element);
      this.#kinds.append(element);
    }
    for (const [kind, element] of this.#kindButtons) {
      element.hidden = !kinds.includes(kind);
      setAttributes(element, { "aria-pressed": kind === drawn });
    }
  }
}
