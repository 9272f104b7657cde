/** The slot machine widget: the header, and the wiring between Python and the panels. */

import { capitalised, fill, h, setAttributes } from "../dom";
import { sprite } from "../faces";
import { floodproof } from "../guards";
import { Help } from "../help";
import { handleKeys } from "../keys";
import type { Shell } from "../shell";
import { AskTab } from "./ask";
import { helpSections } from "./help";
import { MachineMenu } from "./menu";
import { OddsPanel } from "./odds";
import { OptionsPanel } from "./options";
import { PlayPanel } from "./play";
import type { Description, Protocol } from "./protocol";
import { SimulatePanel } from "./simulate";
import { Tabs } from "./tabs";

export function drawMachine(shell: Shell<Protocol>): void {
  const { frame, bridge } = shell;
  const chips = h("output", { id: "chips", "aria-live": "off" });
  const units = h("label", { for: "chips" });
  const menu = new MachineMenu(
    (machine) => bridge.command("machine", { machine }),
    () => bridge.command("back", {}),
  );
  const play = new PlayPanel(shell, (snapshot) => {
    const groups = snapshot.chips.split(/(?<=,)/); // if it must wrap, then only at a comma
    fill(chips, ...groups.flatMap((group) => [group, h("wbr")]));
    chips.style.setProperty("--digits", String(snapshot.chips.length));
  });
  const options = new OptionsPanel(shell, {
    toPlay: () => {
      // Python's answer may come after the player has gone on to another tab.
      if (tabs.selected !== "Options" || !machine?.tabs.includes("Play")) return;
      tabs.select("Play");
      play.focus();
    },
    toHelp: () => help.open(),
  });
  const odds = new OddsPanel(bridge);
  const ask = new AskTab(bridge);
  const simulate = new SimulatePanel(bridge);
  const tabs = new Tabs(
    {
      Play: play.element,
      Odds: odds.element,
      Ask: ask.element,
      Simulate: simulate.element,
      Options: options.element,
    },
    (name) => {
      help.hide();
      play.skipMotion();
      shell.alerts.clear();
      // The dialog has a Help button of its own.
      help.button.style.visibility = name === "Options" ? "hidden" : "";
      refreshOpenTab();
    },
  );
  tabs.panels.prepend(options.reminder);
  const help: Help = new Help(tabs.panels);

  /** Only the tab on show asks Python for anything. */
  function refreshOpenTab(): void {
    options.remindOn(tabs.selected);
    ({ Play: undefined, Odds: odds, Ask: ask, Simulate: simulate, Options: options })[
      tabs.selected
    ]?.refresh();
  }

  const frameName = frame.getAttribute("aria-label") ?? "";
  let machine: Description | undefined;
  let drawn = 0;
  function redraw(): void {
    const snapshot = bridge.state("_snapshot");
    // A new description comes in the same message as a new snapshot, and that one may be lost.
    if (snapshot.described !== bridge.state("_description").revision) {
      bridge.resync();
      return;
    }
    if (snapshot.revision === drawn) return;
    drawn = snapshot.revision;
    const isNew = machine !== bridge.state("_description");
    machine = bridge.state("_description");
    if (isNew) {
      for (const part of [menu, play, odds, ask, simulate, options]) part.build(machine);
      help.write(helpSections(machine));
      fill(units, capitalised(machine.units));
      frame.classList.toggle("free", machine.rules.length === 0);
      setAttributes(frame, { "aria-label": machine.offersPrizes ? frameName : machine.name });
    }
    for (const part of [play, ask, options, menu]) part.show(snapshot);
    if (!isNew) return;
    const opening = snapshot.question && machine.tabs.includes("Ask") ? "Ask" : machine.tabs[0];
    if (tabs.offer(machine.tabs)) refreshOpenTab();
    else tabs.select(opening ?? "Play");
  }

  const balance = h("div", "balance", units, chips);
  const header = h("div", "header", menu.element, tabs.list, balance, help.button);
  fill(frame, sprite(), header, tabs.panels, help.element);
  handleKeys(frame, (key) => {
    const playing = tabs.selected === "Play" && help.element.hidden && !menu.isOpen;
    return playing ? play.keyAction(key) : undefined;
  });
  const onNews = floodproof(frame, redraw, bridge.signal);
  for (const key of ["_snapshot", "_description"]) bridge.on(`change:${key}`, onNews);
  redraw();
}
