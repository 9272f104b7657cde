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
  const board = new Board(sow, () => alerts.show("Sow one of your own holes, in the bottom row."));
  const setup = new Setup((terms) => act("new_game", { terms }));
  const turn = h("output", { id: "turn", "aria-live": "off" });
  const message = h("div", "story");
  const undo = button("Undo", () => act("undo", {}), { look: "repeats", key: "U" });
  const exit = button("Exit", () => act("exit", {}), { key: "X" });
  const newGame = button("New game", () => setup.newGame());
  const lastGame = h("span");
  const wayBack = h(
    "p",
    "note way-back",
    lastGame,
    button("Back to it", () => act("back", {})),
  );
  const footer = h("div", "footer", message, h("div", "row", undo, newGame, exit));
  const body = h("div", "panels", board.element, footer, wayBack, setup.element);
  const help = new Help(body);

  let latest = bridge.state("_snapshot");
  /** The sowings still to be shown. A new array means that the old showing was cut short. */
  let queue: Sowing[] | null = null;
  let isSowing = false;

  function act<Name extends keyof Details>(name: Name, details: Details[Name]) {
    if (queue) rest();
    return bridge.command(name, details, TIME_TO_THINK_MS);
  }

  /** A press during a turn only brings its end sooner: the player has yet to see the board. */
  async function sow(hole: string): Promise<void> {
    if (queue || isSowing) return rest();
    isSowing = true;
    await act("move", { hole });
    isSowing = false;
  }

  function say(headline: string, story: string[]): void {
    patch(message, h("strong", {}, headline), h("span", "hint", story.join(" ")));
  }

  function rest(): void {
    queue = null;
    board.rest(latest.board);
    fill(turn, String(latest.turn));
    say(latest.headline, latest.story.length ? latest.story : ["Click a hole."]);
    // Until the widget has the focus, these keys are the notebook's, and D D deletes a cell.
    if (!latest.story.length)
      message.lastChild?.appendChild(h("span", "with-focus", " Or press A to F."));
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
    wayBack.hidden = !latest.wayBack;
    patch(lastGame, `Last game: ${latest.wayBack}`);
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
    if (HOLES.includes(hole)) return () => sow(hole);
    return { u: () => act("undo", {}), x: () => act("exit", {}), escape: rest }[key];
  });
  const balance = h("div", "balance", h("label", { for: "turn" }, "Turn"), turn);
  const header = h("div", "header", h("b", "title", "Mancala"), setup.level, balance, help.button);
  fill(frame, header, body, help.element);
  offer();
  rest();
});
