/** A worksheet: who you are, and then your machine and your questions. */

import { button, fill, h, onKey } from "../dom";
import { handleKeys } from "../keys";
import { type Shell, widget } from "../shell";
import { drawMachine } from "../slot/view";
import { stored } from "../storage";
import css from "../styles/worksheet.css";
import { Paper } from "./paper";
import type { Protocol, Sheet } from "./protocol";

function nameForm({ bridge }: Shell<Protocol>): { element: HTMLElement; input: HTMLElement } {
  // Kept only while the tab is open, as the next person at this computer is somebody else.
  const lastStudent = `slotwidget:student:${bridge.host.scope}`;
  const input = h("input", { id: "student", autocomplete: "off", spellcheck: "false" });
  input.value = stored(() => sessionStorage.getItem(lastStudent)) ?? "";
  async function begin(): Promise<void> {
    const student = input.value;
    if (await bridge.command("begin", { student })) {
      stored(() => sessionStorage.setItem(lastStudent, student));
    }
  }
  onKey(input, "Enter", begin);
  const element = h(
    "div",
    "panels who",
    h("label", { for: "student" }, "Your student number or name"),
    h("p", "hint", "Type it as your teacher asked. It picks your paper, and goes on your hand-in."),
    h("div", "entry", input, button("Begin", begin, { look: "accent" })),
  );
  return { element, input };
}

export default widget<Protocol>("Worksheet", css, (shell) => {
  const { frame, bridge } = shell;
  const who = nameForm(shell);
  const student = h("span", "student");
  const notMe = button("Not you?", async () => {
    if (await bridge.command("begin", { student: null })) who.input.focus();
  });
  const title = h("b", {}, bridge.state("_sheet").title);
  const machine = h("div", { class: "machine", tabindex: -1 });
  drawMachine({ ...shell, frame: machine, bridge: bridge.part("machine") });
  fill(frame, h("div", "header masthead", title, student, notMe), who.element, machine);
  handleKeys(frame, () => undefined);

  let paper: Paper | undefined;
  function show(sheet: Sheet): void {
    fill(student, sheet.student);
    who.element.hidden = Boolean(sheet.student);
    machine.hidden = notMe.hidden = !sheet.student;
    if (sheet.key === paper?.sheet.key) return;
    paper?.close();
    paper = sheet.student ? new Paper(shell, sheet) : undefined;
    if (paper) machine.after(paper.element);
  }
  bridge.on("change:_sheet", () => show(bridge.state("_sheet")));
  bridge.signal.addEventListener("abort", () => paper?.close());
  show(bridge.state("_sheet"));
});
