// The shape of one row in the tables of syntax constructs, and the shorthand that the tables use.
import type { NapiConfig } from '@ast-grep/napi';
import type { Language } from '../../../document/language.ts';
import type { SyntaxNode } from '../../../document/syntax-tree.ts';

export type Matcher = NapiConfig['rule'];
export type Wording = Pick<RegExp, 'test'>;

export interface Construct {
  /** Stored in checks, and read after "Never use". Rows for different languages may share one. */
  name: string;
  languages: readonly Language[];
  /** Matches a mention of it among the unwanted. The whole correction follows the mention, after ` ⟨`, as context. */
  spoken: Wording;
  /** Matches a mention, among the wanted, that rules it out. */
  implied?: RegExp;
  /** Its words usually mean something else, so it counts only where its language is named or corrected. */
  needsLanguage?: boolean;
  /** The construct that takes its place, so that the two cannot both be banned. */
  opposite?: string;
  /** Its first line decides it, so the model is stopped there and not at its end. */
  showsAtOpening?: boolean;
  rule: Matcher;
  /** Narrows the rule. */
  where?: (node: SyntaxNode) => boolean;
  /** A part of it that a correction may allow. */
  exception?: { spoken: RegExp; rule: Matcher; name: string };
  /** Text for the node that means the same, where there is any. */
  rewrite?: (node: SyntaxNode) => string | undefined;
  /** What the model is made to write in its place. */
  force?: string | ((node: SyntaxNode) => string);
  /** Code that has it, then code that only looks as if it did. */
  examples: [fire: string, quiet: string];
}

const nouns =
  'keywords?|statements?|declarations?|types?|loops?|operators?|blocks?|expressions?|calls?|syntax|units?|values?|comments?|functions?|macros?|chains?|annotations?';
const connectives =
  'in|for|on|at|to|as|when|if|here|anywhere|anymore|ever|again|please|pls|instead|only|is|are|it|its|we|i|you|this|so|like|everywhere|inside|from now|etc|into|all over|last|at all|entirely|thanks|should|must';

/** A mention that is these words and no more: "no enums here", but not "no enum prefixes". */
export function just(words: string): Wording {
  // The whole compiles to 160 KB of machine code when first used, so it is tried only where the words are there.
  const opening = new RegExp(`^(?:${words})`, 'i');
  const whole = new RegExp(
    `^(?:${words})(?:e?s|'s)?(?:\\(\\))?(?: (?:${nouns}))?(?:[^\\w\\s.={-]| [^\\w{]| (?:${connectives})\\b)`,
    'i',
  );
  return { test: (text) => opening.test(text) && whole.test(text) };
}

export const kinds = (...names: string[]): Matcher => ({ any: names.map((kind) => ({ kind })) });

export const token = (kind: string, regex: string): Matcher => ({ kind, regex });

/** A node whose field matches the regular expression. */
export const having = (kind: string, field: string, regex: string): Matcher => ({ kind, has: { field, regex } });

export const within = (matcher: Matcher): Matcher['inside'] => ({ ...matcher, stopBy: 'end' });
