// Recognises a request for a piece of code, in full words or as a bare signature with what it should do.
import { anyOf } from '../gate/compile/phrase.ts';
import { oddsIn } from './intent/intent.ts';

const maxCharacters = 600;
/** From these odds on, a message asks for code however it is phrased. */
const leastOdds = 0.8;
/** Below these, words that only sound like an order are none. */
const leastOddsOfWorded = 0.01;
const pattern = (source: string) => new RegExp(source, 'i');

const unit =
  anyOf(`function func fn method helper util(?:ity)? class(?!_diagram) struct interface enum component hook decorator script
  snippet one-liner (?:sql_)?query(?!_(?:library|builder|string|plan)) regexp? handler middleware test(?!_(?:plan|strategy|report|account|user|environment|server))
  type(?:_guard)? predicate wrapper comparator validator parser generator`);
const writes =
  anyOf(`writ(?:e|ing) implement(?:ing)? creat(?:e|ing) define make add generate code_up give_me gimme show_me
  do_me (?:whip|knock|cook)_up dash_off put_together need want (?:would_|'d_)like (?:can|could|may)_i_(?:\\w+_)?(?:have|get)`);
const fillers = anyOf(
  `and also now next then ok okay so just please pls quick hey kindly mind (?:can|could|would|will)_you i we`,
);
const clauseStart = String.raw`(?:^|[.!?:;,]\s+|\s[-–—]\s)(?:${fillers},? ?)*`;
/** Its parameters are left out first, since they may hold anything. */
const signature = String.raw`\x60?(?:(?:async|def|func|fn|function) )*[A-Za-z_]\w*(?:<[\w, ]+>)?\(X?\)\x60?`;
const qualifier = String.raw`(?!${anyOf('the our my your this that these those any each every which what')} )[\w+#.-]+ `;
const language = anyOf('ts js py typescript javascript python go golang rust java kotlin swift ruby php c# c\\+\\+');
const doing = anyOf('which that taking returning');

const order = pattern(
  String.raw`${clauseStart}${writes} (?:(?:me |us )?(?:an?|the|one) (?:[\w+#.-]+,? ){0,3}?${unit}\b|(?:[\w+#.-]+[,:]? ){0,6}?${signature}` +
    String.raw`|(?:one (?:called|named) )?\x60?\w+\x60?, ${doing} )`,
);
/** A name in camel or snake case, or in backticks. Case matters here, so the words before it are matched apart. */
const codeName = /\b(?:[a-z]+(?:[A-Z]\w*|_\w+)|`\w+`)/g;
const ordersName = pattern(`${clauseStart}(?:writ(?:e|ing)|implement) $`);
const namedUnit = pattern(
  `(?:${clauseStart}(?:an? )?|\\b(?:with|(?<!names? )for) an? )(?:${qualifier}){0,2}?${unit}` +
    `(?: (?:that|to|which) |[:,]? (?:called |named )?(?:${signature}|\\w+,? (?:${doing}|for an?) ))`,
);
/** The signature opens a clause, and its parameters or what follows say what it does. */
const bareSignature = pattern(
  String.raw`${clauseStart}(?:in [\w+#]+,? |${language} )?(?=\S+\(X\)\x60?(?: \S+)?$|\S+ \S+ \S|(?:def|func|fn|function) )${signature}(?! or )`,
);

const setsManner = pattern(`^${anyOf('use call prefer avoid always never')} `);
const ordersFunction = pattern(`\\b(?:${unit}\\b|(?:writ(?:e|ing)|implement) ${signature})`);
const hasSignature = pattern(`(?<![\\w.])${signature}`);

const wantsWords = pattern(
  `\\b${anyOf("why explain describe summari[sz]e what_does how_does what's_wrong difference review")}\\b` +
    `|\\b${anyOf('names?_for_(?:an?|the|this|my) commit_message_(?:for|about) diagram_(?:for|of)')}\\b|\\) (?:vs\\.?|versus) `,
);
/** It speaks of code that is there already. */
const aboutExisting = pattern(
  `\\b${anyOf(`(?:is|are)_(?:defined|declared|deprecated|called_(?:by|from|on|in)|slow|broken|our|where|how) lives? (?<!if_.*)fails crashes hangs
  (?:runs|fires|renders)_twice (?:keeps?|is|are)_(?:fail|crash|throw|return)ing any_?more now_(?:takes|returns) must_(?:not|never) should_never`)}\\b|\\. [^.,]*\\?\\s*$|, (?:which|what|any)\\b[^.,]* (?:is|are|idea)\\b[^.,]*\\?\\s*$`,
);

function isUnlikely(message: string): boolean {
  const odds = oddsIn(message);
  return odds('code') < leastOddsOfWorded && odds('general', 'project') > 0.5;
}

export const specifiesCode = (message: string) => formOfCodeRequest(message) !== undefined;

/** `signature`: nothing in it says that a function is to be written. `loose`: it may be for any notation. */
export function formOfCodeRequest(message: string): 'words' | 'signature' | 'loose' | undefined {
  if (message.length > maxCharacters || message.includes('```')) return undefined;
  const text = message
    .trim()
    .replace(/"[^"]*"/g, 'X')
    .replace(/(?<=[\w>])\((?:[^()\n]|\([^()\n]*\))+\)/g, '(X)');
  const named = [...text.matchAll(codeName)].find(({ index }) => ordersName.test(text.slice(0, index)));
  const ordered = order.exec(text) ?? named;
  const worded = ordered ?? namedUnit.exec(text);
  const match = worded ?? bareSignature.exec(text);
  if (!match && (setsManner.test(text) || oddsIn(message)('code') < leastOdds)) return undefined;
  if (worded && !hasSignature.test(text) && isUnlikely(message)) return undefined;
  const request = text.slice(match ? match.index + 1 : 0);
  if (wantsWords.test(request) || (match && !ordered && aboutExisting.test(request))) return undefined;
  if (ordersFunction.test(text)) return worded || !match ? 'words' : 'signature';
  if (hasSignature.test(text)) return 'signature';
  return match || /\b(?:returns?|returning|takes|taking)\b/i.test(text) ? 'words' : 'loose';
}
