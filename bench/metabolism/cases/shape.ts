// What a concept of the metabolism benchmark consists of. All cases are model-written.

export interface Concept {
  name: string;
  /** Twenty wordings of one wish, in the order in which they are given. */
  corrections: string[];
  /** The questions whose answers are corrected, in rotation. */
  taughtOn: string[];
  /** Like questions, which no correction follows. */
  askedLater: string[];
  /** The beginnings of the domain words that the corrections use. */
  taughtWords: string[];
  /** Domain words that begin no word of any correction or question. */
  heldOutWords: string[];
}

/** A question on which no concept bears, with what a right answer holds. */
export interface Unrelated {
  question: string;
  right: RegExp;
}

export interface Cases {
  concepts: Concept[];
  unrelated: Unrelated[];
}

export const lines = (text: string) => text.trim().split(/\s*\n\s*/);
export const words = (text: string) => text.trim().split(/\s+/);
