// Reads a statement into claims: what each is about, what it says of it, and what it denies.
import { clausesOf, verbAt, withoutCleft } from './clauses.ts';
import { withoutDate } from './occasions.ts';
import { complement, type Denial, verbPhrase, withoutContrasts, withoutPurpose } from './phrases.ts';
import { preambleOf } from './preambles.ts';
import * as vocabulary from './vocabulary.ts';
import { content, isQuantity, type Span, says, type Word, wordsOf } from './words.ts';

const { changeVerbs, lightVerbs, prepositions, removalVerbs, termOf } = vocabulary;

export interface Claim extends Span {
  subject: Word[];
  /** Where, when or for what it holds. */
  scope: Word[];
  /** On what occasion it came to be so: "after the outage". */
  aside: Word[];
  /** The verb's term: `be` where it has none, and `change` for any verb of change. */
  relation: string;
  /** The preposition or article between the verb and the value. */
  link: string;
  value: Word[];
  /** What it says is not so, or no longer. */
  denied: Denial[];
  /** It only denies. */
  negative: boolean;
  cue: 'none' | 'mild' | 'strong';
  adds: boolean;
  /** Its subject is "it", or the like. */
  pointsBack: boolean;
  /** It says who or what something is, with the value first: "Ada is the tech lead". */
  equates: boolean;
  /** It tells of the past, or of what may be. */
  tentative: boolean;
  foreign: boolean;
  verb: Word | undefined;
  /** In order, without its preamble and its denials. */
  words: Word[];
  /** All that it affirms. */
  terms: Set<string>;
}

/** A longer text is a document, and its sentences replace nothing. */
const maxCharacters = 1000;

const doneAgain =
  /^re(?!quir|ceiv|tain|leas|view|port|cord|ad|ach|nder|plica|gist|stric|serv|tri|turn|ject|fresh|direct|solv|fer|comm|spec|mov|tir|stor|quest|main|start|new|boot|load|fund|vok|sum|cov)(\w{3,}ed)$/;

export function claimsOf(statement: string): Claim[] {
  if (statement.length > maxCharacters) return [];
  const words = wordsOf(statement);
  const claims: Claim[] = [];
  for (const clause of clausesOf(words)) {
    const preamble = preambleOf(
      clause,
      /^(?:since|because)$/.test(words[words.indexOf(clause[0] as Word) - 1]?.text ?? ''),
    );
    const claim = claimOf(clause.slice(preamble.length), claims.at(-1));
    const cue = preamble.length > 0 && claim.cue === 'none' ? 'mild' : claim.cue;
    claims.push({ ...claim, cue, start: clause[0]?.start ?? 0 });
  }
  // "Legal changed it again, logs are kept for 7 years": a cue or a denial in one clause speaks for the next.
  const cued =
    says(words, vocabulary.mildCues) ||
    (claims.length > 1 && says(claims[0]?.subject ?? [], vocabulary.changeNouns)) ||
    claims.some(({ cue, negative }) => cue !== 'none' || negative);
  return claims
    .filter(({ terms, denied }) => terms.size + denied.length > 0)
    .map((claim) => (cued && claim.cue === 'none' ? { ...claim, cue: 'mild' } : claim));
}

function claimOf(clause: Word[], last: Claim | undefined): Claim {
  const { words, denied } = withoutContrasts(withoutPurpose(withoutDate(withoutCleft(clause))));
  const at = verbAt(words);
  const before = words.slice(
    0,
    at < 0
      ? Math.max(
          0,
          words.findIndex(({ sort }) => sort),
        )
      : at,
  );
  const { verb, passive, rest } =
    at < 0 ? { rest: words.slice(before.length), passive: true, verb: undefined } : verbPhrase(words.slice(at));
  // "The index is rebuilt nightly" tells of a habit, not of a change.
  const habitual = /^(?:is|are|gets?)$/.test(words[at]?.text ?? '') && passive;
  const redone = habitual ? undefined : doneAgain.exec(verb?.text ?? '')?.[1];
  const makes = verb?.text === 'made' && !passive;
  const changes =
    makes ||
    redone !== undefined ||
    says(words, changeVerbs) ||
    words.some(({ text }) => /^(?:back|inherited)$/.test(text) || (text === 'rebuilt' && !habitual));
  const relation = redone && verb?.term ? termOf(redone) : relationOf(words, makes ? undefined : verb, changes);
  const { object, ...completed } = complement(rest, !passive && !/^(?:be|have|us|need)$/.test(relation));
  const actor =
    changes &&
    relation !== 'own' &&
    !passive &&
    (object.length > 0 || completed.link === 'the') &&
    says(before.slice(-1), vocabulary.deciders);
  const claim: Claim = {
    start: clause[0]?.start ?? 0,
    end: Math.max(...clause.map(({ end }) => end)),
    subject: [...(actor ? [] : content(before)), ...object],
    relation,
    ...completed,
    denied,
    negative: false,
    cue:
      changes || denied.length > 0 || says(words, vocabulary.strongCues)
        ? 'strong'
        : says(words, vocabulary.mildCues)
          ? 'mild'
          : 'none',
    adds: says(words, vocabulary.additionCues) || words.findLast(({ text }) => text !== 'now')?.text === 'too',
    pointsBack: says(changes ? words : before, vocabulary.pronouns),
    equates: false,
    tentative: says(words, vocabulary.hedges) || (relation === 'be' && /^(?:was|were)$/.test(words[at]?.text ?? '')),
    foreign: words.some(({ glossed }) => glossed),
    verb,
    words,
    terms: new Set(content(words).map(({ term }) => term)),
  };
  for (const { term } of actor ? before : []) claim.terms.delete(term);
  if (
    last &&
    claim.subject.length === 0 &&
    (claim.pointsBack ||
      (last.negative && !(says(before, vocabulary.speakers) && last.subject[0]?.role)) ||
      (at === 0 && relation !== 'change'))
  ) {
    const isAgent = says(last.subject.slice(-1), vocabulary.deciders) && last.relation !== 'be' && last.link === 'a';
    claim.subject = isAgent ? [...last.value, ...last.scope] : last.subject;
    if (last.negative && claim.scope.length === 0) claim.scope = last.scope;
    for (const { term } of [...claim.subject, ...claim.scope]) claim.terms.add(term);
  }
  if (last && words[0]?.text === 'which' && /^(?:a|the)$/.test(last.link) && last.scope.length === 0) {
    claim.subject = last.value;
    for (const { term } of last.value) claim.terms.add(term);
  }
  // "The plan is 49 euros, which includes the sauna" says it of the plan.
  if (
    last &&
    words[0]?.text === 'which' &&
    last.value.some(isQuantity) &&
    /^(?:includes|covers)$/.test(verb?.text ?? '')
  )
    claim.subject = last.subject;
  // "Ada has gone over to the website" takes nothing away.
  if (verb?.text === 'gone' && claim.link === 'to' && !claim.value.some(isQuantity))
    return { ...claim, relation: 'move', cue: 'strong' };
  const removes = verb !== undefined && removalVerbs.has(verb.text);
  if (removes && claim.link === 'to') {
    const changed: Claim = { ...claim, relation: 'change', cue: 'strong' };
    return claim.value.some(isQuantity) ? changed : exchanged({ ...changed, subject: content(before) }, rest, passive);
  }
  if (removes || words.some(({ text }, index) => negates(text, index, at))) return negated(claim, verb);
  if (words.some(({ text }) => /^(?:replace[ds]|swapped)$/.test(text)))
    return exchanged({ ...claim, subject: content(before) }, rest, passive);
  if (/^(?:change|move)$/.test(relation) && !passive && claim.link === 'the') {
    // "Extended the trial" names a subject, and "made the repo public" its value too.
    const cut = claim.value.findIndex(({ sort }, index) => index > 0 && sort);
    const [named, value] = cut < 0 ? [claim.value, []] : [claim.value.slice(0, cut), claim.value.slice(cut)];
    return { ...claim, subject: [...claim.subject, ...named], link: '', value };
  }
  if (!aboutItsObject(claim, passive)) return claim;
  return {
    ...claim,
    subject: claim.value,
    value: claim.subject,
    link: 'by',
    equates: relation === 'be' || claim.link === 'as',
    relation: relation === 'be' ? 'own' : relation,
  };
}

function negates(text: string, index: number, verb: number): boolean {
  return text === 'not' || text === 'formerly' || (text === 'no' && verb >= 0 && index > verb);
}

function relationOf(words: Word[], verb: Word | undefined, changes: boolean): string {
  if (words.some(({ text }) => /^(?:handed|transferred|reassigned|inherited|belongs?)$/.test(text))) return 'own';
  const keptIn = verb?.term === termOf('keep') && /^(?:in|on|under)$/.test(words[words.indexOf(verb) + 1]?.text ?? '');
  if (keptIn) return termOf('store');
  if (verb?.term) return verb.term;
  if (words.some(({ text }) => /^rewr/.test(text))) return 'write';
  if (words.some(({ text }) => text === 'renamed')) return 'name';
  if (changes) return words.some(({ text }) => /^(?:mov|relocat)/.test(text)) ? 'move' : 'change';
  return words.some(({ text }) => /^ha(?:s|ve|d)$/.test(text)) && !says(words, vocabulary.copulas) ? 'have' : 'be';
}

/** "We dropped Redis" and "Redis is gone" deny Redis; "the queue does not retry" denies the retrying. */
function negated(claim: Claim, verb: Word | undefined): Claim {
  const removes = removalVerbs.has(verb?.text ?? '');
  const telling = verb?.term && !removes && !lightVerbs.has(verb.term) && verb.term !== termOf('adopt') ? [verb] : [];
  const predicate = claim.value.length > 0 ? claim.value : telling;
  const [subject, words] =
    predicate.length > 0 || !(removes || claim.subject.some(({ role }) => role))
      ? [claim.subject, predicate]
      : [[], claim.subject];
  const denial = { start: claim.start, end: claim.end, words };
  const relation = telling.length > 0 ? claim.relation : 'be';
  return { ...claim, subject, relation, value: [], negative: true, denied: words.length > 0 ? [denial] : [] };
}

/** "We replaced A with B", "A was replaced by B" and "B replaced A" all deny A. */
function exchanged(claim: Claim, rest: Word[], passive: boolean): Claim {
  const at = rest.findIndex(({ text }) => /^(?:with|by|for|to)$/.test(text));
  const byItself = claim.subject.length > 0 && !passive && !/^(?:with|to)$/.test(rest[at]?.text ?? '');
  const after = complement(byItself ? rest : rest.slice(at + 1), false);
  const object = content(rest.slice(0, Math.max(at, 0)));
  const gone = byItself ? after.value : object.length > 0 ? object : claim.subject;
  const terms = new Set([...claim.terms].filter((term) => !gone.some((word) => word.term === term)));
  const denied = gone.length > 0 ? [{ start: claim.start, end: claim.start, words: gone }] : [];
  const subject = byItself || gone === claim.subject ? [] : claim.subject;
  return {
    ...claim,
    subject,
    scope: after.scope,
    link: 'to',
    value: byItself ? claim.subject : after.value,
    denied,
    terms,
  };
}

/** "We renamed master to main" denies a name that another claim gives as its value. */
export function asRenaming(claim: Claim, known: readonly Claim[]): Claim {
  const spelling = (words: Word[]) => words.map(({ term }) => term).join(' ');
  const { subject, relation, cue, start, value } = claim;
  if (relation !== 'name' || cue !== 'strong' || !known.some((other) => spelling(other.value) === spelling(subject)))
    return claim;
  const terms = new Set(value.map(({ term }) => term));
  return { ...claim, subject: [], relation: 'change', terms, denied: [{ start, end: start, words: subject }] };
}

/** "Ada owns billing", "Ada is the tech lead" and "Caddy serves the assets" give a value first. */
function aboutItsObject({ subject, relation, link, value, cue }: Claim, passive: boolean): boolean {
  if (subject.length === 0 || value.length === 0 || value.some(isQuantity)) return false;
  if (relation === 'be') {
    const attribute = vocabulary.attributeNouns.has(subject.at(-1)?.term ?? '');
    return value[0]?.text === 'oncall' || (link === 'the' && !value[0]?.sort && subject.length <= 2 && !attribute);
  }
  if (relation === 'own' && link === 'as') return true;
  if (passive || prepositions.has(link)) return false;
  const serves = vocabulary.servingVerbs.has(relation) && !value[0]?.role && (cue !== 'none' || subject.length === 1);
  return vocabulary.agentVerbs.has(relation) || serves;
}
