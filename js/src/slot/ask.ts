/** The Ask tab: a question, typed or built, with its answer, working, picture and tally. */

import type { Answer, Protocol as AskProtocol } from "../ask/protocol";
import type { Bridge } from "../bridge";
import { button, capitalised, fill, h, onKey, patch, setAttributes, table } from "../dom";
import { facesFor } from "../faces";
import { Field } from "../form";
import { narrowingOf, pictureOf } from "../picture";
import { Builder } from "./builder";
import type { Description, Protocol, Snapshot } from "./protocol";
import { TallyBox } from "./tally";

const KINDS = ["grid", "table", "tree", "bars"];
const RESIZED_BY = 40;

export class AskPanel {
  readonly element = h("div", "ask");
  readonly #field = new Field("question", "Question", "");
  readonly #place = h("p", "place");
  readonly #builder = new Builder(
    () => this.#field.input.value,
    (text, isWhole) => {
      this.#field.type(text);
      if (isWhole) this.#ask(text);
    },
  );
  readonly #offers = h("div", { class: "offers", role: "group", "aria-label": "Examples" });
  readonly #answer = h("div", { class: "answer", role: "status" });
  readonly #narrowing = h("div", "narrowing");
  readonly #kinds = KINDS.map((kind) => button(capitalised(kind), () => this.#redraw(kind)));
  readonly #picture = h("div");
  readonly #chances = h("div");
  readonly #working = h("div", "steps");
  readonly #results: HTMLElement;
  readonly #tally: TallyBox;
  readonly #panel: Bridge<AskProtocol>;
  #machine!: Description;
  #prompted?: Description;
  /** Python's question, the one whose answer is on show, and how that was drawn. */
  #question = "";
  #shown = { question: "", kind: null as string | null, width: 0 };
  /** Whether the machine or Python's question has changed since then. */
  #isStale = true;
  /** Whether the box holds the student's own text, which has no answer yet. */
  #isEditing = false;
  #asked = 0;
  #pending = 0;

  constructor(bridge: Bridge<Protocol>) {
    this.#panel = bridge.part("ask");
    this.#tally = new TallyBox(bridge, this.#panel);
    const submit = () => this.#ask(this.#field.input.value);
    onKey(this.#field.input, "Enter", submit);
    const equals = button("=", submit, { look: "accent" });
    setAttributes(equals, { "aria-label": "Answer" });
    this.#field.beside(equals);
    setAttributes(this.#field.input, { autocapitalize: "off", enterkeyhint: "go" });
    this.#field.input.addEventListener("input", () => {
      fill(this.#place);
      this.#isEditing = this.#field.input.value !== this.#shown.question;
      this.#results.classList.toggle("waiting", this.#isEditing);
    });
    const kinds = h(
      "div",
      { class: "kinds", role: "group", "aria-label": "Picture" },
      ...this.#kinds,
    );
    const figure = h("div", "stack", this.#narrowing, this.#picture, kinds, this.#chances);
    this.#results = h(
      "div",
      "worked",
      this.#answer,
      figure,
      h("div", "stack", this.#working, this.#tally.element),
    );
    this.#field.hint.replaceWith(this.#place);
    fill(this.element, this.#field.element, this.#builder.element, this.#offers, this.#results);
    const resizes = new ResizeObserver(() => {
      const { clientWidth } = this.#picture;
      if (clientWidth && Math.abs(clientWidth - this.#shown.width) > RESIZED_BY)
        this.#redraw(this.#shown.kind);
    });
    resizes.observe(this.#picture);
    bridge.signal.addEventListener("abort", () => resizes.disconnect());
  }

  build(machine: Description): void {
    this.#machine = machine;
    this.#isStale = true;
    this.#field.showError();
    fill(this.#place);
  }

  show({ question }: Snapshot): void {
    const isNews = question !== this.#question && !this.#pending;
    this.#question = question;
    if (isNews) this.#isStale = true;
    // A question that was dropped with the last machine is no reason to wipe the box.
    if (isNews && question && question !== this.#shown.question) this.#isEditing = false;
    if (this.element.offsetParent) this.refresh();
  }

  async refresh(): Promise<void> {
    const machine = this.#machine;
    if (!this.#isStale) return this.#tally.refresh(this.#shown.question, machine.units);
    if (this.#pending && this.#prompted === machine) return;
    this.#prompted = machine;
    this.#pending++;
    const asked = this.#asked;
    const { result } = await this.#panel.ask("prompts", {});
    this.#pending--;
    if (!result || machine !== this.#machine) return;
    this.#builder.build(machine, result.spellings);
    const offer = (text: string) => button(text, () => [this.#field.write(text), this.#ask(text)]);
    fill(this.#offers, h("span", "hint", "Try"), ...result.questions.map(offer));
    if (asked !== this.#asked) return; // the student was quicker
    const question = this.#question || (result.questions[0] ?? "");
    if (!this.#isEditing) this.#suggest(question);
    await this.#ask(question, question === this.#shown.question ? this.#shown.kind : null, false);
  }

  /** A student who is in the box is about to type, and that must replace this text, not join it. */
  #suggest(question: string): void {
    const input = this.#field.input as HTMLInputElement;
    if (input.value === question) return;
    this.#field.write(question);
    if ((input.getRootNode() as ShadowRoot).activeElement === input) input.select();
  }

  #redraw(kind: string | null): void {
    if (!this.#isStale && !this.#pending) this.#ask(this.#shown.question, kind, false);
  }

  async #ask(question: string, kind: string | null = null, keep = true): Promise<void> {
    const [asked, machine, width] = [++this.#asked, this.#machine, this.#picture.clientWidth];
    this.#pending++;
    setAttributes(this.element, { "aria-busy": true });
    const { result, error } = await this.#panel.ask("answer", { question, width, kind, keep });
    this.#pending--;
    if (asked !== this.#asked) return;
    setAttributes(this.element, { "aria-busy": false });
    if (machine !== this.#machine) return this.refresh();
    if (question === this.#field.input.value) {
      const [before, at, after] = result?.fault?.around ?? [];
      this.#field.showError(result?.fault?.problem ?? error);
      fill(this.#place, before, result?.fault && h("mark", {}, at || " "), after);
      this.#results.classList.toggle("waiting", !result?.answer);
      if (result?.answer) this.#isEditing = false;
    }
    if (!result?.answer) return;
    this.#shown = { question, kind, width };
    this.#isStale = false;
    this.#draw(result.answer);
    this.#tally.refresh(question, machine.units);
  }

  #draw({
    english,
    question,
    headline,
    table: rows,
    steps,
    narrowing,
    kinds,
    kind,
    picture,
  }: Answer): void {
    patch(
      this.#answer,
      h("p", {}, english),
      h("p", "result", `${question} `, h("b", {}, headline)),
    );
    const list = h("ol", {}, ...steps.map((step) => h("li", {}, step)));
    const chances = rows.length > 0 && h("div", { class: "scrolls", tabindex: 0 }, table(rows));
    patch(this.#working, h("b", {}, "Working"), list);
    patch(this.#chances, chances);
    patch(this.#narrowing, ...(narrowing ? narrowingOf(narrowing) : []));
    const face = facesFor(this.#machine.symbols);
    patch(
      this.#picture,
      picture ? pictureOf(picture, face) : h("p", "note", "There is no picture of this."),
    );
    this.#kinds.forEach((each, at) => {
      each.hidden = !kinds.includes(KINDS[at] ?? "");
      setAttributes(each, { "aria-pressed": KINDS[at] === kind });
    });
  }
}
