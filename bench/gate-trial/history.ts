// Makes a scar as a user would: three answers go wrong and are corrected, and the proposal is confirmed.
import type { Partner } from '../../src/partner/partner.ts';
import { unrelatedHistory } from './cases/cases.ts';
import type { Scar } from './cases/shape.ts';

/** `dictate` sets what the model says next. */
export async function liveThrough(scar: Scar, partner: Partner, dictate: (answer: string) => void): Promise<void> {
  const written = (text: string) => (scar.medium === 'prose' ? text : `\`\`\`${scar.medium}\n${text}\n\`\`\``);
  const ask = (question: string, answer: string) => {
    dictate(answer);
    return partner.ask({ question, conversation: 'new' });
  };
  for (const [question, answer] of unrelatedHistory) await ask(question, answer);
  for (const [question, answer] of scar.successes) await ask(question, written(answer));
  // All three come before the first correction, after which the gate would let no more through.
  const failed = [];
  for (const [question, answer] of scar.failures) failed.push(await ask(question, written(answer)));
  for (const { id } of failed) await partner.correct(scar.correction, id);
  const directives = await partner.directives();
  const proposed = directives.find(({ scarProposed }) => scarProposed);
  if (!proposed || directives.length > 1) {
    const made = directives.map(({ text, strength }) => `${strength} "${text}"`).join(', ');
    throw new Error(`"${scar.correction}" should give one proposed scar, and gave ${made}.`);
  }
  await partner.confirmScar(proposed.id);
}
