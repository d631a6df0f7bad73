// The check that bans a form of SQL, in a block of SQL or in a string that holds a query.
import { z } from 'zod';
import type { CodeBlock, Document } from '../../document/document.ts';
import { fenced, type Kind } from '../../kind.ts';
import { blocksIn, isScript, programLanguages } from './code/blocks.ts';

interface Form {
  /** Matches a mention of it. */
  spoken: RegExp;
  /** Matches a correction that rules it out by asking for its opposite. */
  implied?: RegExp;
  written: RegExp;
  examples: [fire: string, quiet: string];
}

const forms = {
  'SELECT *': {
    spoken: /^select (?:\*|star\b)/i,
    written: /(?<!\bexists\s{0,9}\(\s{0,40})\bselect\s+(?:distinct\s+)?(?:\w+\.)?\*/gi,
    examples: ['SELECT * FROM orders;', 'SELECT count(*) FROM orders;'],
  },
  'NATURAL JOIN': {
    spoken: /^natural joins?\b/i,
    written: /\bnatural\s+join\b/gi,
    examples: ['SELECT a FROM b NATURAL JOIN c;', 'SELECT a FROM b JOIN c USING (d);'],
  },
  'RIGHT JOIN': {
    spoken: /^right (?:outer )?joins?\b/i,
    written: /\bright\s+(?:outer\s+)?join\b/gi,
    examples: ['SELECT a FROM b RIGHT JOIN c USING (d);', 'SELECT right(a, 1) FROM b;'],
  },
  'comma joins': {
    spoken: /^(?:implicit|comma)[ -]joins?\b/i,
    written: /(?<!\(\w{1,20} )\bfrom\s+[\w.]+(?:\s+(?:as\s+)?\w+)?\s*,\s*(?!lateral|unnest)\w/gi,
    examples: ['SELECT a FROM b, c;', 'SELECT a, d FROM b JOIN c USING (d);'],
  },
  'SQL keywords in lower case': {
    spoken: /^lower[ -]?case sql keywords/i,
    implied:
      /^(?!.*\b(?:don'?t|do not|stop|no|never) (?:\w+ )?(?:upper|cap))(?=.*\bsql keywords\b)(?!.*lower.*\bnot\b).*\b(?:upper[ -]?case|caps|capitals)\b/i,
    written: /(?<![\w."])(?:select|from|where|join|insert into|(?:group|order) by)\b/g,
    examples: ['select a from b;', 'SELECT a FROM b;'],
  },
} satisfies Record<string, Form>;

export const sqlForms: Record<keyof typeof forms, Form> = forms;
export const sqlFormNames = Object.keys(forms) as (keyof typeof forms)[];

const schema = z.object({ form: z.enum(sqlFormNames) });

const stringKinds: Record<string, string[]> = {
  python: ['string_content'],
  go: ['interpreted_string_literal', 'raw_string_literal'],
  rust: ['string_literal', 'raw_string_literal'],
  java: ['string_literal'],
};
const isQuery = '(?is)^\\W*(select|with|insert|update|delete)\\s.*\\bfrom\\b';
const commentOrText = /--.*|\/\*[\s\S]*?(?:\*\/|$)|'[^'\n]*'/g;

export const sqlKind: Kind<z.infer<typeof schema>> = {
  name: 'sql',
  schema,
  find: ({ form }, document) =>
    queriesIn(document).flatMap(({ start, text }) =>
      [...text.replace(commentOrText, (span) => ' '.repeat(span.length)).matchAll(sqlForms[form].written)].map(
        ({ index, 0: found }) => ({
          start: start + index,
          end: start + index + found.length,
          message: `Never use ${form}.`,
        }),
      ),
    ),
  describe: ({ form }) => `Never use ${form}`,
  examples({ form }) {
    const [fire, quiet] = sqlForms[form].examples;
    return { fire: [fenced('sql', fire)], quiet: [fenced('sql', `-- ${fire}\n${quiet}`)] };
  },
  displaces: (newer, older) => newer.form === older.form,
  keywords: ({ form }) => [form],
  judgesFragments: () => true,
  mendsItself: () => false,
};

function queriesIn(document: Document): { start: number; text: string }[] {
  const whole = blocksIn(document, ['sql']).map(({ start, code }) => ({ start, text: code }));
  return [...whole, ...blocksIn(document, programLanguages).flatMap(quotedQueries)];
}

function quotedQueries(block: CodeBlock): { start: number; text: string }[] {
  const kinds = isScript(block.language) ? ['string_fragment'] : (stringKinds[block.language] ?? []);
  const strings = block.root?.findAll({ rule: { any: kinds.map((kind) => ({ kind })), regex: isQuery } }) ?? [];
  return strings.map((node) => ({ start: block.spanOf(node).start, text: node.text() }));
}
