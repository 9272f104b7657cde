/** A prediction or an exercise. Python marks it, and sends the answer only after a try. */

import { button, fill, h } from "../dom";
import { facesFor, sprite } from "../faces";
import { handleKeys } from "../keys";
import { widget } from "../shell";
import css from "../styles/exercise.css";
import type { Protocol } from "./protocol";
import { givenTables, Task } from "./task";
import { keepWork, NO_WORK, recallWork, type Work } from "./work";

const NOT_YET = "Your answer will be checked as soon as the page has finished loading.";

export default widget<Protocol>("Exercise", css, ({ frame, bridge }) => {
  const opening = bridge.state("_snapshot");
  const { key, isPrediction, source, hasOwnText, symbols, givens } = opening;
  /** Python's state as this view last saw it. */
  let seen = opening;
  /** The last answer that this view sent. */
  let sent = opening.typed;
  let work = NO_WORK;

  const read = async (typed: string) => (await bridge.ask("reading", { typed })).result;
  const task = new Task(facesFor(symbols), read, {
    async check(typed) {
      sent = typed;
      if (bridge.host.isLoading?.()) task.caution(NOT_YET);
      const reply = await bridge.submit("check", { typed });
      task.caution("");
      // The same answer again changes nothing in Python, but its verdict is to be shown again.
      if (reply) show();
    },
    solution: async (width) => (await bridge.ask("solution", { width })).result,
  });
  task.pose({ ...opening, hint: opening.hint ? () => opening.hint : undefined });
  task.input.addEventListener("input", () => keep({}));
  const clear = button("Clear", () => bridge.submit("clear", {}), { look: "quiet" });
  clear.title = "Forget your answer, and start again";

  function keep(changes: Partial<Work>): void {
    work = { ...work, ...changes, typed: task.input.value };
    keepWork(key, work);
  }

  /** Brings back what the student did before a reload, or before this cell was run again. */
  async function restore(): Promise<void> {
    const kept = (await recallWork(key)).get(key);
    const isTouched = task.input.value !== seen.typed;
    if (kept && !isTouched && [kept.tried, ""].includes(seen.typed)) {
      work = kept;
      task.retype(kept.typed);
      if (kept.tried && !seen.typed) {
        sent = kept.tried;
        await bridge.ask("restore", { typed: kept.tried });
      }
    }
    if (seen.hasTried) show();
  }

  function show(): void {
    const now = bridge.state("_snapshot");
    const { typed, marked, hasTried } = now;
    const isSettled = isPrediction && hasTried;
    const isFromElsewhere = typed !== seen.typed && typed !== sent;
    if (seen.hasTried && !hasTried) {
      task.reset();
      keep(NO_WORK);
    }
    if (typed !== task.input.value && (isSettled || isFromElsewhere)) task.retype(typed);
    if (typed !== seen.typed) sent = typed;
    seen = now;
    if (marked?.tried) keep({ tried: typed, isCorrect: marked.correct });
    clear.hidden = !hasTried;
    if (isSettled) task.settle();
    else task.mark(typed === task.input.value ? marked : null, hasTried);
  }

  const about = h(
    "details",
    {},
    h(
      "summary",
      {},
      hasOwnText ? "The numbers that you need" : `${source}: the numbers that you need`,
    ),
    h("div", "givens", ...givenTables(givens)),
  );
  const top = h("div", "top", h("b", "kind", isPrediction ? "Predict" : "Exercise"), clear);
  fill(frame, sprite(), h("div", "panels", top, task.element, about));
  handleKeys(frame, () => undefined);
  bridge.on("change:_snapshot", show);
  clear.hidden = true;
  task.retype(opening.typed);
  restore();
});
