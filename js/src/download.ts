/** Offers a text file to the browser, which may block the download and not say so. */

import { h } from "./dom";

export function download({ name, text }: { name: string; text: string }): void {
  const href = URL.createObjectURL(new Blob([text]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
