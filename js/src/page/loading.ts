/** Starts Pyodide with NumPy, tells how far it has got, and names the file if one fails. */

import type { loadPyodide, PyodideAPI } from "pyodide";
import type { News } from "./messages";
import siteCustomize from "./sitecustomize.py";

/** Roughly, unpacked. It only paces the bar. */
const BYTES = 17_000_000;
const SHARE_FOR_DOWNLOADS = 0.7;

export function startPyodide(
  indexURL: string,
  onProgress: (progress: News["progress"]) => void,
): Promise<PyodideAPI> {
  let received = 0;
  const plainFetch = fetch;
  const unreachable = (url: unknown) => new Error(`${url} could not be reached.`);

  async function watchedFetch(...[url, options]: Parameters<typeof fetch>): Promise<Response> {
    const response = await plainFetch(url, options).catch(() => Promise.reject(unreachable(url)));
    if (!response.ok) throw new Error(`${url} answered with error ${response.status}.`);
    const counter = new TransformStream<Uint8Array>({
      transform(chunk, onward) {
        received += chunk.length;
        const share = SHARE_FOR_DOWNLOADS * Math.min(received / BYTES, 1);
        onProgress({ share, doing: `Loading Python: ${(received / 1e6).toFixed(1)} MB` });
        onward.enqueue(chunk);
      },
    });
    // Not every host knows this type, and a browser compiles nothing else.
    const headers = String(url).endsWith(".wasm") ? { "content-type": "application/wasm" } : null;
    return new Response(response.body?.pipeThrough(counter), {
      headers: headers ?? response.headers,
    });
  }

  /** Moodle serves .mjs with an unknown type, which a browser will not import as it comes. */
  async function importScript(name: string) {
    const text = await (await watchedFetch(indexURL + name)).text();
    const url = URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
    return import(url).catch(() => Promise.reject(new Error(`${indexURL}${name} is no script.`)));
  }

  async function start(): Promise<PyodideAPI> {
    const loader = await importScript("pyodide.mjs");
    const pyodide = await (loader.loadPyodide as typeof loadPyodide)({
      indexURL,
      // Pyodide calls this once it has asked for its other files, so they all arrive together.
      createPyodideModule: async (settings) =>
        (await importScript("pyodide.asm.mjs")).default(settings),
      packages: ["numpy"],
      fsInit: async (files, { sitePackages }) =>
        files.writeFile(`${sitePackages}/sitecustomize.py`, siteCustomize),
    });
    onProgress({ share: 0.8, doing: "Starting Python" });
    pyodide.pyimport("numpy");
    onProgress({ share: 0.92, doing: "Nearly ready" });
    return pyodide;
  }

  // Pyodide only logs most failures, and then waits for ever.
  return new Promise((resolve, reject) => {
    const watch = <T>(step: Promise<T>) => new Promise<T>((done) => step.then(done, reject));
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (...given) => watch(instantiateStreaming(...given));
    globalThis.fetch = (...given) => watch(watchedFetch(...given));
    start()
      .then(resolve, reject)
      .finally(() => {
        globalThis.fetch = plainFetch;
      });
  });
}
