/** The large texts that pages share: Python's code, the widgets' views and a saved page's script. */

import { h } from "../dom";
import { textWhenLoaded } from "../page/scripts";

declare global {
  /** Each file in the site's assets folder is a script that puts its text here. */
  var slotwidgetParts: Record<string, string>;
}

globalThis.slotwidgetParts = {};
const found = new Map<string, Promise<string>>();

/** A lesson that is one file holds its parts. A site has them beside it. */
export function part(name: string, build: string): Promise<string> {
  const finding =
    found.get(name) ??
    textWhenLoaded(`part-${name}`).then((text) => text ?? fromAssets(name, build));
  found.set(name, finding);
  finding.catch(() => found.delete(name));
  return finding;
}

/** As a script, since a site that is opened from disk may not fetch its own files. */
function fromAssets(name: string, build: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const script = h("script", { src: `assets/${name}.js?${build}` });
    // What loads may be something else, such as a network's login page.
    script.onload = script.onerror = () => {
      const text = slotwidgetParts[name];
      if (text) resolve(text);
      else reject(new Error(`${script.src} could not be reached.`));
    };
    document.head.append(script);
  });
}
