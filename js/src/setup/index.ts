/** A set-up and a question, typed by the student. Python reads, answers and plays them. */

import { AskPanel, markedPlace } from "../ask/panel";
import { button, fill, h, setAttributes } from "../dom";
import { sprite } from "../faces";
import { Field } from "../form";
import { Help } from "../help";
import { handleKeys } from "../keys";
import { type Shell, widget } from "../shell";
import { stored } from "../storage";
import css from "../styles/setup.css";
import { helpSections } from "./help";
import type { Boxes, Fault, Protocol } from "./protocol";
import { Tray } from "./tray";

const ROWS = { fewest: 3, most: 14 };

class SetupView {
  readonly #bridge: Shell<Protocol>["bridge"];
  readonly #setup = new Field("setup", "Set-up", "", "textarea");
  readonly #place = h("p", "place");
  readonly #body = h("div", "panels ask problem");
  readonly #panel: AskPanel;
  readonly #tray: Tray;
  readonly #examples = new Map<string, HTMLElement>();
  /** Brings back the student's own text, which an example replaced. */
  readonly #back = button("Back to yours", () => this.#own && this.#load(this.#own));
  readonly #reset = button("Reset", () => this.#load(this.#bridge.state("_snapshot").opening));
  #own?: Boxes;
  /** Python's set-up as this view last saw it, and the text that it was read from. */
  #known?: string;
  #taken = "";
  #entering = 0;
  #draftName = "";

  constructor({ frame, bridge, announce }: Shell<Protocol>) {
    this.#bridge = bridge;
    const panel = new AskPanel(bridge.part("ask"), {
      element: this.#body,
      results: this.#body,
      prepare: () => this.#enter(),
    });
    this.#panel = panel;
    this.#tray = new Tray(announce, {
      play: (trials) => this.#play(trials),
      startAgain: () => bridge.command("start_again", {}),
    });
    this.#wireBoxes();

    const help = new Help(this.#body);
    help.write(helpSections());
    const boxes = h("div", "stack boxes", this.#setup.element, panel.field.element, panel.offers);
    const trials = h("div", "trials", this.#tray.element, panel.tally.element);
    fill(this.#body, boxes, panel.answer, trials, panel.figure, panel.working);
    const header = h("div", "starters", this.#exampleButtons(help), help.button);
    fill(frame, sprite(), header, this.#body, help.element);
    handleKeys(frame, () => undefined);

    bridge.on("change:_snapshot", () => this.#show());
    this.#show();
    this.#recallDraft();
    // A widget is first drawn off the page, where the panel asks for nothing.
    const arrival = new ResizeObserver(() => {
      if (!this.#body.offsetParent) return;
      arrival.disconnect();
      panel.refresh();
    });
    arrival.observe(this.#body);
  }

  get #typed(): Boxes {
    return { setup: this.#setup.input.value, question: this.#panel.field.input.value };
  }

  #wireBoxes(): void {
    const box = this.#setup.input;
    setAttributes(box, { autocapitalize: "off" });
    this.#setup.placeholder = "What is random, such as: roll 2 dice";
    this.#setup.hint.replaceWith(this.#place);
    box.addEventListener("input", () => {
      fill(this.#place);
      this.#fitBox();
      this.#body.classList.toggle("waiting", box.value !== this.#taken);
    });
    box.addEventListener("change", () => this.#panel.submit());
    // The notebook would run the cell again, and what was typed would go with the old widget.
    (box as HTMLElement).addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      event.stopPropagation();
      this.#panel.submit();
    });
    this.#body.addEventListener("input", () => this.#keepDraft());
  }

  #exampleButtons(help: Help): HTMLElement {
    const { examples } = this.#bridge.state("_snapshot");
    for (const { title, setup, questions } of examples) {
      const choose = () => {
        const typed = this.#typed;
        const isExample = examples.some(
          (each) => each.setup === typed.setup && each.questions.includes(typed.question),
        );
        help.hide();
        this.#load({ setup, question: questions[0] ?? "" }, isExample ? this.#own : typed);
      };
      this.#examples.set(setup, button(title, choose));
    }
    this.#back.hidden = true;
    const group = { class: "kinds", role: "group", "aria-label": "Start from" };
    this.#reset.title = "Go back to the problem that this box began with";
    const buttons = [...this.#examples.values(), this.#back, this.#reset];
    return h("div", group, h("span", "hint", "Start from"), ...buttons);
  }

  #load({ setup, question }: Boxes, own?: Boxes): void {
    this.#own = own;
    this.#back.hidden = !own;
    this.#setup.type(setup);
    this.#panel.field.type(question);
    this.#panel.submit();
  }

  /** Sends Python a set-up that it has not seen. Resolves to whether the question can be asked. */
  async #enter(): Promise<boolean> {
    const typed = this.#typed;
    if (typed.setup === this.#taken) return true;
    this.#entering++;
    const { result, error } = await this.#bridge.ask("enter", typed);
    this.#entering--;
    const isCurrent = typed.setup === this.#setup.input.value;
    if (!result || result.fault) {
      if (isCurrent) this.#showFault(result?.fault, error);
      return false;
    }
    this.#taken = typed.setup;
    if (isCurrent && result.moved) {
      const { setup, question } = this.#bridge.state("_snapshot");
      this.#write(setup);
      this.#panel.field.type(question);
      await this.#panel.submit();
      return false;
    }
    return true;
  }

  #showFault(fault?: Fault, error?: string): void {
    this.#setup.showError(fault?.problem ?? error);
    fill(this.#place, ...markedPlace(fault));
    this.#body.classList.add("waiting");
  }

  async #play(trials: number): Promise<void> {
    if (this.#typed.setup !== this.#taken || this.#panel.isEditing) await this.#panel.submit();
    if (this.#typed.setup === this.#taken) this.#bridge.command("play", { trials });
  }

  async #show(): Promise<void> {
    const snapshot = this.#bridge.state("_snapshot");
    const { setup, question, opening, symbols } = snapshot;
    this.#reset.hidden = setup === opening.setup && [question, ""].includes(opening.question);
    if (setup !== this.#known) {
      this.#known = setup;
      if (!this.#entering) this.#write(setup);
      this.#panel.build({ symbols });
      for (const [text, each] of this.#examples) {
        setAttributes(each, { "aria-pressed": text === setup });
      }
    }
    const draftName = `slotwidget:ask:${JSON.stringify([this.#bridge.host.scope, setup, question])}`;
    if (!this.#draftName) this.#panel.field.write(question);
    else if (draftName !== this.#draftName)
      stored(() => sessionStorage.removeItem(this.#draftName));
    this.#draftName = draftName;
    if (this.#entering) this.#keepDraft(); // Python may have taken the set-up without the question
    this.#body.classList.toggle("unplayable", !snapshot.showing.canPlay);
    // The tally waits for the reels, or it would give the result away.
    const spin = this.#tray.show(snapshot);
    if (spin) await spin;
    this.#panel.show(this.#bridge.state("_snapshot").question);
  }

  #write(setup: string): void {
    this.#taken = setup;
    this.#setup.write(setup);
    fill(this.#place);
    this.#fitBox();
  }

  #fitBox(): void {
    const lines = this.#setup.input.value.split("\n").length;
    setAttributes(this.#setup.input, { rows: Math.min(Math.max(lines, ROWS.fewest), ROWS.most) });
  }

  /** Text that Python has not taken is kept until the tab is closed, in case of a reload. */
  #keepDraft(): void {
    stored(() => sessionStorage.setItem(this.#draftName, JSON.stringify(this.#typed)));
  }

  #recallDraft(): void {
    const draft: Boxes | undefined = stored(() =>
      JSON.parse(sessionStorage.getItem(this.#draftName) ?? ""),
    );
    if (!draft) return;
    const typed = this.#typed;
    if (draft.setup !== typed.setup) this.#setup.type(draft.setup);
    if (draft.question !== typed.question) this.#panel.field.type(draft.question);
  }
}

export default widget<Protocol>("Ask", css, (shell) => void new SetupView(shell));
