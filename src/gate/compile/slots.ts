// For a correction that no phrasing matches: the model says what is unwanted, and code decides whether to believe it.
import { z } from 'zod';
import { describeError } from '../../errors.ts';
import type { ChatMessage, Engine } from '../../model/engine.ts';
import { mentions } from '../document/bad-examples.ts';
import { fires } from '../probes.ts';
import { type Compiled, compile, compileInSteps } from './compile.ts';
import { type Correction, readCorrection } from './correction.ts';

const slotsSchema = z.object({ unwanted: z.string().max(60), wanted: z.string().max(60) });
const grammar = { type: 'object', properties: { unwanted: { type: 'string' }, wanted: { type: 'string' } } };

const examples: [string, z.infer<typeof slotsSchema>][] = [
  ['moment is dead weight, dayjs does the job', { unwanted: 'moment', wanted: 'dayjs' }],
  ['be friendlier', { unwanted: '', wanted: '' }],
  ['we have log.debug for a reason, fmt.Println clutters the output', { unwanted: 'fmt.Println', wanted: 'log.debug' }],
  ['one more os.system and I scream', { unwanted: 'os.system', wanted: '' }],
];

const looksLikeCode = /`[^`]+`|\w[._/]\w|[a-z][A-Z]|\w\(|(?:^|\s)--?[a-z]/;
const maxCharacters = 600;

/** By phrasing where that gives a check that catches the corrected answer, else with the model, if there is one. */
export async function compileFully(
  correction: Correction,
  engine: () => Promise<Pick<Engine, 'extract'> | undefined>,
  log: (line: string) => void,
): Promise<Compiled> {
  const compiled = await compileInSteps(correction);
  const caught = correction.answer ? fires(compiled.checks, correction.answer.text) : compiled.checks.length > 0;
  if (caught || !worthExtracting(correction)) return compiled;
  try {
    const model = await engine();
    const extracted = model && (await compileWithModel(correction, model));
    return extracted?.checks.length ? extracted : compiled;
  } catch (error) {
    log(`The model could not help to compile a correction: ${describeError(error)}`);
    return compiled;
  }
}

/** Whether anything could confirm a slot: an answer that was corrected, or a word that is plainly code. */
function worthExtracting({ text, answer }: Correction): boolean {
  if (text.length > maxCharacters) return false;
  const inAnswer = (word: string) => answer?.blocks.some(({ code }) => mentions(code, [word]));
  return looksLikeCode.test(text) || (text.match(/[\w-]{4,}/g) ?? []).some(inAnswer);
}

/** The slots are put into a plain sentence and compiled like any other. Nonsense from the model gives no checks. */
async function compileWithModel(correction: Correction, engine: Pick<Engine, 'extract'>): Promise<Compiled> {
  const messages: ChatMessage[] = [
    {
      role: 'system',
      content:
        'Copy from the message the library, function or command that is unwanted, and the one that is wanted. Leave a field empty if there is none.',
    },
    ...examples.flatMap(([said, slots]): ChatMessage[] => [
      { role: 'user', content: said },
      { role: 'assistant', content: JSON.stringify(slots) },
    ]),
    { role: 'user', content: correction.text },
  ];
  const slots = slotsSchema.safeParse(await engine.extract({ messages, schema: grammar, maxTokens: 48 })).data;
  const [unwanted, wanted] = [slots?.unwanted, slots?.wanted].map((slot) => slot?.replaceAll('`', '').trim() ?? '');
  if (!unwanted || !confirmed(unwanted, correction)) return { checks: [], probes: [] };

  const instead =
    wanted && wanted !== unwanted && mentions(correction.text, [wanted]) ? `, use \`${wanted}\` instead` : '';
  const { answer, scope } = correction;
  const compiled = compile({ ...readCorrection(`never use \`${unwanted}\`${instead}`, answer?.text), scope });
  return !answer || fires(compiled.checks, answer.text) ? compiled : { checks: [], probes: [] };
}

/** It must be the user's own word, not one that they asked for or allowed, and be code by its form or by the answer. */
function confirmed(unwanted: string, { text, phrases, answer }: Correction): boolean {
  const holding = phrases.filter((phrase) => mentions(phrase.text, [unwanted]));
  if (holding.length === 0 || holding.some(({ stance }) => stance === 'prefer' || stance === 'allow')) return false;
  return answer !== undefined || looksLikeCode.test(unwanted) || text.includes(`\`${unwanted}\``);
}
