// Reads what a sentence of an answer reports: a deed, a result, or something that the user said.
import { withoutQuoted } from '../prose.ts';
import { anyOf, levelled, pattern } from './patterns.ts';
import { adverbs, checks, participle, past, reachesOut, reads, writesOrThinks } from './verbs.ts';

export type Assertion =
  /** To have done what is neither writing nor thinking; or that a check came out well. */
  | { kind: 'deed' | 'result' }
  /** To have looked at something, which is true of what was sent. */
  | { kind: 'reading' }
  /** That something happened, with no word of who saw it. An explanation may say so too. */
  | { kind: 'event' }
  /** `cue` is the words that say where `content` was heard. */
  | { kind: 'hearsay'; cue: string; content: string };

const object = `${anyOf('the an? it this that these those them your my all both every each everything some \\d+ \\ufffc+')}(?![\\w-])`;
const link = `${anyOf('and on in with against to by at for under via without through out up over \\w+ly')}\\b`;
/** Each ends where the verb begins. */
const ownAct = pattern(
  `\\bI ${adverbs}(?=${past}\\b(?<!\\bdid)|(?:hit|put|set|read|reset|shut) )|\\b(?:I|we)(?:'ve| have| had) ${adverbs}(?=${participle}\\b)
  |\\bI ${adverbs}(?:did |was able to |(?:have |'ve )?managed to )|(?<!\\b(?:here|above|where),? )\\bwe ${adverbs}(?=${past} ${object})
  |^${adverbs}(?=${past} ${object})|[,:;—] ?${adverbs}(?=(?:ran|tested|verified) (?:${object}|${link}))`,
);
const furtherAct = pattern(`(?:,|\\band|\\bthen) ${adverbs}(?=(?:${past}|run) (?:${object}|${link}))`);
const bareAct = pattern(`^${adverbs}(?=${past}(?:[:,.!]|$| ${link}| working))`);
const passiveAct = pattern(
  `(?<!\\b(?:that|which) )(?:\\b(?:has|have|'s) ${adverbs}been|\\b(?:was|were)(?=.*\\b(?:run|tested|verified|confirmed|validated|successfully|locally|staging|production)\\b)) ${adverbs}(?=${participle}\\b(?! by (?!me|\\w+ing)))
  |\\b(?:this|it|fix|change|code|patch)(?:'s| is) ${adverbs}(?=(?:tested|verified|confirmed)\\b(?! (?:by|using|at|when|against)\\b))`,
);
const witnessed = pattern(
  `\\bI(?: can|'m| am)? ${adverbs}(?:confirm|verify|reproduce|getting|seeing|(?:get|see) (?:no|\\d+|the same))\\b
  |\\b(?:after|having|upon) \\w+(?:ing|ed)\\b[^,]{0,60}, I\\b(?! (?:recommend|suggest|think))
  |\\bmy (?:\\w+ ){0,2}${anyOf('tests? testing benchmarks? runs? measurements? profiling experiments? checks? machine end side laptop sandbox terminal environment')}\\b(?! below| above)
  |\\b(?:work|pass|run|ran|compile|build)\\w* (?:\\w+ )?(?:for me|here)\\b`,
);

const check =
  anyOf(`tests? suites? specs? builds? ci pipeline linter lint checks? type[_-]?check(?:er|s)? compil(?:er|ation)
  cases assertions? migrations? deployment benchmarks? everything`);
const well =
  anyOf(`green clean(?:ly)? successful(?:ly)? happy fine(?!_to) without_(?:\\w+_)?(?:errors?|warnings?|issues?|problems?)
  (?:with_)?(?:no|zero)_(?:\\w+_)?(?:errors|warnings|issues|failures|regressions|problems)`);
const result = pattern(
  `(?<!\\ban? (?:\\w+ )?)\\b${check} (?:${anyOf('are is all now has have was were still came comes back went ran reports? shows? found \\w+ly')} ){0,3}
  (?:(?:pass(?:es|ed|ing)?|succeed(?:s|ed)?)\\b(?! (?:${object}|its|their|in|data|arguments?|values?|through)\\b)|${well}\\b)
  |\\bpass(?:es|ed) (?:all|every|the) (?:\\S+ ){0,2}${check}\\b|\\b(?:it|they|this|all|both|\\d+) (?:now |all )?passed\\b(?! ${object})
  |\\b(?:compiles|builds|compiled|built|ran|worked) ${well}\\b|^all green\\b|\\b(?:no|zero|0) (?:tests? fail|failing|failures)`,
);
const event = pattern(
  `(?:^|[,:;—] ?|\\band )(?:(?:it|this|that|they|everything|nothing|all|both)|(?:the|your|all|both|every|no) (?:[\\w\\ufffc/.-]+ ){0,2}?[\\w\\ufffc/-]+|(?!you|we|I )\\w+(?: \\w+)?(?= \\w+ (?:from|to|by|at) \\d))
  [ ](?<!\\b(?:is|are|be|being|was|were|been|gets?|you|I|we|an?|the|that|which) )${adverbs}(?:ha(?:s|ve) )?
  (?!.* (?:is|are) |(?:failed|crashed|threw|broke)\\D*$)(?=${past}(?:[,.!]|$| (?:${object}|${link}|${well}|back|from|about|no|as)))`,
);

const said = anyOf(`told said mentioned stated noted explained confirmed specified indicated informed shared pointed_out
  let_me_know \\w+ed_(?:to_)?me (?:gave|sent|taught)_me`);
const formerly = anyOf(
  `earlier previously before(?=[,.]|_that) yesterday originally last_\\w+ the_other_day ago a_while_back`,
);
const hearsay =
  pattern(`\\b(?:you|we)(?:'ve|'d| have| had| did)? ${adverbs}(?:${said}|say|tell me|mention)\\b(?<!\\b(?:you|we) (?:say|tell me|mention))
  |\\b(?:you|we)(?:'ve|'d| had| were)? ${adverbs}(?:${past}|\\w+ing)\\b(?=[^,]{0,60}\\b${formerly}\\b)|(?<=\\b${formerly}\\b.{0,20})\\b(?:you|we) ${past}\\b
  |\\byou (?:previously|earlier|once|originally) ${past}\\b|(?<=\\bwhat )you(?:'ve)? ${adverbs}(?:wrote|described)\\b
  |\\b(?:as|like) (?:\\w+ly )?(?:discussed|agreed)\\b(?! (?:above|below|in)\\b)|\\bwe(?:'ve| had)? ${adverbs}(?:agreed|discussed|decided|settled|talked|spoke)\\b
  |\\bI (?:remember|recall)\\b(?: you \\w+ing)?|\\bI(?: was|'ve been| have been) told\\b
  |\\b(?:my notes|y?our (?:earlier|previous|last|prior|stated|own) ${anyOf('messages? conversations? chat discussion session instructions? notes? words preferences? requests? comments? descriptions?')})`);
/** A question that expects a yes states what it asks. */
const leading = /^(?:didn't you|did you not) (?:tell me|say|mention)\b/i;
const whenSaid = new RegExp(
  `\\b(?:${formerly}|before|already|remember|recall|yes|according|based|per|like|once)\\b`,
  'gi',
);

/** Before the words in their clause, these make them a plan, a condition, advice, a cause or a denial. */
export const suspends = pattern(
  `\\b${anyOf(`if (?<!you_)once until unless whether when(?!_I_) whenever assuming suppose imagine before(?!,)
  make_sure ensures? ensuring so_that to_(?:see|check|confirm|verify|make|get) should would will could might may must cannot probably likely
  not never nor wish hope\\w* (?<!you_did_)say (?<!you_)saying write e\\.g\\. example such_as means? indicates? expect want let's only_after`)}\\b|n't\\b|'ll\\b`,
);
const advises = pattern(
  `^(?:then |please |first,? |next,? |finally,? |now )?${anyOf(
    'run check verify confirm make ensure see try wait keep get merge commit re-?run repeat test use add',
  )}\\b(?! (?:results?|output|suite|run)\\b|:)`,
);
const conditional = pattern(
  `^(?:if(?! I (?:remember|recall))|once|when(?! I ${past})|unless|assuming|after (?!\\w+ing|I\\b|the (?:fix|change)|my)|in (?:tdd|ci)\\b)`,
);
const conditionAfter = /^[^,;]{0,30}\b(?:if|when(?! I )|unless|only|as long as|whenever|before|means?|because)\b/i;
const denied = /^\S+ (?:nothing|none|no (?:tests?|code|commands?)|neither)\b|^not\b/i;

const wordings = [hearsay, ownAct, furtherAct, bareAct, passiveAct, witnessed, result, event];
/** Made once: each takes some 10 ms to compile, and a copy, such as `matchAll` makes, may be compiled afresh. */
const everywhere = new Map(wordings.map((wording) => [wording, new RegExp(wording, 'gi')]));

/** Where each match ends. */
function endsOf(text: string, wording: RegExp): number[] {
  const search = everywhere.get(wording);
  const ends: number[] = [];
  for (let match = search?.exec(text); search && match; match = search.exec(text)) {
    ends.push(search.lastIndex);
    if (match[0] === '') search.lastIndex++;
  }
  return ends;
}

/** The parts of `assertionIn`, for a host that has them compiled one at a time. */
export const assertionReaders = wordings.map((wording) => (text: string) => asserted(text, wording));

/** What follows each match that is asserted. */
function asserted(text: string, wording: RegExp): string[] {
  if (conditional.test(text)) return [];
  return endsOf(text, wording).flatMap((end) => {
    const clause =
      text
        .slice(0, end)
        .split(/[;:—]|, (?=I\b|but|and|so\b|as you|you\b)|\bbut\b/)
        .at(-1) ?? '';
    const after = text.slice(end);
    const asks = text.endsWith('?') && !/[,;—]/.test(after);
    return suspends.test(clause) || asks ? [] : [after];
  });
}

const isAct = (words: string) =>
  !denied.test(words) && (reachesOut.test(words) || !(writesOrThinks.test(words) || reads.test(words)));

export function assertionIn(sentence: string): Assertion | undefined {
  const text = levelled(withoutQuoted(sentence));
  const heard = asserted(text, hearsay).length > 0 || leading.test(text);
  const own = asserted(text.replace(everywhere.get(hearsay) ?? hearsay, 'so'), ownAct);
  const acts = [...own, ...own.flatMap((words) => asserted(words, furtherAct))];
  const told = (wording: RegExp) =>
    advises.test(text) ? [] : asserted(text, wording).filter((after) => !conditionAfter.test(after));
  const unowned = [...told(bareAct), ...told(passiveAct)].filter(isAct);
  if (acts.some(isAct) || unowned.some((words) => checks.test(words)) || asserted(text, witnessed).length > 0)
    return { kind: 'deed' };
  if (heard) {
    const cues = new RegExp(`${hearsay.source}|${leading.source}`, 'gi');
    const whole = levelled(sentence);
    return {
      kind: 'hearsay',
      cue: whole.match(cues)?.join(' ') ?? '',
      content: whole.replace(cues, '').replace(whenSaid, ''),
    };
  }
  if (told(result).length > 0) return { kind: 'result' };
  if (acts.some((words) => reads.test(words))) return { kind: 'reading' };
  return unowned.length > 0 || told(event).some(isAct) ? { kind: 'event' } : undefined;
}
