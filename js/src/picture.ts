/** Draws the shapes that Python laid out for an answer. */

import type { Picture, Shape } from "./ask/protocol";
import { h, svg } from "./dom";
import type { Face } from "./faces";

const LARGEST_SYMBOL = 32;

function drawn({ kind, look, x, y, w, h: tall, text }: Shape, face: Face): Element {
  if (kind === "line") return svg("line", { class: look, x1: x, y1: y, x2: x + w, y2: y + tall });
  if (kind === "text") return svg("text", { class: look, x, y }, text);
  if (kind === "box") {
    const place = {
      class: `${look} ${Math.min(w, tall) < 3 ? "thin" : ""}`,
      x,
      y,
      width: w,
      height: tall,
    };
    return svg(
      "rect",
      { ...place, rx: look.includes("node") ? 8 : null },
      text && svg("title", {}, text),
    );
  }
  const image = face(text);
  if (!(image instanceof SVGElement) || (/^\d+$/.test(text) && Math.min(w, tall) < 22)) {
    const letters = [...text].slice(0, Math.max(Math.floor(w / 7.5), 1)).join("");
    return svg("text", { class: look, x: x + w / 2, y: y + tall / 2 }, letters);
  }
  const size = Math.min(w - 2, tall - 2, LARGEST_SYMBOL);
  const place = { x: x + (w - size) / 2, y: y + (tall - size) / 2, width: size, height: size };
  // A bell or a lemon would be lost on gold.
  const backing = look === "dark" && svg("circle", { cx: 32, cy: 32, r: 34, fill: "#fffef8" });
  const frame = { ...place, class: `mark ${look}`, viewBox: "-3 -3 70 70" };
  return svg("svg", frame, backing, ...image.children);
}

export function pictureOf({ width, height, label, shapes }: Picture, face: Face): HTMLElement {
  // Boxes are kept apart from the rest, so that each stays the same element and can fade in place.
  const layers = [["line rule"], ["box"], ["line", "symbol", "text"]].map((kinds, layer) => {
    const isRule = (shape: Shape) => shape.look === "rule";
    const own = shapes.filter((each) =>
      layer ? kinds.includes(each.kind) && !isRule(each) : isRule(each),
    );
    return svg("g", {}, ...own.map((shape) => drawn(shape, face)));
  });
  const picture = svg("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, ...layers);
  return h("div", { class: "picture", role: "img", "aria-label": label }, picture);
}
