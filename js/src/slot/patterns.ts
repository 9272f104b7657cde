/** A rule of the pay table, drawn as the symbols that it asks for. */

import { type Child, h } from "../dom";
import type { Face } from "../faces";
import type { Description, Rule } from "./protocol";

export function tile(term: string[], machine: Description, face: Face): HTMLElement {
  const part = (name: string) => (machine.symbols.includes(name) ? face(name) : name);
  return term.length
    ? h("span", "tile", ...term.flatMap((name, at) => [at > 0 && "/", part(name)]))
    : h("span", "tile anything", "any");
}

export function direction(machine: Description): string {
  return machine.bothWays ? "from an end" : "from left";
}

/** Where scatters count. A single row is drawn between its neighbours, which do not. */
export function inView(machine: Description): string {
  return machine.rows === 1 ? "on the line" : "in view";
}

export function pattern(rule: Rule, machine: Description, face: Face): HTMLElement {
  const draw = (term: string[]) => tile(term, machine, face);
  const [term = []] = rule.terms;
  const counted = (count: number, ...what: Child[]) => [h("b", {}, `${count}×`), ...what];
  // A long name written out for every reel would not fit on a row.
  const repeatsWords =
    rule.terms.every((each) => String(each) === String(term)) && draw(term).textContent.length > 4;
  const parts = {
    reels: () => (repeatsWords ? counted(rule.terms.length, draw(term)) : rule.terms.map(draw)),
    alike: () => counted(rule.count, h("span", "tile anything", "the same symbol")),
    any: () => counted(rule.count, draw(term), "anywhere"),
    run: () => counted(rule.count, draw(term), direction(machine)),
    scatter: () => counted(rule.count, draw(term), inView(machine)),
  }[rule.kind]();
  return h("span", { class: "pattern", role: "img", "aria-label": rule.pattern }, ...parts);
}
