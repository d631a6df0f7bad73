// What a kind of check must be able to do. A family is a few kinds, with the phrasings that compile to them.
import type { z } from 'zod';
import type { Check, Scope } from './check.ts';
import type { Correction } from './compile/correction.ts';
import type { CodeBlock, Document, Span } from './document/document.ts';
import type { Language } from './document/language.ts';

export interface Edit extends Span {
  text: string;
}

/**
 * A place where a check is broken, and the remedies for it. The gate prefers a fill, then a repair, and only then
 * rewinds; a breach with a fill or a repair does not interrupt the model.
 */
export interface Breach extends Span {
  /** One sentence about this place, for a diagnostic. */
  message: string;

  /** Edits that mend it and change nothing else, or undefined where that turns out not to be safe. Also the quick fix. */
  repair?: () => Edit[] | undefined;
  fill?: Fill;
  /** Without it, the gate rewinds to `start` and avoids the breach's own text. */
  steer?: Steer;
}

/** A small missing piece, such as a docstring, that the model writes into an answer that is otherwise finished. */
export interface Fill {
  /** The model sees the answer up to here, then `opening`. */
  at: number;
  opening: string;
  maxTokens: number;
  /** Asked as the model writes: the edits once it has written enough, `'more'` until then, undefined to give up. */
  finish(written: string): Edit[] | 'more' | undefined;
}

/** The answer is cut at `at`, and the model goes on from there. */
export interface Steer {
  at: number;
  /** Written for the model, as the start of what follows. */
  force?: string;
  /** Must not come next, after `force`. */
  avoid?: string[];
  /** The answer ends there, after `force`, as when it has grown too long. This interrupts the model in any case. */
  ends?: boolean;
  /** Interrupts the model although a repair would do, to save the tokens of what that would delete. */
  saves?: boolean;
}

/** Examples as Markdown answers. The first of each list is shown to the user. */
export interface Examples {
  fire: string[];
  quiet: string[];
}

/** The parameters of the checks of another kind that are in force in a block. */
export type InForce = <Parameters>(kind: Kind<Parameters>, block: CodeBlock) => Parameters[];

export interface Kind<Parameters = unknown> {
  name: string;
  schema: z.ZodType<Parameters>;
  /**
   * `document.blocks` holds only those in scope. What may yet come, in an incomplete document or an unclosed block, is
   * not missing. `siblings` are the parameters of all checks of this kind in force there, this one included, so that
   * one repair can satisfy them all.
   */
  find(parameters: Parameters, document: Document, siblings: readonly Parameters[], inForce?: InForce): Breach[];
  /** In plain words, with no full stop: "Never import requests; use httpx". */
  describe(parameters: Parameters): string;
  /** `language` is one that the check's scope allows, where the scope names any. */
  examples(parameters: Parameters, language: Language | undefined): Examples;
  /** Whether two checks cannot both hold, or say different things of one subject, so that the newer replaces the older. */
  displaces(newer: Parameters, older: Parameters): boolean;
  /** The words by which a user would name what it bans or requires, when waiving it or asking about it. */
  keywords(parameters: Parameters): string[];
  /** True where a breach shows in a fragment of code, so that code outside a fence is given to `find` too. */
  judgesFragments?(parameters: Parameters): boolean;
  /** True where a fill or a repair nearly always mends a breach, so that the prompt need not carry the rule. */
  mendsItself(parameters: Parameters): boolean;
  /** True where a growing answer is worth checking even so, for a steer that `saves`. */
  savesTokens?(parameters: Parameters): boolean;
  /** True where the question asks for something that the check would spoil. A scar holds all the same. */
  givesWay?(parameters: Parameters, question: string): boolean;
}

export interface Family {
  kinds: readonly Kind[];
  /** The checks that the correction asks for, among this family's kinds. Where in doubt, none. */
  compile(correction: Correction): Check[];
}

/** A check of the given kind, with its parameters type-checked. */
export function checkOf<Parameters>(
  kind: Kind<Parameters>,
  parameters: Parameters,
  scope: Scope = {},
  target: Check['target'] = 'both',
): Check {
  return { kind: kind.name, parameters, target, scope };
}

/** Code as a Markdown answer. */
export function fenced(language: Language, code: string): string {
  return `\`\`\`${language === 'shell' ? 'bash' : language}\n${code}\n\`\`\``;
}
