// Bans, limits or requires the user's own words and phrases.
import { z } from 'zod';
import { type Breach, fenced, type Kind } from '../../kind.ts';
import { type Bounds, boundsSchema, describeBounds, overlaps } from './bounds.ts';
import { escaped, phrasePattern, proseOf, spansOf } from './prose.ts';
import { goOn, lacking, placeFor, sentenceFill } from './remedies.ts';

export const phraseSchema = z.string().trim().min(1).max(200);

const leads = ['As for', 'Speaking of', 'When it comes to', 'On the subject of'];
const maxFillsAtOnce = 12;
const same = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();

export interface Wording extends Bounds {
  phrase: string;
  /** Counts it inside words too, as for a letter. */
  partial?: boolean;
  /** Said in its place. */
  instead?: string;
}

export const wording: Kind<Wording> = {
  name: 'prose-wording',
  schema: z.object({
    phrase: phraseSchema,
    partial: z.boolean().optional(),
    instead: phraseSchema.optional(),
    ...boundsSchema,
  }),
  find(parameters, document) {
    const { phrase, partial, instead, min = 0, max = Number.POSITIVE_INFINITY } = parameters;
    const prose = proseOf(document);
    const plural = max === 0 && /^[a-z]{3,}[^s\W]$/i.test(phrase) ? [`${phrase}s`] : [];
    const pattern = partial ? new RegExp(escaped(phrase), 'gi') : phrasePattern([phrase, ...plural]);
    const message = `${wording.describe(parameters)}.`;
    const missing = Math.max(0, min - spansOf(prose.text, pattern).length);
    if (missing > 0 && partial) return lacking(prose, message, {});
    const few = Array.from({ length: Math.min(missing, maxFillsAtOnce) }, (_, nth) => {
      const opening = `${leads[(nth + phrase.length) % leads.length]} ${phrase}`;
      return lacking(prose, message, {
        fill: sentenceFill(placeFor(prose, nth), ` ${opening}`),
        steer: goOn(prose, opening),
      });
    });
    // A ban spares a quoted mention; a count is of every occurrence.
    const said = max === 0 ? prose.said(pattern) : spansOf(prose.text, pattern);
    const many = said.slice(max).map((span): Breach => {
      // The plural of the other word is not known, so the model is asked again.
      const other = plural.some((each) => each.toLowerCase() === prose.slice(span).toLowerCase()) ? undefined : instead;
      const text =
        other && (/^\p{Lu}\p{Ll}/u.test(prose.slice(span)) ? other.charAt(0).toUpperCase() + other.slice(1) : other);
      const avoid = [prose.slice(span), phrase, phrase.toLowerCase()];
      return {
        ...span,
        message,
        repair: text ? () => [{ ...span, text }] : undefined,
        steer: { at: span.start, avoid },
      };
    });
    return [...few.flat(), ...many];
  },
  describe({ phrase, instead, min, max }) {
    if (max === 0) return `Never say "${phrase}"${instead ? `; say "${instead}"` : ''}`;
    return min === 1 && max === undefined
      ? `Always say "${phrase}"`
      : `Say "${phrase}" ${describeBounds({ min, max }, 'time')}`;
  },
  examples({ phrase, min = 0, max }) {
    const saying = (times: number) => `Well: ${Array(times).fill(phrase).join(' / ')} (so).`;
    const without =
      ['It works.', 'Ready.', '42'].find((text) => !text.toLowerCase().includes(phrase.toLowerCase())) ?? '';
    return {
      fire: [max === undefined ? without : saying(max + 1)],
      quiet: [
        ...(min > 0 ? [saying(min).replace(/^Well: | \(so\)/g, '')] : []),
        fenced('python', `reply(${JSON.stringify(phrase)})`),
      ],
    };
  },
  displaces: (newer, older) => same(newer.phrase, older.phrase) && overlaps(newer, older),
  keywords: ({ phrase, max }) => (max === 0 ? [phrase] : []),
  mendsItself: ({ instead }) => instead !== undefined,
};

/** The answer holds one of a few set phrases, such as a verdict. */
export const choice: Kind<{ options: string[] }> = {
  name: 'prose-choice',
  schema: z.object({ options: z.array(phraseSchema).min(2).max(12) }),
  find({ options }, document) {
    const prose = proseOf(document);
    if (options.some((option) => prose.text.includes(option))) return [];
    const words = options[0]?.split(' ') ?? [];
    const shared = words.filter((_, index) =>
      options.every((option) => option.startsWith(`${words.slice(0, index + 1).join(' ')} `)),
    );
    const { end } = prose.inner;
    const opening = `\n\n${shared.join(' ') || `In one of the words ${options.join(' / ')}:`}`;
    const finish = (written: string) => {
      const said = `${shared.join(' ')}${written}`.toLowerCase();
      const chosen = options.find((option) => said.includes(option.toLowerCase().replace(/\W+$/, '')));
      return chosen ? [{ start: end, end, text: `\n\n${chosen}` }] : 'more';
    };
    const fill = { at: end, opening, maxTokens: 16, finish };
    return lacking(prose, `${choice.describe({ options })}.`, { fill, steer: { at: 0, force: shared.join(' ') } });
  },
  describe: ({ options }) => `Answer with one of ${options.map((option) => `"${option}"`).join(', ')}`,
  examples: ({ options }) => ({ fire: ['It depends.'], quiet: options }),
  displaces: () => true,
  keywords: () => [],
  mendsItself: () => false,
};
