/** What a student has typed, kept by worksheet, student and question, and never by place or address. */

import { inLocalStorage, keep, pageName, recall, stored } from "../storage";
import type { Question, QuestionPart, Sheet } from "./protocol";

export interface Draft {
  typed: string;
  checked: boolean;
  /** Why the student should look at it again. */
  caution?: string;
}

/** An answer box: a part, with the question that it belongs to. */
export interface Box {
  question: Question;
  part: QuestionPart;
}

/** A draft, with its part as that stood, since the teacher may edit the worksheet. */
export interface Kept extends Draft {
  version: string;
  key: string;
  text: string;
  /** Among the parts of its question, of which there were `questions`. */
  place: number;
  questions: number;
  time: number;
}

export interface Recalled {
  /** By the name of a box that is on the paper now. */
  drafts: Map<string, Draft>;
  /** Answers to questions that have gone, or whose numbers have changed. */
  strays: Kept[];
  /** Whether they were kept by place, and so may not be beside their questions. */
  wereByPlace: boolean;
}

export function nameOf({ question, part }: Box): string {
  return `${question.version}:${part.key}`;
}

export class Drafts {
  readonly #prefix: string;
  /** Other views of the same paper, in this page or another. */
  readonly #others: BroadcastChannel;

  constructor(
    readonly sheet: Sheet,
    onTypedElsewhere: (name: string, draft: Draft) => void,
  ) {
    this.#prefix = `slotwidget:draft:${JSON.stringify([sheet.worksheet, sheet.key])}:`;
    this.#others = new BroadcastChannel(this.#prefix);
    this.#others.onmessage = ({ data }) => onTypedElsewhere(data.name, data.draft);
  }

  /** `address` is the one under which answers may have been kept by place. */
  async read(address: string): Promise<Recalled> {
    const texts = await recall(this.#prefix);
    const all = [...texts.values()].flatMap(parsed<Kept>);
    const questionOf = (kept: Kept) =>
      this.sheet.questions.find(({ version }) => version === kept.version);
    // Answers kept by place are taken over once, or they would come back when the numbers change.
    const doneMark = `${this.#prefix}taken over:${pageName(address)}`;
    const isNew = !texts.has(doneMark) && !all.some(questionOf);
    const takenOver = isNew ? this.#takeOver(address) : [];
    const wereByPlace = takenOver.length > 0;
    if (wereByPlace) keep(doneMark, "true");
    all.push(...takenOver);

    const drafts = new Map<string, Draft>();
    const unplaced: Kept[] = [];
    for (const kept of all.sort((a, b) => b.time - a.time)) {
      const question = questionOf(kept);
      const part = question?.parts.find(({ key }) => key === kept.key);
      if (question && part) drafts.set(nameOf({ question, part }), kept);
      else if (kept.typed) unplaced.push(kept);
    }

    // As in marking: with as many parts as before, new words in the same place are a rewording.
    const strays: Kept[] = [];
    for (const kept of unplaced) {
      const question = questionOf(kept);
      const part = question?.parts.length === kept.questions && question.parts[kept.place];
      if (question && part && !drafts.has(nameOf({ question, part }))) {
        const caution = `This question has changed, so check your answer. It was: ${kept.text}`;
        drafts.set(nameOf({ question, part }), { typed: kept.typed, checked: false, caution });
      } else {
        strays.push(kept);
      }
    }
    return { drafts, strays, wereByPlace };
  }

  /** Resolves to whether it was kept. */
  write(box: Box, draft: Draft): Promise<boolean> {
    const { question, part } = box;
    const kept = this.#keep(record(question, part, question.parts.indexOf(part), draft));
    stored(() => this.#others.postMessage({ name: nameOf(box), draft })); // it may have closed
    return kept;
  }

  close(): void {
    this.#others.close();
  }

  /** Keeps, by question, the answers that were kept by place. Only format 1 has any. */
  #takeOver(address: string): Kept[] {
    const [question] = this.sheet.questions;
    if (!question || question.title) return [];
    return [...keptByPlace(this.sheet, address)].map(([place, draft]) => {
      const gone = { key: `${place}`, text: `Question ${place + 1}` };
      const kept = record(question, question.parts[place] ?? gone, place, draft);
      this.#keep(kept);
      return kept;
    });
  }

  #keep(kept: Kept): Promise<boolean> {
    return keep(`${this.#prefix}${kept.version}:${kept.key}`, JSON.stringify(kept));
  }
}

function record(
  { version, parts }: Question,
  { key, text }: Pick<QuestionPart, "key" | "text">,
  place: number,
  draft: Draft,
): Kept {
  return { ...draft, version, key, text, place, questions: parts.length, time: Date.now() };
}

/** The draft in some JSON, as a list of one, or of none if it is damaged. */
function parsed<D extends Draft>(json: string): D[] {
  const draft = stored(() => JSON.parse(json));
  return typeof draft?.typed === "string" ? [draft] : [];
}

/**
 * The answers that the first release kept, as `slotwidget:[address, title, student]:place`: those
 * of this address or, failing that, of a page of this name. They stay, for pages of that release.
 */
function keptByPlace({ title, key: student }: Sheet, address: string): Map<number, Draft> {
  const [here, moved] = [new Map<number, Draft>(), new Map<number, Draft>()];
  const entries = inLocalStorage("slotwidget:[");
  // Moodle's address holds a number that rises with each change, and the latest should win.
  entries.sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));
  for (const [name, json] of entries) {
    const [, whose = "", place] = /^slotwidget:(.*):(\d+)$/s.exec(name) ?? [];
    const [itsAddress, itsTitle, itsStudent] = stored(() => JSON.parse(whose)) ?? [];
    const [draft] = parsed(json);
    if (!draft?.typed || itsTitle !== title || itsStudent !== student) continue;
    if (itsAddress === address) here.set(Number(place), draft);
    else if (pageName(itsAddress) === pageName(address)) moved.set(Number(place), draft);
  }
  return here.size ? here : moved;
}
