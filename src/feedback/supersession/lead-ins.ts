// Takes off the apologies and objections that open a statement: "I am afraid that is not right."
import { retractionIn } from './retraction.ts';
import { listOf } from './vocabulary.ts';

const markers = new Set(
  listOf(`afraid fear sorry apologies apologise apologize pardon forgive excuse nuisance wrong incorrect mistaken mistake
    correct correcting correction updating outdated stale date not isn't nah nope happens`),
);
const padding = new Set(
  listOf(`i i'm i've me my you your that that's thats this it it's its there here a an the to of so as but and oh no am is
    was are be been have has had got do must need needs should beg say keep up out just quite very rather entirely exactly
    really actually all small little slight bit one right true case longer any more anymore now again bother`),
);
const opening = /^([\p{L}'’ ]{2,80}?)(?:[,.:;!]+| [-–—]+)\s+(?:but )?(?=\S)/u;
const reported =
  /^(?:i(?: am|['’]m) (?:afraid|told|sorry to say)|it turns out|i (?:ought to|should|must|have to) (?:tell|warn) you)(?: that)? (?=(?:the|our|we) )/i;

/** The result is always an ending of the text, and never empty. Words that take something back stay. */
export function withoutLeadIn(text: string): string {
  const [whole, clause = ''] = opening.exec(text) ?? [];
  const words = listOf(clause.toLowerCase().replaceAll('’', "'"));
  const leadsIn =
    words.some((word) => markers.has(word)) &&
    words.every((word) => markers.has(word) || padding.has(word)) &&
    !retractionIn(clause);
  const length = (leadsIn ? whole : reported.exec(text)?.[0])?.length ?? 0;
  return length > 0 && /[\p{L}\p{N}]/u.test(text.slice(length)) ? withoutLeadIn(text.slice(length)) : text;
}
