// Recognises a request for a piece of code, in full words or as a bare signature with what it should do.

const maxCharacters = 600;
const anyOf = (words: string) => `(?:${words.trim().split(/\s+/).join('|').replaceAll('_', ' ')})`;
const pattern = (source: string) => new RegExp(source, 'i');

const unit =
  anyOf(`function func fn method helper util(?:ity)? class struct interface enum component hook decorator script
  snippet one-liner query regexp? handler middleware test(?!_(?:plan|strategy|report)) type(?:_guard)? predicate wrapper`);
const writes = anyOf('write implement create define make add generate code_up give_me gimme show_me whip_up need want');
const fillers = anyOf(
  `and also now next then ok okay so just please pls quick hey can_you could_you would_you i i'd we`,
);
const clauseStart = String.raw`(?:^|[.!?:;,]\s+|\s[-–—]\s)(?:${fillers},? )*`;
const signature = String.raw`\x60?(?:(?:async|def|func|fn|function) )*[A-Za-z_]\w*(?:<[\w, ]+>)?\([^()\n]*\)\x60?`;
const qualifier = String.raw`(?!${anyOf('the our my your this that these those any each every which what')} )[\w+#.-]+ `;

const order = pattern(
  String.raw`${clauseStart}${writes} (?:(?:me |us )?(?:an?|the|one) (?:[\w+#.-]+ ){0,3}?${unit}\b|(?:[\w+#.-]+[,:]? ){0,6}?${signature})`,
);
const namedUnit = pattern(
  `${clauseStart}(?:an? )?(?:${qualifier}){0,2}?${unit}(?: (?:that|to|which) |[:,]? (?:called |named )?${signature})`,
);
/** The signature opens a clause, and what follows says what it does. */
const bareSignature = pattern(String.raw`${clauseStart}(?:in [\w+#]+,? )?${signature}[,:]? +(?!or )\S+ \S`);

const wantsWords = pattern(
  `\\b${anyOf("why explain describe summari[sz]e what_does how_does what's_wrong difference review")}\\b`,
);
/** It speaks of code that is there already. */
const aboutExisting = pattern(
  `\\b${anyOf(`(?:is|are)_(?:defined|declared|deprecated|called_(?:by|from|on|in)|slow|broken|our|where|how) lives? fails crashes hangs
  (?:keeps?|is|are)_(?:fail|crash|throw|return)ing any_?more now_(?:takes|returns) must_(?:not|never) should_never`)}\\b|[.,] [^.,]*\\?\\s*$`,
);

export function specifiesCode(message: string): boolean {
  if (message.length > maxCharacters || message.includes('```')) return false;
  const text = message.trim().replace(/"[^"]*"/g, 'X');
  const ordered = order.exec(text);
  const match = ordered ?? namedUnit.exec(text) ?? bareSignature.exec(text);
  if (!match) return false;
  const request = text.slice(match.index + 1).replace(/\([^()]*\)/g, '()');
  return !wantsWords.test(request) && (ordered !== null || !aboutExisting.test(request));
}
