/** The Ask tab: a question, typed or built, that is also put to the game's own pulls. */

import { AskPanel } from "../ask/panel";
import { playButtons } from "../ask/tally";
import type { Bridge } from "../bridge";
import { button, fill, h, patch } from "../dom";
import { Builder } from "./builder";
import type { Description, Protocol, Snapshot } from "./protocol";

export class AskTab {
  readonly element = h("div", "ask");
  readonly #panel: AskPanel;
  readonly #once: HTMLElement;
  readonly #again: HTMLElement;
  readonly #note = h("p", "hint");
  #machine!: Description;

  constructor(bridge: Bridge<Protocol>) {
    const results = h("div", "worked");
    const builder = new Builder(
      () => panel.field.input.value,
      (text, isWhole) => {
        panel.field.type(text);
        if (isWhole) panel.submit();
      },
    );
    const panel: AskPanel = new AskPanel(bridge.part("ask"), {
      element: this.element,
      results,
      onPrompts: ({ spellings }) => builder.build(this.#machine, spellings),
    });
    this.#panel = panel;
    const buttons = playButtons((pulls) => bridge.command("pull_more", { pulls }));
    this.#once = buttons[0];
    this.#again = button("", () => bridge.command("new_game", {}));
    const tally = panel.tally.element;
    tally.prepend(h("div", "row", ...buttons, this.#again));
    tally.append(this.#note);
    fill(results, panel.answer, panel.figure, h("div", "stack", panel.working, tally));
    fill(this.element, panel.field.element, builder.element, panel.offers, results);
  }

  build(machine: Description): void {
    this.#machine = machine;
    patch(this.#once, machine.wording.verb);
    patch(this.#again, machine.rules.length ? "New game" : "Start again");
    this.#panel.build(machine);
  }

  show({ question, toppedUp }: Snapshot): void {
    patch(this.#note, toppedUp && `More ${this.#machine.units} were added when they ran out.`);
    this.#panel.show(question);
  }

  refresh(): void {
    this.#panel.refresh();
  }
}
