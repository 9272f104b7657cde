/** A saved page: one widget, which is drawn at once and comes to life when Python has started. */

import { h } from "../dom";
import css from "../styles/page.css";
import { Exhibit } from "./exhibit";
import type { Description } from "./messages";
import { Python } from "./python";
import { textWhenLoaded, unpackedView } from "./scripts";
import { followSystemTheme } from "./system-theme";

/** Written into the file by slotwidget/pages/document.py. */
interface Contents extends Description {
  pyodide: string;
  view: string;
}

const HOST = document.currentScript?.textContent ?? "";

async function start(contents: Contents): Promise<void> {
  const view = await unpackedView(contents.view);
  const python = new Python(contents.pyodide, () => textWhenLoaded("code"));
  const scripts = { host: HOST, view: contents.view };
  const place = { path: location.pathname, isAlone: true };
  const { elements } = new Exhibit(python, contents, view, scripts, place);
  const title = h("h1", {}, document.title);
  document.body.append(h("main", {}, title, python.banner.element, ...elements));
  await python.start();
}

document.head.append(h("style", {}, css));
followSystemTheme();
start(JSON.parse(document.getElementById("contents")?.textContent ?? "")).catch((error) => {
  const advice = "Download it and open that file, or try an up-to-date browser.";
  document.body.append(`This page cannot start here. ${advice} ${error}`);
});
