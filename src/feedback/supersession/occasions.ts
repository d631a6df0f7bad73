// Tells when something happened from how things stand: "we skipped the deploy on Monday" sets no deploy day.
import type { Claim } from './claims.ts';
import { changeVerbs, copulas, decidingVerbs, removalVerbs } from './vocabulary.ts';
import { isPast, isQuantity, says, type Word } from './words.ts';

const day = '(?:mon|tues|wednes|thurs|fri|satur|sun)day';
const once = new RegExp(
  `\\b(?:yesterday|today|(?:on|last|this) ${day}|(?:last|this) (?:night|morning|week(?:end)?))\\b`,
  'i',
);
const period = new RegExp(
  `^(?:(?:over|during|in|on|at|last|this|earlier) )+(?:the )?(?:weekend|holidays?|break|night|spring|summer|autumn|fall|winter|christmas|easter|${day}|(?:jan|febr)uary|march|april|may|june|july|august|\\w+ber|20\\d\\d)$`,
);
const begins = /^(?:started|began|went|became|made|got|took|joined|signed|installed)$/;

const wasDone = ({ verb, words }: Claim) =>
  !says(words, copulas) &&
  (verb ? isPast(verb) || /^(?:ran|met|sold|sent)$/.test(verb.text) : words.some(({ text }) => text === 'had'));

/** Whether a claim of this statement tells of one past occasion, on which nothing was changed or decided. */
export function happenedOnce(claim: Claim, statement: string): boolean {
  const { words, verb, link, value, denied } = claim;
  const lasts =
    [changeVerbs, decidingVerbs, removalVerbs].some((verbs) => says(words, verbs)) ||
    begins.test(verb?.text ?? '') ||
    words.some(({ text }) => /^(?:(?:on|in)?to|now|as|back)$/.test(text)) ||
    (link !== '' && value.some(({ role }) => role));
  return !lasts && denied.length === 0 && wasDone(claim) && once.test(statement.slice(claim.start, claim.end));
}

/** Whether it tells of what is usual, and so outlasts any one occasion. */
export function isUsual(claim: Claim): boolean {
  const recurs = claim.words.some(({ text, sort }) => sort === 'frequency' || /^(?:every|each|\w+days)$/.test(text));
  return (
    recurs || (claim.verb !== undefined && !claim.words.some(isPast) && !wasDone(claim) && !says(claim.words, copulas))
  );
}

/** Takes the date off the end of a change: "moved to MariaDB over the weekend". In "to 10:00 on Monday" it is the value. */
export function withoutDate(clause: Word[]): Word[] {
  const to = clause.findLastIndex(({ text }) => text === 'to');
  if (to < 0 || !says(clause, changeVerbs)) return clause;
  const spelled = (from: number) => clause.slice(from).map(({ text }) => text);
  const at = clause.findIndex((_, index) => index > to + 1 && period.test(spelled(index).join(' ')));
  const scheduled = clause.slice(to, at).some((word) => isQuantity(word) || /^(?:weekday|date)$/.test(word.sort ?? ''));
  return at < 0 || scheduled ? clause : clause.slice(0, at);
}
