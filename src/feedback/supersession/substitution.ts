// For news that no grammar was found in: where it gives one new value for one old fact, the fact is reworded to hold it.
import {
  changeVerbs,
  genericNouns,
  hedges,
  lightVerbs,
  measureNouns,
  qualifiers,
  reportingVerbs,
} from './vocabulary.ts';
import { content, isQuantity, says, type Word, wordsOf } from './words.ts';

interface Text {
  text: string;
  words: Word[];
}

const announces =
  /\b(?:now(?:adays)?|these days|as of|starting|from (?:today|now)|any ?more|new|(?:gone|went|put .{1,30}) (?:up|down))\b/i;
const adds = /\b(?:also|too|as well|another|additional|second|extra|if|when|unless)\b/i;
const leaves =
  /^(?:'s place| (?:(?:has|is|was|just|finally) )*(?:handed .{0,40}\bover|retired|(?:left|leaving|quit)(?=[,.;]| (?:us|and|on|last|the (?:team|company))\b)|resigned|stepped down|dead|gone|history)\b)/i;
const displaced = /\b(?:replac(?:es|ed|ing)|instead of|in place of|succeed(?:s|ed)|over from|away from|(?<=, )not) $/i;
const formerly = /\b(?:from|instead of|rather than) $/i;
const negation = /\b(?:not|never|no longer)\b|n['’]t\b/i;
const clauseBreak = /[,;.!?] |\s[-–—]\s/;
/** What somebody did stays theirs when they leave. */
const didIt = /^ (?:wrote|built|made|began|chose|drew|set up|\w+[^e]ed)\b/;
const namesPort = /\bport (?:is |to )?(?:now )?$/i;
const portOfAddress = /(?<=\b(?:localhost|\w\.\w+|\/\/[\w-]+):)\d{2,5}\b/;
const maxCharacters = 400;

/** The one fact that the statement changes, with its new wording. */
export function substitution<Fact extends { text: string }>(statement: string, facts: readonly Fact[]) {
  if (statement.length > maxCharacters || adds.test(statement)) return undefined;
  const news = read(statement);
  if (says(news.words, hedges) || says(news.words, reportingVerbs)) return undefined;
  const [only, another] = facts.flatMap((fact) => {
    const older = fact.text.length <= maxCharacters ? read(fact.text) : undefined;
    if (!older || namesAnother(news, older)) return [];
    const text =
      withNewPort(news, older) ??
      withNamedAmount(news, older) ??
      (narrows(news, older) ? undefined : (withNewAmount(news, older) ?? withNewName(news, older)));
    return text ? [{ fact, text }] : [];
  });
  return another ? undefined : only;
}

const read = (text: string): Text => ({ text, words: wordsOf(text) });
const holds = ({ words }: Text, { term }: Word) => words.some((word) => word.term === term);
const spelling = ({ text }: Text, { start, end }: Word) => text.slice(start, end).replace(/['’]s$/, '');

const topicOf = ({ words }: Text) =>
  content(words).filter((word) => !word.sort && !genericNouns.has(word.term) && !lightVerbs.has(word.term));

const clauseAround = ({ text }: Text, { start }: Word) =>
  [text.slice(0, start).split(clauseBreak).at(-1), text.slice(start).split(clauseBreak)[0]].join('');

const isDenied = (one: Text, word: Word) => negation.test(clauseAround(one, word));

/** "Staging" in one text and not in the other makes them about different things. */
const narrows = (one: Text, other: Text, except?: string) =>
  one.words.some(
    (word) => word.term !== except && qualifiers.has(word.term) && spelling(one, word) !== 'us' && !holds(other, word),
  );

/** "The fraud model" and "the ranking model". */
function namesAnother(news: Text, older: Text): boolean {
  const qualified = (one: Text, other: Text) =>
    one.words.filter((_, index) => {
      const before = one.words[index - 1];
      return before?.term && !before.sort && !holds(other, before);
    });
  const heads = qualified(older, news).map(({ term }) => term);
  return qualified(news, older).some(({ term }) => term && heads.includes(term));
}

/** "The preview server is on 4001 now" changes "the preview server is at http://localhost:4000". */
function withNewPort(news: Text, older: Text): string | undefined {
  const former = portOfAddress.exec(older.text)?.[0];
  const [after, another] = news.words.filter(({ text }) => /^\d{2,5}$/.test(text) && text !== former);
  if (!former || !after || another || isDenied(news, after) || narrows(news, older)) return undefined;
  const [lead, rest] = [news.text.slice(0, after.start), news.text.slice(after.end)];
  const changes = announces.test(news.text) || says(news.words, changeVerbs);
  const isPort = namesPort.test(lead) || (changes && / (?:on|to) $/.test(lead) && /^(?: now\b|[,.;]|$)/.test(rest));
  const subject = topicOf(read(older.text.split(/ (?:is|are|runs|lives|listens) /)[0] ?? ''));
  // "The debug port" is another port.
  const clause = read(clauseAround(news, after));
  const own = [...topicOf(clause), ...clause.words.filter(({ role }) => role)].filter(
    (word) => !holds(older, word) && !/^(?:port|listen)/.test(word.term) && !says([word], changeVerbs),
  );
  const fits = isPort && own.length === 0 && subject.length > 0 && subject.every((word) => holds(news, word));
  return fits ? older.text.replace(portOfAddress, after.text) : undefined;
}

/** "Classes are 60 minutes now, up from 45" names the amount that it ends, so few words in common are enough. */
function withNamedAmount(news: Text, older: Text): string | undefined {
  const figure = (one: Text, word: Word) => /\d[\d.,:]*\d|\d/.exec(spelling(one, word))?.[0];
  const amounts = news.words.filter((word) => isQuantity(word) && figure(news, word));
  const former = amounts.find(({ start }) => formerly.test(news.text.slice(0, start)));
  const after = amounts.find((word) => word !== former);
  if (!former || !after || amounts.length > 2 || narrows(older, news, 'max') || narrows(news, older, 'max'))
    return undefined;
  if (isDenied(news, after) || (!announces.test(news.text) && !says(news.words, changeVerbs))) return undefined;
  const [before, again] = older.words.filter(
    (word) => isQuantity(word) && figure(older, word) === figure(news, former),
  );
  if (!before || again) return undefined;
  const unit = ({ term }: Word) => term.replace(/[\d.,:]+/, '');
  if ([former, after].some((word) => unit(word) !== '' && unit(word) !== unit(before))) return undefined;
  const kin = (a: Word, b: Word) => a.term === b.term || (a.term.length > 4 && b.term.startsWith(a.term));
  const shared = topicOf(news).filter((word) => topicOf(older).some((each) => kin(word, each) || kin(each, word)));
  // "The yoga class" is not "the yoga mat": a word of its own needs three in common.
  const own = topicOf(news).filter(
    (word) => !shared.includes(word) && word.term !== 'need' && !measureNouns.has(word.term),
  );
  if (shared.length < (own.length > 0 ? 3 : 1)) return undefined;
  return swapped(
    older,
    before,
    spelling(older, before).replace(figure(older, before) ?? '', figure(news, after) ?? ''),
  );
}

/** "The supplier put salt up, 71 a tonne starting today". */
function withNewAmount(news: Text, older: Text): string | undefined {
  if (!announces.test(news.text) && !says(news.words, changeVerbs)) return undefined;
  const [[after, ...more], [before, ...others]] = [news, older].map(({ words }) => words.filter(isQuantity)) as [
    Word[],
    Word[],
  ];
  if (!after || !before || more.length + others.length > 0 || isDenied(news, after)) return undefined;
  if (after.sort !== before.sort || after.term === before.term || narrows(older, news)) return undefined;
  // Both must count the same thing, and the fact must be about little else.
  const counted = (one: Text, amount: Word) =>
    content(one.words.slice(one.words.indexOf(amount) + 1))
      .slice(0, 2)
      .map(({ term }) => term);
  const countsAlike =
    after.sort !== 'number' || counted(news, after).some((term) => counted(older, before).includes(term));
  const clause = read(older.text.split(/, which /)[0] ?? '');
  const shared = topicOf(clause).filter((word) => holds(news, word));
  const fits = countsAlike && shared.length >= 2 && shared.length * 2 + 1 >= topicOf(clause).length;
  if (!fits) return undefined;
  const text = swapped(older, before, spelling(news, after));
  // A remark on the old amount goes with it.
  return before.start < clause.text.length ? text.replace(/, which .*?(?=\.?$)/, '') : text;
}

/** "Ada handed the pager over to Bo", "Kysely has taken Drizzle's place". */
function withNewName(news: Text, older: Text): string | undefined {
  // "Lena approves refunds" beside "Sam approves refunds" opens with a name.
  const parallel = (word: Word) =>
    word === news.words[0] &&
    /^\p{Lu}/u.test(news.text) &&
    Boolean(news.words[1]?.term) &&
    news.words[1]?.term === older.words[1]?.term &&
    topicOf(older).every((each) => holds(news, each));
  const names = content(news.words).filter((word) => isName(news, word) || parallel(word));
  const goes = (word: Word) =>
    leaves.test(news.text.slice(word.start + spelling(news, word).length)) ||
    displaced.test(news.text.slice(0, word.start));
  const gone = names.find((word) => holds(older, word) && goes(word));
  const [successor, ...others] = names.filter((word) => !holds(older, word) && !goes(word));
  const [before, again] = older.words.filter(({ term }) => term === gone?.term);
  if (!successor || !before || again || others.some(({ term }) => term !== successor.term)) return undefined;
  if (isDenied(news, successor) || didIt.test(older.text.slice(before.end))) return undefined;
  const onTopic = topicOf(older).some((word) => word !== before && holds(news, word));
  const sameRole = successor.role !== undefined && (before.role ?? successor.role) === successor.role;
  const namesOnly = topicOf(news).every((word) => names.includes(word) || word.text === 'inherited');
  return onTopic || sameRole || namesOnly ? swapped(older, before, spelling(news, successor)) : undefined;
}

/** A capital that opens a sentence tells nothing, unless a verb of coming or going follows. */
function isName({ text }: Text, word: Word): boolean {
  if (word.role) return true;
  if (word.sort || !/\p{Lu}/u.test(text.charAt(word.start))) return false;
  const rest = text.slice(word.end);
  const opens = /(?:^|[.!?] )$/.test(text.slice(0, word.start));
  return !opens || leaves.test(rest) || /^ (?:has |is |will )?(?:now )?(?:tak|took|replac|succeed)/.test(rest);
}

function swapped(older: Text, word: Word, value: string): string {
  return older.text.slice(0, word.start) + value + older.text.slice(word.start + spelling(older, word).length);
}
