/** What a student has typed, kept by worksheet, student and question, and never by place or address. */

import { inLocalStorage, keep, pageName, recall, stored } from "../storage";
import type { Question, Sheet } from "./protocol";

export interface Draft {
  typed: string;
  checked: boolean;
  /** Why the student should look at it again. */
  caution?: string;
}

/** A draft, with the question as it stood, since the teacher may edit the worksheet. */
export interface Kept extends Draft {
  version: string;
  key: string;
  text: string;
  place: number;
  questions: number;
  time: number;
}

export interface Recalled {
  /** By the key of a question that is on the paper now. */
  drafts: Map<string, Draft>;
  /** Answers to questions that have gone, or whose numbers have changed. */
  strays: Kept[];
  /** Whether they were kept by place, and so may not be beside their questions. */
  wereByPlace: boolean;
}

export class Drafts {
  readonly #prefix: string;
  /** Other views of the same paper, in this page or another. */
  readonly #others: BroadcastChannel;

  constructor(
    readonly sheet: Sheet,
    onTypedElsewhere: (key: string, draft: Draft) => void,
  ) {
    this.#prefix = `slotwidget:draft:${JSON.stringify([sheet.worksheet, sheet.key])}:`;
    this.#others = new BroadcastChannel(this.#prefix + sheet.version);
    this.#others.onmessage = ({ data }) => onTypedElsewhere(data.key, data.draft);
  }

  /** `address` is the one under which answers may have been kept by place. */
  async read(address: string): Promise<Recalled> {
    const { questions, version } = this.sheet;
    const texts = await recall(this.#prefix);
    const all = [...texts.values()].flatMap(parsed<Kept>);
    // Answers kept by place are taken over once, or they would come back when the numbers change.
    const doneMark = `${this.#prefix}taken over:${pageName(address)}`;
    const isNew = !texts.has(doneMark) && !all.some((kept) => kept.version === version);
    const takenOver = isNew ? this.#takeOver(address) : [];
    const wereByPlace = takenOver.length > 0;
    if (wereByPlace) keep(doneMark, "true");
    all.push(...takenOver);

    const drafts = new Map<string, Draft>();
    const unplaced: Kept[] = [];
    for (const kept of all.sort((a, b) => b.time - a.time)) {
      const isOnPaper = kept.version === version && questions.some(({ key }) => key === kept.key);
      if (isOnPaper) drafts.set(kept.key, kept);
      else if (kept.typed) unplaced.push(kept);
    }

    // As in marking: with as many questions as before, new words in the same place are a rewording.
    const strays: Kept[] = [];
    for (const kept of unplaced) {
      const question = questions[kept.place];
      const isSamePaper = kept.version === version && kept.questions === questions.length;
      if (isSamePaper && question && !drafts.has(question.key)) {
        const caution = `This question has changed, so check your answer. It was: ${kept.text}`;
        drafts.set(question.key, { typed: kept.typed, checked: false, caution });
      } else {
        strays.push(kept);
      }
    }
    return { drafts, strays, wereByPlace };
  }

  /** Resolves to whether it was kept. */
  write(question: Question, draft: Draft): Promise<boolean> {
    const kept = this.#keep(this.#record(question, this.sheet.questions.indexOf(question), draft));
    stored(() => this.#others.postMessage({ key: question.key, draft })); // it may have closed
    return kept;
  }

  close(): void {
    this.#others.close();
  }

  /** Keeps, by question, the answers that were kept by place. */
  #takeOver(address: string): Kept[] {
    return [...keptByPlace(this.sheet, address)].map(([place, draft]) => {
      const gone = { key: `${place}`, text: `Question ${place + 1}` };
      const kept = this.#record(this.sheet.questions[place] ?? gone, place, draft);
      this.#keep(kept);
      return kept;
    });
  }

  #record({ key, text }: Pick<Question, "key" | "text">, place: number, draft: Draft): Kept {
    const { version, questions } = this.sheet;
    return { ...draft, version, key, text, place, questions: questions.length, time: Date.now() };
  }

  #keep(kept: Kept): Promise<boolean> {
    return keep(`${this.#prefix}${kept.version}:${kept.key}`, JSON.stringify(kept));
  }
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
