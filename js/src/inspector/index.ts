/** A mystery machine: pull it, test the pulls, and give a verdict. */

import { button, capitalised, fill, h, patch, setAvailable } from "../dom";
import { facesFor, sprite } from "../faces";
import { floodproof } from "../guards";
import { handleKeys } from "../keys";
import { widget } from "../shell";
import { PlayPanel } from "../slot/play";
import css from "../styles/inspector.css";
import { CodeBox } from "./code";
import type { Description, Findings, Protocol } from "./protocol";
import { TestResult } from "./result";
import { VerdictBox } from "./verdict";

const TASK =
  "There is an even chance that this machine is rigged. If it is, one symbol comes up on one " +
  "reel half as often as it should.";
const KEYS = [" ", "p", "escape"];

export default widget<Protocol>("Inspector", css, (shell) => {
  const { frame, bridge } = shell;
  const title = h("b");
  const which = h("span", "which");
  const units = h("label", { for: "chips" });
  const chips = h("output", { id: "chips", "aria-live": "off" });
  const balance = h("div", "balance", units, chips);
  const header = h("div", "header", h("div", "names", title, which), balance);
  const made = h("p", "made");
  const progress = h("progress", { "aria-label": "Pulls made" });
  const play = new PlayPanel({ ...shell, bridge: bridge.part("machine") }, (snapshot) =>
    fill(chips, snapshot.chips),
  );
  const toTheTop = () => header.scrollIntoView({ block: "nearest" });
  const result = new TestResult(shell);
  const verdict = new VerdictBox(shell, toTheTop);
  const code = new CodeBox(shell, toTheTop);

  const targets = bridge.state("_snapshot").findings.targets.map(({ pulls, label }) => ({
    pulls,
    element: button(label, () => bridge.command("pull_to", { pulls })),
  }));
  const test = button("Test my pulls", async () => {
    if (await bridge.command("test", {})) result.present();
  });

  function showPulls({ pulls, needed, test: tested }: Findings): void {
    const [count, most] = [pulls, needed].map((number) => number.toLocaleString("en"));
    patch(made, h("b", {}, count), ` of ${most} pulls`);
    [progress.max, progress.value] = [needed, pulls];
    for (const target of targets) setAvailable(target.element, pulls < target.pulls);
    setAvailable(test, pulls > 0);
    test.classList.toggle("accent", pulls > 0 && pulls !== tested?.pulls);
  }

  let machine: Description | undefined;
  let drawn = 0;
  function redraw(): void {
    const { machine: snapshot, findings } = bridge.state("_snapshot");
    const description = bridge.state("_description");
    // A new description comes in the same message as a new snapshot, and that one may be lost.
    if (snapshot.described !== description.revision) {
      bridge.resync();
      return;
    }
    if (machine?.revision !== description.revision) {
      machine = description;
      play.build(machine);
      fill(title, machine.name);
      fill(units, capitalised(machine.units));
      frame.classList.toggle("free", machine.rules.length === 0);
    }
    if (snapshot.revision !== drawn) play.show(snapshot);
    drawn = snapshot.revision;
    fill(which, findings.code ? `Mystery ${findings.code}` : "Practice mystery");
    showPulls(findings);
    result.show(findings, snapshot.game, facesFor(machine.symbols));
    verdict.show(findings);
    code.show(findings);
  }

  const step = (name: string, ...parts: HTMLElement[]) =>
    h("div", {}, h("b", "step", name), ...parts);
  const pullMany = h("div", "choices", ...targets.map(({ element }) => element));
  const steps = [
    step("1. Make some pulls", made, progress, pullMany),
    step("2. Test them", h("div", "choices", test)),
  ];
  play.showOnlyBeside(h("div", "steps", h("p", {}, TASK), ...steps));
  const panels = h("div", "panels", play.element, result.element, verdict.element, code.element);
  fill(frame, sprite(), header, panels);
  handleKeys(frame, (key) => (KEYS.includes(key) ? play.keyAction(key) : undefined));
  const onNews = floodproof(frame, redraw, bridge.signal);
  for (const key of ["_snapshot", "_description"]) bridge.on(`change:${key}`, onNews);
  redraw();
});
