/** A prediction or an exercise. Python marks it, and sends the answer only after a try. */

import { fill, h } from "../dom";
import { facesFor, sprite } from "../faces";
import { handleKeys } from "../keys";
import { widget } from "../shell";
import { stored } from "../storage";
import css from "../styles/exercise.css";
import type { Protocol } from "./protocol";
import { givenTables, Task } from "./task";

/** What is in the box, which Python may not have seen. It is kept until the tab is closed. */
interface Draft {
  typed: string;
  /** The last answer that Python had checked. */
  after: string;
}

export default widget<Protocol>("Exercise", css, ({ frame, bridge }) => {
  const opening = bridge.state("_snapshot");
  const { isPrediction, source, symbols, givens } = opening;
  const draftName = `slotwidget:exercise:${opening.key}`;
  /** Python's answer as this view last saw it, and the last that this view sent. */
  let [checked, sent] = [opening.typed, opening.typed];

  const read = async (typed: string) => (await bridge.ask("reading", { typed })).result;
  const task = new Task(facesFor(symbols), read, {
    async check(typed) {
      sent = typed;
      // The same answer again changes nothing in Python, but its verdict is to be shown again.
      if (await bridge.submit("check", { typed })) show();
    },
    solution: async (width) => (await bridge.ask("solution", { width })).result,
  });
  task.pose({ ...opening, hint: opening.hint ? () => opening.hint : undefined });
  task.input.addEventListener("input", keepDraft);

  function keepDraft(): void {
    const draft: Draft = { typed: task.input.value, after: checked };
    stored(() => sessionStorage.setItem(draftName, JSON.stringify(draft)));
  }

  function firstText(): string {
    const draft: Draft | undefined = stored(() =>
      JSON.parse(sessionStorage.getItem(draftName) ?? ""),
    );
    // A cell that is run again starts with no answer. Any other is newer than the draft.
    return draft && [draft.after, ""].includes(checked) ? draft.typed : checked;
  }

  function show(): void {
    const { typed, marked, hasTried } = bridge.state("_snapshot");
    const isSettled = isPrediction && hasTried;
    const isFromElsewhere = typed !== checked && typed !== sent;
    if (typed !== task.input.value && (isSettled || isFromElsewhere)) task.retype(typed);
    if (typed !== checked) {
      checked = sent = typed;
      keepDraft();
    }
    if (isSettled) task.settle();
    else task.mark(typed === task.input.value ? marked : null, hasTried);
  }

  const about = h(
    "details",
    {},
    h("summary", {}, `${source}: the numbers that you need`),
    h("div", "givens", ...givenTables(givens)),
  );
  const kind = h("b", "kind", isPrediction ? "Predict" : "Exercise");
  fill(frame, sprite(), h("div", "panels", kind, task.element, about));
  handleKeys(frame, () => undefined);
  bridge.on("change:_snapshot", show);
  task.retype(firstText());
  show();
});
