// Spells out the shorthand of a hurried correction, so that every family reads the same plain words.

const shorthands: [RegExp, string][] = [
  [/’/g, "'"],
  [/(?<=^|\s)w\/o(?=\s)/gi, 'without'],
  [/(?<=^|\s)w\/(?=\s)/gi, 'with'],
  [/(?<=\s)(?:b\/c|bc)(?= (?:it|they|we|i|the)\b)/gi, 'because'],
  [/\banywhere (?:else )?but (?:in )?/gi, 'except in '],
  [/\b(?:is|are) (?:ok|okay|fine|allowed) (in \w{1,20}),? (?:but |and )?nowhere else\b/gi, 'only $1'],
];

/** Polite, threatening and back-to-front ways to give an order. */
const roundabout: [RegExp, string][] = [
  [/\b(?:would|do) you mind not (?=\w+ing\b)/gi, 'please stop '],
  [/\b(?:can|could|would|will) (?:you|we) (?:please |maybe |just )*not (?=\w)/gi, "please don't "],
  [/\b(belongs? in [\w ./]{1,30}) only(?=$|[,.;!])/gi, 'only $1'],
  [/\bif you write (?=["“][A-Z])/g, 'if you say '],
  [
    /\bif you (say|use|write|suggest|add|import|call|run) (.{1,60}?) (?:one more time|once more|(?:ever )?again(?=$|[,.!]| i\b))/gi,
    'never $1 $2, ',
  ],
  [/^i know (\w{2,10}) (?:has|supports|allows) (\S{1,20}(?: [a-z]{4,12})?)(?: now)?,? but (?!.*\?)/i, 'no $2 in $1, '],
  [
    /(?<=\b(?:is|are) (?:ok|okay|fine|allowed)(?:,|;|\.|,? but) \S.{0,40} (?:is|are))(?: not|n'?t)(?=$|[,.;!])/gi,
    ' banned',
  ],
  [
    /(?<=\S) (?:is|are) (?:the ones?|what) (?:to (?:drop|avoid|remove|ditch|stop \w+ing)|(?:that )?(?:should|has to|must|needs to) go)(?=$|[,.;!])/gi,
    ' is banned',
  ],
  [/^(\S{1,40}) is (?:ok|okay|fine),? (?:but|just) (?:not|never) without\b/i, 'never call $1 without'],
  [/(?<=\b(?:lists?|steps|bullets)\b.{0,60})\bnumber(?:ing)? them\b/gi, 'use numbered lists'],
  [/\bif you left out\b/gi, 'if you never used'],
  [/\b(?:there(?:'?s| is) )?(?:no|never an?y?) (?:good )?(?:reason|excuse) (?:to use|for)\b/gi, 'never use'],
  [
    /\b(?:don'?t|do not|never|stop) (?:replac|swapp?|convert|chang|rewrit)(?:e|ing)? (?:my |our )?([\w-]{1,30}(?: quotes| loops)?) (?:with|for|to|into) (?=\S+(?: quotes| loops)?(?:$|[,.;!]))/gi,
    'use $1, not ',
  ],
  [/\b(?:it'?s not (\S{1,40}) i mind|the problem (?:isn'?t|is not) (\S{1,40})), it'?s /gi, '$1$2 is fine, no '],
  [
    /\bit'?s (?:the )?(\S{1,40}(?: \S{1,20})?) (?:that )?i (?:can'?t stand|hate|mind|object to|don'?t want)\b/gi,
    'no $1',
  ],
];

/** "A? Seriously?" throws a thing back at whoever wrote it. A real question opens with a question word. */
const echo =
  /^(?!(?:how|what|why|when|where|which|who|is|are|do|does|did|can|could|should|would|will|have|has|need|want|got|not sure)\b)(?:(?:really|seriously|ugh|wait)\W+)?(?<thing>[^?,;\n]{1,60}?)(?<marks>\?[?!]*) (?<rest>.*)/is;
const disbelief =
  /^(?:really|seriously|again|no+|nope|nah|not|never|stop|don'?t|come on|absolutely not|ugh|why|in (?:20\d\d|prod)|are you|we (?:moved|switched|migrated|use|dropped|don'?t)|we'?re (?:on|an?)|this is an?|use)\b/i;
const assent = /^(?:yes|yep|yeah|sure|fine|ok|great|good|love|no problem|not sure|no idea|never (?:used|heard|tried))/i;

export function spelledOut(text: string): string {
  return [...shorthands, ...roundabout].reduce((each, [short, long]) => each.replace(short, long), text);
}

/** The thing that a correction opens by repeating in disbelief, and what follows it. */
export function echoIn(text: string): { thing: string; rest: string } | undefined {
  const { thing, marks = '', rest = '' } = echo.exec(text)?.groups ?? {};
  return thing && !assent.test(rest) && (marks.length > 1 || disbelief.test(rest)) ? { thing, rest } : undefined;
}
