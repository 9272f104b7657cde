/** A prediction or an exercise. Python marks it, and sends the answer only after a try. */

import { fill, h } from "../dom";
import { facesFor, sprite } from "../faces";
import { handleKeys } from "../keys";
import { widget } from "../shell";
import css from "../styles/exercise.css";
import type { Protocol } from "./protocol";
import { givenTables, Task } from "./task";

export default widget<Protocol>("Exercise", css, ({ frame, bridge }) => {
  const { isPrediction, source, text, isYesOrNo, symbols, givens, hint } =
    bridge.state("_snapshot");
  const task = new Task(facesFor(symbols), {
    // The same answer again changes nothing in Python, but its verdict is to be shown again.
    check: async (typed) => (await bridge.command("check", { typed })) && show(),
    solution: async (width) => (await bridge.ask("solution", { width })).result,
  });
  task.pose(text, isYesOrNo, hint);

  function show(): void {
    const { typed, marked, hasTried } = bridge.state("_snapshot");
    task.input.value = typed;
    if (isPrediction && hasTried) task.settle();
    else task.mark(marked, hasTried);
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
  show();
});
