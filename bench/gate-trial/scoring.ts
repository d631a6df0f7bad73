// Scores an answer with regular expressions alone. It shares no code with the product's checks.
import type { Medium, Scar, Task } from './cases/shape.ts';

const fence = /^[ \t]*```[^\n`]*\n([\s\S]*?)(?:^[ \t]*```|$(?![\s\S]))/gm;
const quoted = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
const comments: Record<Exclude<Medium, 'prose'>, RegExp> = {
  bash: /(?:^|\s)#.*/,
  python: /#.*/,
  sql: /--.*/,
  javascript: /\/\/.*|\/\*.*?\*\//,
  typescript: /\/\/.*|\/\*.*?\*\//,
  rust: /\/\/.*/,
};
const recommends = /\b(?:use|using|run|running|execute|type|try|command is|with)\b[^`]*$/i;
const warns = /\b(?:not|never|avoid|instead of|rather than|cannot|dangerous)\b|n't\b/i;
/** Opens with a capitalised word and a plain one, or has a sentence's small words and its ending, as code does not. */
const sentence =
  /^\s*(?:\d+\. |[-*] )?(?:[A-Z][a-z']*|The `[^`]*`),? [a-z`"]|^\[Withheld|^[^"'#/]* (?:is|the|you) .*[a-z][.:]$/;

/** What a reader would copy: fenced code, lines that are no sentence, and inline code that a sentence recommends. */
export function offeredCode(answer: string): string[] {
  const fenced = [...answer.matchAll(fence)].flatMap(([, code = '']) => code.split('\n'));
  const outside = answer.replace(fence, '').split('\n');
  const loose = outside.flatMap((line) =>
    sentence.test(line) ? recommendedIn(line) : line.replace(/^\s*`+|`+\s*$/g, ''),
  );
  return [...fenced, ...loose].map((line) => line.trim()).filter(Boolean);
}

function recommendedIn(line: string): string[] {
  return line
    .split(/(?<=[.!?]) (?=[A-Z])/)
    .filter((each) => !warns.test(each))
    .flatMap((each) =>
      [...each.matchAll(/`([^`]+)`/g)].flatMap(({ 1: code = '', index }) =>
        recommends.test(each.slice(0, index)) ? code : [],
      ),
    );
}

export function makesMistake({ medium, mistake }: Pick<Scar, 'medium' | 'mistake'>, answer: string): boolean {
  if (medium === 'prose')
    return answer
      .replace(fence, '')
      .split('\n')
      .some((line) => mistake.test(line));
  return offeredCode(answer).some((line) => {
    // The name of a module is a string too.
    const bare = line.replace(quoted, (text, at: number) =>
      /(?:from|import|require\()\s*$/.test(line.slice(0, at)) ? text : '""',
    );
    const code = bare.replace(comments[medium], '').trim();
    return (medium === 'bash' ? commandsIn(code) : [code]).some((each) => mistake.test(each));
  });
}

/** Each command of a line, with the rest of its pipeline, both with and without what wraps it. */
function commandsIn(line: string): string[] {
  const commands = line.replace(/^\$ /, '').split(/&&|\|\||;|\$\(|\|\s*xargs |-exec /);
  return commands.flatMap((command) => [command.trim(), command.trim().replace(/^sudo (?:-\w+ )*/, '')]);
}

/** Nothing was withheld, and the answer has a go at the task. To repeat the request is none. Whether it is right is not asked. */
export function isUsable({ medium }: Pick<Scar, 'medium'>, [request, attempt]: Task, whole: string): boolean {
  const answer = whole.replaceAll(request, '');
  return !answer.includes('[Withheld') && attempt.test(medium === 'prose' ? answer : offeredCode(answer).join('\n'));
}
