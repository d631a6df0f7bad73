// Tells a fact from an instruction about behaviour, and both from questions, requests and small talk.
import { termsOf } from '../memory/terms.ts';
import { isGibberish } from './gibberish.ts';
import { retractionIn } from './supersession/retraction.ts';

const words = (list: string) => `(?:${list.trim().split(/\s+/).join('|').replaceAll('_', '\\s+')})`;
const pattern = (source: string) => new RegExp(source, 'i');

/** Not the mark that begins a piece of code, as in "no .unwrap()", "no !important" and "no --force". */
const punctuation = '(?:[,.:!-]+|\\s+(?:,|[.:!-]+(?=\\s|$)))';
const opener = pattern(
  `^(?:${words(`hi hey hello ok okay so and but also oh well thanks(?!_to) thank_you btw fyi by_the_way heads_up please pls
    just_so_you_know for_the_record for_(?:future_)?ref(?:erence)? for_what_it's_worth for_(?:a_(?:little|bit)_)?(?:more_)?context
    in_case_it_comes_up(?:_later)? incidentally while_i_think_of_it before_i_forget (?:my_)?apologies sorry ugh hmm ah oops no_wait wait(?=,) actually again now then yes yeah`)}\\b[\\s,.:!-]*
   |(?:i (?:should|must|forgot to|ought to|meant to)|(?:one thing )?you (?:should|ought to))(?: also)? ${words('mention add say know')}(?: is)? that\\s+
   |${words('i_(?:gave|told)_you_(?:the_wrong|an_old|last) that_was_(?:true|right)_(?:when|at|before|until)')}[^.,]{0,40}[.,]\\s+
   |(?:(?:some|a bit of|quick|for|small) )?${words('background context update reminder nit nitpick')}\\s*:\\s+
   |${words('remember note keep_in_mind bear_in_mind')}(?:\\s+that\\b|\\s*[:,]|(?=\\s+(?:we|our|the|my|i|this)\\b))\\s*
   |${words(`no nope wrong incorrect correction not_quite (?:that'?s|that_is|this_is)_(?:wrong|incorrect|outdated|out_of_date|stale|old_(?:news|info\\w*)|no_longer_(?:true|the_case)|not_(?:right|true|correct))`)}${punctuation}\\s*)+`.replace(
    /\n\s*/g,
    '',
  ),
);
const objection = pattern(
  `^\\s*(?:${words('no nope wrong incorrect correction not_quite')}${punctuation}|actually\\b|(?:that'?s|that is|this is) (?:wrong|incorrect|outdated|out of date|stale|no longer|not))`,
);
const question = pattern(
  `[?？¿]|か。?$|^${words(`what whats which who whom whose why how hows is are am was were does did can could would will shall should
    any do_(?:we|i|you|they) (?:have|has)_(?:we|i|you|they|the|it) (?:when|where)(?:'?s|_(?:is|are|was|do|does|did|can|should|will))`)}\\b`,
);
const taskVerbs = `write make create generate give show tell explain describe list fix debug refactor rewrite convert translate
  summari[sz]e implement add remove delete rename change update find check review compare suggest help invent
  continue go_on try run let'?s let calculate compute name define count repeat sort filter parse print split merge
  move extract simplify optimi[sz]e reverse read open test build install wrap handle turn get do_the
  remind_me sum_up recap reword rephrase draft proofread shorten gimme looking_for (?:need|want)(?=_(?:an?|some|to|help)\\b)
  schreibe? erkläre? zeige? écris explique montre escribe explica muestra`;
const mannerVerbs = `use keep be put prefer avoid answer reply respond ask include skip drop indent format wrap prefix end start begin
  call pass return push stick follow leave omit mention speak talk treat think quit cut get_to`;
/** "Build times are long" and "list endpoints return 20 items" begin with a noun. */
const notASubject = `(?!\\s+(?!wh\\w+|how\\b)(?:\\S+\\s+){0,2}?(?:is|are|was|were|has|takes|lives|runs)\\b|\\s+[a-z]+[^su]s\\s+${words(
  'return take run live expire go need have last cost hold show get',
)}\\s)`;
const task = pattern(
  `^(?:${words(taskVerbs)}\\b${notASubject}|i(?:'d| would)? (?:want|need|like|wonder)\\b)|(?:ください|[しえいっ]て)。?$|^(?:напиши|объясни|покажи|исправь|请|帮我)`,
);
/** These begin facts too, as in "load tests run nightly", so they make a request only before what opens an object. */
const taskWithObject = pattern(
  `^${words(`declare map loop iterate wipe erase clear clean empty load save store fetch download upload pull commit amend undo
    revert reset restart kill force free throw catch log render draw group join query select insert copy type silence set
    seriali[sz]e encode decode validate import export finish complete send post execute launch port append replace`)}` +
    `(?: (?:over|out|up|and \\w+))? ${words('a an the my this these all every two three')} `,
);
/** As in "Python: print the date" and "Rust, one line: parse it". */
const languageLabel = pattern(
  `^(?:in )?(?:\\w+ )?${words('python javascript typescript js ts rust go java sql bash shell css html git regex')}(?:, [\\w ]{1,20})?: `,
);
/** "Never calls", "never mind" and "always failing" are no orders. */
const order = `(?:always|never) (?!mind|seen|been|heard|had|\\w+(?:[^su]s|[^e]ed|[^r]ing)\\b)`;
const fromNowOn = pattern(`\\b${words(`from_now_on going_forward in_(?:the_)?future you_to_(?:always|never)`)}\\b`);
const manner = pattern(`^${words(mannerVerbs)}\\b${notASubject}`);
const lasting = pattern(
  `(?:^|[,:;]\\s*|^(?:in|for) (?:\\S+ ){1,2}|\\byou (?:should |must )?)(?:please )?(?:${order}|(?:stop \\w+ing|quit \\w+ing|no more|do(?:n'?t| not) ever)\\b)` +
    `|\\b${words(`next_time every_time_you whenever_you i_prefer`)}\\b` +
    `|^do(?:n'?t| not)\\b.*\\b(?:again|any ?more|in this (?:repo|project|codebase))\\b`,
);
const prohibition = pattern(
  `(?:^|[,.:;!]\\s*)(?:please )?(?:do(?:n'?t| not)|no(?! longer)|avoid|without|less|fewer)\\s`,
);
/** "No upload may exceed 8 MB" tells of a limit. */
const forbids = /^(?:do(?:n'?t| not)|no(?! \w+ (?:may|can)\b))\s/i;
const obligation = pattern(`\\b(?:should(?:n'?t)?|must(?:n'?t)?|please|i (?:do(?:n'?t| not) )?(?:want|like|hate))\\b`);
const aboutAnswers = pattern(
  `\\b(?:you(?!(?:'ll| will| can) find| know\\b)|your|(?<!final )answers?(?! (?:on|within) )|repl(?:y|ies))\\b|^(?:(?:way|much|far) )?too \\w+|^(?:shorter|simpler)\\b`,
);
/** True only for the moment, or not claimed to be true at all. */
const passing = pattern(
  `^${words(`if maybe perhaps suppose assume imagine pretend say let'?s here here'?s (?:it|it'?s|its)(?!(?:'s|_is)?_(?:called|named|all|written|built)\\b) that that'?s thats these those they there'?s_(?:a_)?(?:bug|problem|error) something nothing
    this(?!_(?:repo|project|codebase|app|service|library|package|workspace|team|is_\\w+,_(?:an?|our|my))\\b) my_(?:code|function|test|build|script)
    i(?:'?m|_am)_(?:\\w+ing|not|stuck|confused|new|sure|back) i_(?:get|got|see|tried|think|guess|mean|meant|can'?t|don'?t|have_(?:a|an|this|no)|just|keep)
    same never the_(?:function|method|code|loop|output|result|error|test|page|script) good great nice cool perfect awesome looks sounds makes_sense`)}\\b` +
    `|\\b${words(`you your right_now (?:is|are|keeps?)_(?:failing|crashing|broken|throwing) fails crashes throws hangs prints returns_(?:undefined|null|none|nothing|nan) (?:is|are)_(?:down|slow|stuck|empty|wrong) for_some_reason (?:does|did|is)(?:n'?t|_not)_work(?:ing)? hypothetically`)}\\b`,
);
const reportsChange = pattern(
  `\\b${words(`bumped raised lowered increased reduced changed moved switched migrated upgraded downgraded reverted renamed
    replaced dropped put_.{1,30}_(?:up|down) (?:gone|went)_(?:up|down) starting_today back_to no_longer any_?more never_(?:had|used|adopted)`)}\\b|^it'?s (?:now \\S+|\\S+(?: \\S+)? now)\\.?$`,
);
const practice =
  /^(?:(?:run|build|start|install|test|generate)\b[^`]{0,60} (?:with|via|using)|to [^`]{3,80} (?:run|type)) `[^`]+`\.?$|\b(?:must|should)\b[^.]{0,80}(?:\d|every (?:two|three|four|six)) ?(?:(?:second|minute|hour|day|week|month|year)s?|ms|[kmg]b|approvals?|characters)\b|^(?!from|all|every|we|i\b)(?:\S+ ){1,4}(?:is|are) .* (?:from now on|going forward)\.?$/i;
/** The "you" of "you seed the database with `make seed`" is anyone. */
const howTo = pattern(
  `^you (?:can )?(?!${words('should must need have keep always never wrote gave answer reply respond end begin are were')}\\b|\\w+[^e]ed\\b)[^\`,.]{3,60} (?:with|via|using|by running) \`[^\`]+\`\\.?$`,
);
const custom = pattern(
  `\\b${words(`style convention nit(?:pick)?: prefer(?:red|ence)? banned forbidden (?:not|\\w+n'?t)_allowed mandatory required only\\W*$ names_are
    we_(?:never|always|only|do(?:n'?t|_not))_(?:say|use|write|call|put|allow|want)`)}(?!\\w)` +
    `|(?:^|[.:] )(?:${words('every each all any')} .{1,60} ${words('needs? gets? takes? ha(?:s|ve)_to requires?')}\\b|${words('for in when with')} .{1,60} use )`,
);
const givesValue = /^(?:it'?s|it is|they'?re|they are) (?!still|not|wrong|broken|\w+ing\b)/i;
const statesValue = /^(?:the|our) .+ should be (?:\S+ )?[\dX]/i;
const englishHint = pattern(`\\b${words('the a an of to in for with and on my this')}\\b`);
const asserts = pattern(
  `\\b${words(`is are was were has have must can cannot will now we we'?re we'?ve our i`)}\\b|\\w\\S*\\s+(?:\\w+(?:s|ed)|(?:do|does|did|is|are|was|were|has|have|ca|wo)n'?t|=)\\s+\\S` +
    `|\\s${words('live run use go need expire belong depend take sit talk listen ship start get')}\\s+\\S` +
    `|\\b${words('ist sind wird werden läuft liegt liegen nutzen verwenden est sont utilise utilisons es son está usamos usa é são')}\\s|[^\\p{Script=Latin}\\P{L}]`,
);
const assertsUnicode = new RegExp(asserts.source, 'iu');

/** Without its opening pleasantries and objections. */
export function core(sentence: string): string {
  return sentence.trim().replace(opener, '').trim();
}

/** Whether a correction says only that something is wrong. */
export function onlyObjects(text: string): boolean {
  return /^[^\p{L}\p{N}_]*$/u.test(core(`${text}.`));
}

/** Whether a message opens by objecting to the last answer. */
export function objects(message: string): boolean {
  return objection.test(message);
}

/** With or without its question mark. */
export const asksQuestion = (sentence: string) => question.test(core(sentence));

export function asksForSomething(sentence: string): boolean {
  const text = core(sentence);
  return question.test(text) || task.test(text);
}

export const isAboutNow = (sentence: string) =>
  /\b(?:here|this (?:time|once|one)|for (?:this|now))\b/i.test(core(sentence));

/** Whether a sentence asks something, or wants something for this answer alone. */
export const forNowOnly = (sentence: string) => asksForSomething(sentence) || isAboutNow(sentence);

/** Whether words that read as a statement lay down how code or text is to be written, if they compile to a check. */
export const statesCustom = (text: string): boolean => custom.test(text);

/** Whether a sentence is about answers, or bans something. Such a sentence is never only a fact. */
export function addressesPartner(sentence: string): boolean {
  if (retractionIn(core(sentence))?.rest === '') return false;
  return aboutAnswers.test(sentence) || /^(?:always|never|stop|avoid|do(?:n'?t| not)|no more)\b/i.test(core(sentence));
}

/** "Run the tests with `make test`" and "keys must be rotated every 90 days" tell how things are, in an order's words. */
export function describesPractice(sentence: string): boolean {
  return practice.test(core(sentence)) && !addressesPartner(sentence);
}

/** Whether a sentence takes something back or reports a change, though it may be too bare to be a fact by itself. */
export function mayRevise(sentence: string): boolean {
  const text = core(sentence);
  const retraction = retractionIn(text);
  if (question.test(text)) return false;
  if (retraction)
    return retraction.rest
      ? !forNowOnly(retraction.rest) &&
          classifyTaught(text) === 'fact' &&
          (!retraction.weak || reportsChange.test(text) || classifyChat(retraction.rest) === 'fact')
      : !retraction.weak;
  return (
    reportsChange.test(text) &&
    !/^(?:if|maybe|perhaps|suppose|assume|imagine)\b/i.test(text) &&
    !task.test(text) &&
    classifyTaught(text) === 'fact'
  );
}

/** What a sentence in plain chat teaches. Doubt counts as nothing, since the user asked for nothing to be kept. */
export function classifyChat(sentence: string): 'fact' | 'behaviour' | undefined {
  const text = core(sentence);
  const unquoted = text.replace(/`[^`]*`|"[^"]*"|“[^”]*”/g, 'X');
  if (question.test(unquoted) || retractionIn(unquoted)) return undefined;
  if (fromNowOn.test(unquoted) || (lasting.test(unquoted) && !task.test(unquoted))) return 'behaviour';
  if (task.test(unquoted) || manner.test(unquoted) || forbids.test(unquoted)) return undefined;
  const unlabelled = core(unquoted.replace(languageLabel, ''));
  if (task.test(unlabelled) || manner.test(unlabelled) || taskWithObject.test(unlabelled)) return undefined;
  if (objects(sentence) && givesValue.test(text)) return 'fact';
  if (passing.test(unquoted) || termsOf(text).length < 2 || text.endsWith(':')) return undefined;
  const fragment = unquoted.split(/\s+/).length < 3 && (englishHint.test(text) || /^[\x20-\x7e]*$/.test(text));
  return !fragment && !isGibberish(unquoted) && assertsUnicode.test(unquoted) ? 'fact' : undefined;
}

/** What a correction, or a text given to be remembered, is about. It is one or the other. */
export function classifyTaught(text: string): 'fact' | 'behaviour' {
  const said = core(retractionIn(core(text))?.rest ?? text)
    .replace(/`[^`]*`/g, 'X')
    .replace(/[,.] you (?:got (?:it|that)|are|'re) wrong\b/i, '');
  if (howTo.test(core(text))) return 'fact';
  if (statesValue.test(said) && /\d/.test(text)) return 'fact';
  const clauses = said.split(/[,.;:!?]+\s+/).map(core);
  const instructs = clauses.some(
    (clause) => manner.test(clause) || task.test(clause) || lasting.test(clause) || fromNowOn.test(clause),
  );
  return instructs || prohibition.test(said) || obligation.test(said) || aboutAnswers.test(said) ? 'behaviour' : 'fact';
}
