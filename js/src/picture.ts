/** Draws the shapes that Python laid out for an answer. */

import type { Narrowing, Picture, Shape } from "./ask/protocol";
import { h, svg } from "./dom";
import type { Face } from "./faces";

const LARGEST_SYMBOL = 32;
const SMALLEST_NUMERAL = 22;
/** A picture scrolls rather than shrink further. */
const SMALLEST_SCALE = 0.75;

/** The attributes that give an element its look, and its colour in either theme. */
function painted(look: string, [light, dark]: Shape["colour"], style = "") {
  return { class: `painted ${look}`, style: `--light:${light};--dark:${dark};${style}` };
}

function drawn(shape: Shape, face: Face): Element {
  const { kind, look, colour, x, y, w, h: tall, text, name, points } = shape;
  const paint = painted(look, colour);
  if (kind === "line") return svg("line", { ...paint, x1: x, y1: y, x2: x + w, y2: y + tall });
  if (kind === "area") return svg("polygon", { ...paint, points: points ?? null });
  if (kind === "box") {
    const place = { x, y, width: w, height: tall, rx: look.includes("node") ? 8 : null };
    const boxLook = Math.min(w, tall) < 3 ? `${look} thin` : look;
    return svg("rect", { ...painted(boxLook, colour), ...place }, name && svg("title", {}, name));
  }
  const image = kind === "symbol" && face(name);
  const isTooSmall = /^\d+$/.test(name) && Math.min(w, tall) < SMALLEST_NUMERAL;
  if (!(image instanceof SVGElement) || isTooSmall) {
    return svg("text", { ...paint, x: x + w / 2, y: y + tall / 2 }, text);
  }
  const size = Math.min(w - 2, tall - 2, LARGEST_SYMBOL);
  const place = { x: x + (w - size) / 2, y: y + (tall - size) / 2, width: size, height: size };
  // A bell or a lemon would be lost on gold.
  const disc = { cx: 32, cy: 32, r: 34, fill: "var(--ivory)" };
  const frame = { ...place, class: `mark ${look}`, viewBox: "-3 -3 70 70" };
  return svg("svg", frame, look.includes("on-gold") && svg("circle", disc), ...image.children);
}

export function pictureOf(picture: Picture, face: Face): HTMLElement {
  const { width, height, isWide, label, shapes } = picture;
  // Boxes are kept apart from the rest, so that each stays the same element and can fade in place.
  const layers = [
    shapes.filter(({ look }) => look === "rule"),
    shapes.filter(({ kind }) => kind === "box"),
    shapes.filter(({ kind, look }) => kind !== "box" && look !== "rule"),
  ].map((layer) => svg("g", {}, ...layer.map((shape) => drawn(shape, face))));
  const style = isWide ? `min-width:${width * SMALLEST_SCALE}px` : null;
  const canvas = svg(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, style, "aria-hidden": true },
    ...layers,
  );
  const tabindex = isWide ? 0 : null;
  return h("div", { class: "picture", role: "img", "aria-label": label, tabindex }, canvas);
}

/** The sample space as a bar, with what the condition leaves and the event's share of that. */
export function narrowingOf({ text, left, hit, colours }: Narrowing): HTMLElement[] {
  const [outColour, leftColour, hitColour] = colours;
  const hits = h("div", painted("", hitColour, `width:${100 * hit}%`));
  const kept = h("div", painted("", leftColour, `width:${100 * left}%`), hits);
  return [h("span", "hint", text), h("div", painted("", outColour), kept)];
}
