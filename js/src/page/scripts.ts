/** Scripts that a page holds as text. */

import type { View } from "./stage";

export function scriptURL(text: string): string {
  return URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
}

/** A widget's bundle, from a .gz in base 64. */
export async function unpackedView(base64: string): Promise<View> {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return (await import(scriptURL(await new Response(stream).text()))).default;
}

/** The text of an element, which may be at the end of a file that is still arriving. */
export async function textWhenLoaded(id: string): Promise<string | undefined> {
  if (document.readyState === "loading") {
    await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  }
  return document.getElementById(id)?.textContent ?? undefined;
}
