// Chooses the words that an answer is made to begin with. A small model goes on from a good start far better than it
// finds one.
import { formOfCodeRequest, specifiesCode } from '../feedback/code-request.ts';
import { activeDirectives } from '../feedback/directives.ts';
import { oddsIn } from '../feedback/intent/intent.ts';
import type { Store } from '../memory/store.ts';
import { termsOf } from '../memory/terms.ts';
import type { Engine } from '../model/engine.ts';
import { workedOut } from './arithmetic/word-problem.ts';
import type { Asking, Gathered } from './compose.ts';
import { isChosenCode } from './prompt.ts';
import { isQuestion } from './provenance/inquiry.ts';

/** By fence tag. */
const languages: Record<string, RegExp> = {
  python: /\bpython\b/i,
  typescript: /\btypescript\b|\bts\b(?<!\.ts)/i,
  javascript: /\bjavascript\b|\bjs\b(?<!\.js)/i,
  go: /\b[Gg]olang\b|\b[Ii]n [Gg]o\b|\bGo \d|[\w,] Go\b|\b[Gg]o (?:func|function|service|project)\b/,
  rust: /\brust\b/i,
  java: /\bjava\b/i,
  kotlin: /\bkotlin\b/i,
  swift: /\bSwift\b/,
  ruby: /\bruby\b/i,
  php: /\bphp\b/i,
  csharp: /\bc#/i,
  cpp: /\bc\+\+/i,
  elixir: /\belixir\b/i,
  scala: /\bscala\b/i,
};
const otherNotation =
  /\b(?:sql|query|regexp?|bash|shell|sh|zsh|powershell|css|html|ya?ml|lua|perl|haskell|dart|zig|in [cr])\b/i;
const wantsWordsFirst =
  /\b(?:before|above|precede\w*) (?:\w+ ){0,3}code\b|\b(?:start|begin|open|lead)\w* (?:\w+ ){0,3}with (?!(?:the )?code)|\bfirst (?:explain|describe|say|ask|tell)|\b(?:explain|plan|reason|think)\w* (?:\w+ ){0,2}(?:first|step by step)\b/i;
const wantsNoFence =
  /\b(?:no|never|without|don't|do not|avoid|stop)\b[^.]{0,20}\b(?:markdown|fenc\w+|backticks|code blocks?)\b|\b(?:plain|raw) text only\b|\bjson only\b|\b(?:reply|answer|respond) (?:\w+ )?(?:as|in|with) (?:json|yaml|xml|plain text)\b/i;
const wantsOnly =
  /(?:^|[.,;:?(] ?)(?:give me |show )?(?:(?:only|just) the (?:code|(?<command>commands?))|code only)(?: please)?(?=[.,!)]|$)/im;
const asksForChange = /\b(?:(?:can|could|would|will) you|how about|what about)\b/i;
const aboutNames = /\bnames?\b/i;
const searchedFacts = 12;
const leastOddsOfProse = 0.7;

const languagesIn = (text: string) => Object.keys(languages).filter((tag) => text.search(languages[tag] ?? '') >= 0);

export async function openingFor(
  store: Store,
  asking: Asking,
  gathered: Gathered,
  engine: Engine,
  signal: AbortSignal,
): Promise<string | undefined> {
  if (asking.plain || engine.wholeAnswersOnly) return undefined;
  const wishes = [
    asking.question,
    ...activeDirectives(store).flatMap(({ text }) => (aboutNames.test(text) ? [] : text)),
  ];
  if (wishes.some((text) => wantsWordsFirst.test(text) || wantsNoFence.test(text))) return undefined;
  const wantedAlone = wantsOnly.exec(asking.question)?.groups;
  if (wantedAlone?.command && !/\b(?:powershell|cmd|windows|vim|sql)\b/i.test(asking.question)) return '```bash\n';
  const form = formOfCodeRequest(asking.question);
  if (wantedAlone || form === 'words' || form === 'signature') {
    const tag = impliedLanguage(store, asking, gathered);
    return tag ? `\`\`\`${tag}\n` : '```';
  }
  if (asking.attachments.length > 0) return undefined;
  const facts = store.memories.getMany(gathered.memories.map(({ id }) => id)).filter(({ type }) => type === 'semantic');
  const equation = await workedOut(
    asking.question,
    facts.map(({ text }) => text),
    engine,
    signal,
  );
  // Left open, the result would be given more digits.
  return equation && `${equation}, so`;
}

/** After an answer in code, a small model answers anything in code. A question is made to get a word first. */
export function barredOpenings({ plain, question, attachments }: Asking, { history }: Gathered): string[] {
  const followsCode = history.some(({ answer }) => answer.startsWith('```'));
  const asks = (isQuestion(question) || question.trimEnd().endsWith('?')) && !asksForChange.test(question);
  const wantsWords = asks || oddsIn(question)('project', 'wishes', 'self', 'sum', 'text') >= leastOddsOfProse;
  return !plain && followsCode && wantsWords && attachments.length === 0 && !specifiesCode(question) ? ['```'] : [];
}

/** Undefined where the request names a language itself, or nothing tells one: the model then chooses. */
function impliedLanguage(store: Store, { question, attachments }: Asking, { past }: Gathered): string | undefined {
  if (languagesIn(question).length > 0 || otherNotation.test(question)) return undefined;
  const attached = attachments.find(isChosenCode)?.language;
  if (attached !== undefined) return attached in languages ? attached : undefined;
  const asked = past.map((turn) => languagesIn(turn.question)).findLast((tags) => tags.length > 0);
  const terms = termsOf(`${Object.keys(languages).join(' ')} golang`);
  const told = () =>
    store.memories.matching(terms, ['semantic'], searchedFacts).flatMap(({ text }) => languagesIn(text));
  const [only, ...others] = new Set(asked ?? told());
  return others.length === 0 ? only : undefined;
}
