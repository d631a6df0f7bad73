// Cuts a statement's words into clauses, and finds the verb of each.
import * as vocabulary from './vocabulary.ts';
import { isBreak, type Word } from './words.ts';

const { auxiliaries, changeVerbs, copulas, determiners, plainVerbs, prepositions, removalVerbs, speakers } = vocabulary;

/** A piece without a verb stays with its neighbour: "in staging, the port is 80", "8443, not 8080", "a, b and c". */
export function clausesOf(words: Word[]): Word[][] {
  const clauses: Word[][] = [];
  const carried: Word[] = [];
  for (const [opening, ...own] of piecesOf(words)) {
    const last = clauses.at(-1);
    const says = own.some(({ term }) => term);
    const joins = /^(?:[,(、，]|and)$/.test(opening?.text ?? '');
    if (own.length === 0 || !opening) continue;
    const subject = last && opening.text === ',' && carried.length === 0 ? subjectAwaiting(last, own) : undefined;
    if (subject) clauses.splice(-1, 1, [...subject, ...own.filter(({ text }) => text !== 'which')]);
    else if (
      opening.text === ':' &&
      last &&
      carried.length === 0 &&
      verbAt(last) < 0 &&
      verbAt(own) < 0 &&
      last.some(({ term }) => term)
    )
      last.push({ ...opening, text: 'is' }, ...own);
    else if (opening.text === ':' && last?.some(({ text }) => text === 'new') && verbAt(own) < 0)
      last.push({ ...opening, text: ',' }, ...own);
    else if (verbAt(own) >= 0) clauses.push([...carried.splice(0), ...own]);
    else if (carried.length > 0) carried.push(opening, ...own);
    else if (last && joins && (verbAt(last) >= 0 || own[0]?.text === 'not')) last.push(opening, ...own);
    else if (says && prepositions.has(own[0]?.text ?? '')) carried.push(...own);
    else if (last && opening.text === 'and') last.push(opening, ...own);
    else clauses.push(own);
  }
  return carried.length > 0 ? [...clauses, carried] : clauses;
}

/** The subject in "there is a fee, which is 3", "the fee, which is 3" and "the fee, as far as I know, is 3". */
function subjectAwaiting(last: Word[], piece: Word[]): Word[] | undefined {
  const relative = piece[0]?.text === 'which' && verbAt(piece) >= 0;
  const existence = last.findIndex(({ text }, index) => copulas.has(text) && last[index - 1]?.text === 'there');
  if (relative && existence > 0 && !last.some(({ sort }) => sort)) return last.toSpliced(existence, 1);
  const bare = verbAt(last) < 0 && determiners.has(last[0]?.text ?? '');
  const continues = relative || copulas.has(piece[0]?.text ?? '') || piece.every(({ text }) => text === 'just');
  return bare && continues ? last : undefined;
}

/** "It is Ada who signs" says "Ada signs". */
export function withoutCleft(clause: Word[]): Word[] {
  const who = clause.findIndex(({ text }) => text === 'who');
  const cleft = who > 2 && clause[0]?.text === 'it' && clause[1]?.text === 'is';
  return cleft ? clause.toSpliced(who, 1).slice(2) : clause;
}

/** Each piece begins with the word that opened it. "And" opens one only after a verb. */
function piecesOf(words: Word[]): Word[][] {
  let piece: Word[] = [{ text: '.', term: '', start: 0, end: 0 }];
  const pieces = [piece];
  for (const word of words) {
    if (isBreak(word) || (word.text === 'and' && verbAt(piece.slice(1)) >= 0)) {
      piece = [word];
      pieces.push(piece);
    } else piece.push(word);
  }
  return pieces;
}

/** The index of the first word of the verb, or -1. */
export function verbAt(words: Word[]): number {
  const textAt = (index: number) => words[index]?.text ?? '';
  const helps = (text: string) => copulas.has(text) || auxiliaries.has(text);
  const known = words.findIndex(({ text, term }, index) => {
    if (helps(text) || text === 'formerly') return true;
    if (determiners.has(textAt(index - 1)) || copulas.has(textAt(index + 1))) return false;
    if (text === 'back') return /^(?:to|on|in|at)$/.test(textAt(index + 1));
    if (vocabulary.decidingVerbs.has(text) && vocabulary.deciders.has(textAt(index - 1))) return true;
    if (/^(?:it|s?he)$/.test(textAt(index - 1)) && index < 3 && term && /[^su]s$/.test(text)) return true;
    const afterSpeaker = speakers.has(
      words.slice(0, index).findLast((word) => word.term || speakers.has(word.text))?.text ?? '',
    );
    return plainVerbs.has(text) || changeVerbs.has(text) || removalVerbs.has(text) || (afterSpeaker && term !== '');
  });
  if (known >= 0) return known;
  // Otherwise it is the last plain word before the value begins: "the queue retries 5 times", "logs rotate daily".
  const first = words.findIndex(({ term }) => term);
  const opensValue = ({ text, sort }: Word) => prepositions.has(text) || determiners.has(text) || sort !== undefined;
  if (first === 0 && /^(?:the|our|a|an|all)$/.test(textAt(1)) && !words[0]?.sort) return 0;
  for (let index = first + 1; first >= 0 && index < words.length - 1; index++) {
    const [word, next] = [words[index], words[index + 1]];
    const agrees = [word, next].every((each) => each?.term && /[^su]s$/.test(each.text));
    if (
      word?.term &&
      !word.sort &&
      (agrees || /^(?:now|not|also)$/.test(textAt(index - 1)) || (next && opensValue(next)))
    )
      return index;
  }
  return words.findIndex(
    ({ text, term }, index) => index > first && index < words.length - 1 && term && /[^su]s$|ed$/.test(text),
  );
}
