/** Saves files to the user's computer, and opens machines and games from it. */

import { button, h, setAvailable } from "../dom";
import { download } from "../download";
import type { Shell } from "../shell";
import type { Dialog } from "./dialog";
import type { Fields, Protocol } from "./protocol";

/** A larger message would break the connection to the kernel. */
const MOST_MEGABYTES = 4;
const PAGE_PATIENCE_MS = 7900;

function asBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file);
  });
}

export function fileButtons(
  { bridge, alerts }: Shell<Protocol>,
  dialog: Dialog,
  typed: () => Promise<Fields | null>,
  onOpened: () => void,
): HTMLElement {
  async function save(kind: string): Promise<void> {
    const fields = kind === "machine" ? await typed() : {};
    if (!fields) return;
    const reply = await bridge.command("download", { kind, fields });
    if (reply?.result) download(reply.result);
  }

  const page = button("Save as web page", async () => {
    if (page.matches("[aria-disabled=true]")) return;
    setAvailable(page, false); // packing the code takes a few seconds
    const fields = await typed();
    const reply = fields && (await bridge.command("save_page", { fields }, PAGE_PATIENCE_MS));
    if (reply?.result) download(reply.result);
    setAvailable(page, true);
  });

  const picker = h("input", { type: "file", accept: ".toml,.json,.txt", hidden: true });
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    const fits = file.size <= MOST_MEGABYTES * 1e6;
    const data = fits ? await asBase64(file).catch(() => null) : null;
    picker.value = ""; // so that the same file can be chosen again
    if (!fits) {
      alerts.show(`${file.name}: The widget opens files up to ${MOST_MEGABYTES} MB.`);
    } else if (data === null) {
      alerts.show(`${file.name}: It cannot be read.`);
    } else {
      const open = async () => Boolean(await bridge.command("open", { file: file.name, data }));
      await typed(); // so that no tool writes to the fields afterwards
      if (await dialog.replaceBy(open)) onOpened();
    }
  });

  return h(
    "div",
    "row",
    button("Open a file", () => picker.click()),
    button("Save machine", () => save("machine"), { look: "slots-only" }),
    button("Save game", () => save("game")),
    button("Moves as CSV", () => save("moves")),
    page,
    picker,
  );
}
