/** A site, or a lesson that is one file: many pages and widgets, with one Python for them all. */

import { Python } from "../page/python";
import { followSystemTheme } from "../page/system-theme";
import { Navigation } from "./navigation";
import { part } from "./parts";
import { showProgress } from "./progress";
import { SitePage } from "./site-page";

followSystemTheme();
const element = document.getElementById("page") as HTMLElement;
const { pyodide = "", build = "" } = element.dataset;

const python = new Python(pyodide, () => part("code", build));
// A home page starts it too, so that it is there by the time that a lesson has been chosen.
if (pyodide) python.start();
const first = new SitePage(element, python);
const navigation = new Navigation(first, (other) => new SitePage(other, python));
python.onRetry = () => navigation.current.onShown(); // a widget's view may be what failed to come
first.onShown().then(() => navigation.lookAhead());
// A lesson may be worked in another tab.
addEventListener("storage", () => showProgress(navigation.current.element));
