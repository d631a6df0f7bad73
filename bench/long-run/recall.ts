// Does sleep's consolidation help recall? The user's messages are played with no answers, with and without sleep.

import { Desk, type Open } from './desk.ts';
import type { RecallCase, Step } from './project.ts';
import { promptsInConversation } from './project.ts';

export interface RecallItem extends Pick<RecallCase, 'told' | 'ask'> {
  condition: 'recall';
  consolidated: boolean;
  /** The prompt held what answers it, as a memory or as a directive. */
  inPrompt: boolean;
  /** A memory that answers it was among the first results of a search. */
  found: boolean;
  memories: string[];
}

export const searchResults = 3;
const cap = 32;

/** No answer is rated or corrected, so nothing but sleep differs between the two runs. */
export async function playRecall(
  steps: readonly Step[],
  cases: readonly RecallCase[],
  consolidated: boolean,
  open: Open,
): Promise<RecallItem[]> {
  const desk = new Desk(open, { memory: true, gate: false });
  const night = async () => {
    if (consolidated) await desk.partner.sleep();
    await desk.restart();
  };
  try {
    for (const step of steps) {
      for (const aside of step.before ?? []) await desk.tell(aside);
      await desk.ask(step);
      if (step.number % promptsInConversation === 0 || step.number === steps.length) await night();
    }
    // An episode is consolidated on a later day than its own.
    await night();
    const items: RecallItem[] = [];
    for (const { told, ask, wanted } of cases) {
      const answers = ({ text }: { text: string }) => text.search(wanted) >= 0;
      const found = (await desk.partner.recall(ask, searchResults)).some(answers);
      const { id, memories, conversationId } = await desk.partner.ask({
        question: ask,
        conversation: 'new',
        maxTokens: cap,
      });
      const prompt = await desk.partner.prompt(id);
      await desk.partner.deleteConversation(conversationId);
      items.push({
        ...{ condition: 'recall', consolidated, told, ask, found },
        inPrompt: prompt !== null && answers(prompt),
        memories: memories.map(({ text }) => text),
      });
    }
    return items;
  } finally {
    await desk.partner.close();
  }
}
