// Bounds the length of an answer's prose. Code does not count, and is never cut.
import { z } from 'zod';
import type { Document, Span } from '../../document/document.ts';
import { type Breach, type Edit, fenced, type Kind } from '../../kind.ts';
import { type Bounds, boundsSchema, describeBounds, overlaps } from './bounds.ts';
import { type Prose, proseOf, spansOf } from './prose.ts';
import { breaksAt, gapsBetween, lacking } from './remedies.ts';
import { requestedItems } from './requested-items.ts';

const samples = { word: 'word ', sentence: 'It works. ', line: 'It works.\n', paragraph: 'It works.\n\n' };

export interface Length extends Bounds {
  unit: keyof typeof samples;
}

/** A limit that leaves each requested item no more than this would cut the list short. */
const roomPerItem = { word: 25, sentence: 3, line: 2, paragraph: 1 };
const asksForCode = /\b(?:code|function|script|command|implement|snippet|query|regex|refactor)\b/i;

export const length: Kind<Length> = {
  name: 'prose-length',
  schema: z.object({ unit: z.enum(['word', 'sentence', 'line', 'paragraph']), ...boundsSchema }),
  find(parameters, document) {
    const { unit, min = 0, max = Number.POSITIVE_INFINITY } = parameters;
    const prose = proseOf(document);
    const units = unitsOf(prose, parameters);
    const message = `${length.describe(parameters)}.`;
    if (units.length < min) {
      const gaps = gapsBetween(prose, prose.sentences).filter((gap) => !/\n\s*\n/.test(prose.slice(gap)));
      return lacking(
        prose,
        message,
        unit === 'paragraph' ? { repair: () => breaksAt(gaps, min - units.length, '\n\n') } : {},
      );
    }
    const excess = units[max];
    if (!excess) return [];
    // A set number of paragraphs is a matter of layout, where a limit alone asks for less text.
    if (unit === 'paragraph' && min > 0)
      return [{ ...excess, message, repair: () => joined(prose, units.slice(max - 1)) }];
    return [{ ...excess, message, ...shortened(prose, document, units, max) }];
  },
  describe: ({ unit, ...bounds }) => `Answer in ${describeBounds(bounds, unit)}`,
  examples({ unit, min = 0, max }) {
    const of = (count: number) => samples[unit].repeat(count).trim();
    const tooFew = min > 1 ? [of(1)] : [];
    return {
      fire: max === undefined ? tooFew : [of(max + 1)],
      quiet: [`${of(min || 1)}\n\n${fenced('python', 'start()\nstop()')}`],
    };
  },
  displaces: (newer, older) => newer.unit === older.unit && overlaps(newer, older),
  keywords: ({ unit }) => [`${unit} limit`, 'length limit'],
  mendsItself: () => false,
  givesWay({ unit, max }, question) {
    const items = requestedItems(question);
    return items > 1 && max !== undefined && max <= items * roomPerItem[unit];
  },
};

/** Where people count differently ("built-in", a line with no full stop), a floor takes the lower count and a ceiling the higher. */
function unitsOf(prose: Prose, { unit, min }: Length): Span[] {
  if (unit === 'paragraph') return prose.paragraphs;
  if (unit === 'line') return spansOf(prose.text, /\S[^\n]*/g);
  if (unit === 'word') return min === undefined ? spansOf(prose.text, /[\p{L}\p{N}\ue000]+/gu) : prose.words;
  const ends = (sentence: Span) => /[.!?]\W*$/.test(prose.slice(sentence)) || sentence === prose.sentences.at(-1);
  return min === undefined ? prose.sentences : prose.sentences.filter(ends);
}

function joined(prose: Prose, paragraphs: Span[]): Edit[] {
  return gapsBetween(prose, paragraphs).map((gap) => ({
    ...gap,
    text: /[.!?]/.test(prose.text[gap.start - 1] ?? '') && /\p{L}/u.test(prose.text[gap.end] ?? '') ? ' ' : '\n',
  }));
}

/** Ends at the last whole sentence or line that fits. A finished answer keeps its closing line, if there is room. */
function shortened(prose: Prose, document: Document, units: Span[], max: number): Pick<Breach, 'repair' | 'steer'> {
  const { source, bodyEnd } = prose;
  const ends = [...prose.sentences, ...spansOf(prose.text, /\S[^\n]*(?=\n)/g)].map(({ end }) => end);
  const cutBefore = (unit: Span | undefined) =>
    Math.max(
      0,
      ...[
        ...ends.filter((end) => source[end - 1] !== ':'),
        ...document.blocks.map(({ end }) => fenceEnd(source, end)),
      ].filter((end) => end <= (unit?.start ?? 0)),
    );
  const at = cutBefore(units[max]);
  if (at === 0) return { steer: { at, avoid: prose.words.slice(0, 1).map((word) => prose.slice(word)) } };

  const codeToCome =
    source.includes('```', at) || (document.blocks.length === 0 && asksForCode.test(document.question));
  if (codeToCome) return { steer: { at, force: '\n\n```' } };
  const start = cutBefore(units[max - units.filter((unit) => unit.start >= bodyEnd).length]);
  const cut = start > 0 ? { start, end: bodyEnd } : { start: at, end: prose.inner.end };
  return { steer: { at, ends: true }, repair: () => (prose.complete ? [{ ...cut, text: '' }] : undefined) };
}

function fenceEnd(source: string, codeEnd: number): number {
  const lineEnd = source.indexOf('\n', codeEnd);
  return lineEnd < 0 ? source.length : lineEnd;
}
