/** How a symbol looks: a drawing, a playing card, a numeral, or the user's own text or emoji. */

import { h, setAttributes, svg } from "./dom";
import drawings from "./symbols.svg";

export type Face = (symbol: string) => Element;

const CARD = /^(ace|jack|queen|king|10|[2-9])$/i;
const NUMERAL_COLOURS = [
  ...["#475569", "#0e7490", "#2563eb", "#15803d", "#9333ea"],
  ...["#b45309", "#0e7490", "#dc1f35", "#be185d", "#4d7c0f"],
];
/** For each face of a die, the places of its pips in a grid of nine. */
const PIPS = ["4", "26", "246", "0268", "02468", "023568"];
const HEART = "M0 8C-13 0-9-9-4-8-2-8-1-7 0-5 1-7 2-8 4-8 9-9 13 0 0 8z";
const SPADE = "M0-9C-13 0-9 7-4 6-3 6-2 5-1 4L-3 10H3L1 4C2 5 3 6 4 6 9 7 13 0 0-9z";

/** The drawings that `<use>` refers to. Each shadow root needs its own copy. */
export function sprite(): Element {
  const holder = h("div", "unseen");
  setAttributes(holder, { "aria-hidden": true });
  holder.innerHTML = drawings;
  return holder;
}

function picture(...parts: SVGElement[]): Element {
  return svg("svg", { class: "face", viewBox: "0 0 64 64", "aria-hidden": true }, ...parts);
}

function lettering(text: string, y: number, size: number, look: Record<string, string | number>) {
  const style = { x: 32, y, "font-size": size, "font-weight": 800, "text-anchor": "middle" };
  return svg("text", { ...style, ...look }, text);
}

function card(name: string): Element {
  const rank = /\d/.test(name) ? name : name.charAt(0).toUpperCase();
  const red = "AQ3579".includes(rank);
  const fill = red ? "#cf1730" : "#1b2233";
  const paper = { fill: "JQK".includes(rank) ? "#fff3cd" : "#fff", stroke: "#8b93a7" };
  return picture(
    svg("rect", { x: 9, y: 2, width: 46, height: 60, rx: 6, ...paper }),
    lettering(rank, 31, 27, { fill, "font-family": "Georgia,serif" }),
    svg("path", { d: red ? HEART : SPADE, transform: "translate(32 46)", fill }),
  );
}

function numeral(digits: string): Element {
  const fill = NUMERAL_COLOURS[Number(digits) % 10] ?? "";
  if (digits !== "7") {
    return picture(
      svg("circle", { cx: 32, cy: 32, r: 28, fill }),
      svg("circle", { cx: 32, cy: 32, r: 21, fill: "#fff" }),
      lettering(digits, digits.length > 1 ? 40.5 : 43, digits.length > 1 ? 24 : 31, { fill }),
    );
  }
  const d = "M10 7h45v10C42 29 37 42 36 58H18c2-15 9-27 19-37H20v6H10z";
  const edge = { stroke: "#f5b300", "stroke-width": 3.5, "stroke-linejoin": "round" };
  return picture(svg("path", { d, fill, ...edge }));
}

function die(value: number): Element {
  const pips = [...(PIPS[value - 1] ?? "")].map((place) => {
    const [cx, cy] = [18 + (Number(place) % 3) * 14, 18 + Math.floor(Number(place) / 3) * 14];
    return svg("circle", { cx, cy, r: 5.4, fill: value === 1 ? "#cf1730" : "#1b2233" });
  });
  const look = { fill: "#fff", stroke: "#545e75", "stroke-width": 2.5 };
  return picture(svg("rect", { x: 4, y: 4, width: 56, height: 56, rx: 11, ...look }), ...pips);
}

function coin(side: string): Element {
  const [fill, rim, ink] =
    side === "H" ? ["#ffd34d", "#d19a00", "#6b4a00"] : ["#dfe4ee", "#98a1b5", "#39425a"];
  return picture(
    svg("circle", { cx: 32, cy: 32, r: 28, fill, stroke: rim, "stroke-width": 3 }),
    svg("circle", { cx: 32, cy: 32, r: 22, fill: "none", stroke: rim }),
    lettering(side, 42.5, 30, { fill: ink }),
  );
}

function words(name: string): Element {
  const letters = (word: string) => word.replace(/\u200d.|[\p{M}\p{Emoji_Modifier}]/gu, "");
  const longest = Math.max(...name.split(" ").map((word) => [...letters(word)].length));
  const face = h("span", { class: "face words", "aria-hidden": true }, name);
  face.style.setProperty("--letters", String(Math.min(Math.max(longest, name.length / 3), 12)));
  return face;
}

/** The faces for one machine's symbols. A 7 is a card only in the company of other cards. */
export function facesFor(symbols: string[]): Face {
  const isDeck = symbols.every((name) => CARD.test(name)) && symbols.some((n) => /\D/.test(n));
  const whole = [...symbols].sort().join();
  return (name) => {
    if (whole === "1,2,3,4,5,6") return die(Number(name));
    if (whole === "H,T") return coin(name);
    const id = name.toLowerCase();
    if (isDeck && CARD.test(name)) return card(name);
    if (/^\d\d?$/.test(name)) return numeral(name);
    if (drawings.includes(`<symbol id="${id}" `)) return picture(svg("use", { href: `#${id}` }));
    return words(name);
  };
}
