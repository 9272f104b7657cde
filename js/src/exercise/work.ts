/** A student's work on an exercise, which the browser keeps, since it outlives any Python. */

import { keep, recall, stored } from "../storage";

const PREFIX = "slotwidget:exercise:";

export interface Work {
  /** What is in the box, which Python may not have seen. */
  typed: string;
  /** The last answer that counted as a try. */
  tried: string;
  isCorrect: boolean;
}

export const NO_WORK: Work = { typed: "", tried: "", isCorrect: false };

export function keepWork(key: string, work: Work): void {
  keep(PREFIX + key, JSON.stringify(work));
}

/** The work on each exercise whose key starts with this, by its key. */
export async function recallWork(start = ""): Promise<Map<string, Work>> {
  const found = new Map<string, Work>();
  for (const [name, json] of await recall(PREFIX + start)) {
    const work = stored(() => JSON.parse(json));
    const isWhole = typeof work?.typed === "string" && typeof work.tried === "string";
    if (isWhole) found.set(name.slice(PREFIX.length), work);
  }
  return found;
}
