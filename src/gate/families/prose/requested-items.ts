// Reads how many list items or steps a question asks for.

const numbers = 'two three four five six seven eight nine ten eleven twelve'.split(' ');
const count = `(\\d{1,2}|${numbers.join('|')})`;
const fillers = '(?: (?:me|us|out|the|your|top|first|main|best|exactly|just|about|at least))*';
const listed = '(?:steps|items|bullets|points)\\b';
const requests = [
  `\\b(?:list|name|enumerate)${fillers} ${count} [a-z]`,
  `\\b(?:give|show|tell|write|suggest|provide|outline|describe|explain|share|need|want|what are|through)${fillers} ${count} (?:[\\w-]+ ){0,2}(?:${listed}|(?:tips|reasons|ways|examples|options|ideas|things|benefits|differences)\\b)`,
  `(?:^|\\b(?:in|as|into|using)${fillers} )${count} (?:[\\w-]+ )?(?:steps|bullets|points|list items)\\b`,
  `\\b(?:(?:numbered|bullet(?:ed)?(?: point)?) |check|(?:give me|make|write|as) an? (?:short )?)list,? (?:of|with)${fillers} ${count}\\b`,
  `\\b${count}[- ](?:item|step|point|bullet),? (?:\\w+ ){0,3}(?:(?:check)?list|plan|guide|summary)\\b`,
].map((source) => new RegExp(source, 'i'));
const ownLimit =
  /\b(?:\d+|one|single|two|three|four|five)[- ](?:sentences?|words?|lines?|paragraphs?)\b(?! (?:each|per))/i;
const aboutCode = /\b(?:function|method|script|query|regex) (?:that|which|to)\b/i;
const readCharacters = 500;

/** Zero where it asks for none, or sets a length of its own. */
export function requestedItems(question: string): number {
  const opening = question.slice(0, readCharacters);
  if (ownLimit.test(opening)) return 0;
  const [match] = requests.flatMap((request) => {
    const found = request.exec(opening);
    return found && !aboutCode.test(opening.slice(0, found.index)) ? [found] : [];
  });
  const said = match?.[1]?.toLowerCase();
  return said ? Number(said) || (numbers.includes(said) ? numbers.indexOf(said) + 2 : 0) : 0;
}
