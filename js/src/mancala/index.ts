/** The Mancala widget. Like the slot machine, it only shows what Python has already played. */

import { button, fill, h, patch, setAvailable } from "../dom";
import { Help, helpSection } from "../help";
import { handleKeys } from "../keys";
import { prefersStillness, widget } from "../shell";
import css from "../styles/mancala.css";
import { Board, HOLES } from "./board";
import type { Details, Protocol, Sowing } from "./protocol";
import { Setup } from "./setup";

const TIME_TO_THINK_MS = 6000;

export default widget<Protocol>("Mancala", css, ({ frame, bridge, alerts, announce }) => {
  const board = new Board((hole) => act("move", { hole }));
  const setup = new Setup(async (terms) => (await bridge.ask("new_game", { terms })).error, alerts);
  const turn = h("output", { id: "turn", "aria-live": "off" });
  const message = h("div", "story");
  const undo = button("Undo", () => act("undo", {}), { key: "U" });
  const exit = button("Exit", () => act("exit", {}), { key: "X" });
  const newGame = button("New game", () => act("new_game", {}));
  const footer = h("div", "footer", message, h("div", "row", undo, newGame, exit));
  const body = h("div", "panels", board.element, footer, setup.element);
  const help = new Help(body);

  let latest = bridge.state("_snapshot");
  /** The sowings still to be shown. A new array means that the old showing was cut short. */
  let queue: Sowing[] | null = null;

  function act<Name extends keyof Details>(name: Name, details: Details[Name]): void {
    if (queue) rest();
    bridge.command(name, details, TIME_TO_THINK_MS);
  }

  function say(headline: string, story: string[]): void {
    patch(message, h("strong", {}, headline), h("span", "hint", story.join(" ")));
  }

  function rest(): void {
    queue = null;
    board.rest(latest.board);
    fill(turn, String(latest.turn));
    say(latest.headline, latest.story.length ? latest.story : ["Click a hole, or press A to F."]);
    newGame.classList.toggle("accent", latest.over);
  }

  async function showQueue(sowings: Sowing[]): Promise<void> {
    const goOn = () => queue === sowings && frame.isConnected;
    for (const sowing of sowings) {
      if (!goOn()) break;
      say(sowing.text, []);
      await board.sow(sowing, goOn);
    }
    if (queue === sowings) rest();
  }

  function offer(): void {
    board.offer(latest);
    setup.show(latest);
    setAvailable(undo, !latest.refusals.undo);
    setAvailable(exit, !latest.refusals.exit);
    help.write([
      helpSection("How to play", ...latest.howToPlay),
      helpSection("Keys", [
        ["A to F", "Sow that hole"],
        ["U", "Undo your last turn and the computer's reply"],
        ["X", "Exit"],
      ]),
    ]);
  }

  bridge.on("change:_snapshot", () => {
    const { revision } = latest;
    latest = bridge.state("_snapshot");
    const { sowings, animate, headline, story } = latest;
    offer();
    announce([...story, headline].join(" "));
    const follows = latest.revision === revision + 1 && sowings.length > 0;
    if (!(follows && animate) || prefersStillness() || document.hidden) rest();
    else if (queue) queue.push(...sowings);
    else {
      queue = [...sowings];
      showQueue(queue);
    }
  });

  handleKeys(frame, (key) => {
    const hole = key.toUpperCase();
    if (!help.element.hidden) return;
    if (HOLES.includes(hole)) return () => act("move", { hole });
    return { u: () => act("undo", {}), x: () => act("exit", {}), escape: rest }[key];
  });
  const balance = h("div", "balance", h("label", { for: "turn" }, "Turn"), turn);
  const header = h("div", "header", h("b", "title", "Mancala"), setup.level, balance, help.button);
  fill(frame, header, body, help.element);
  offer();
  rest();
});
