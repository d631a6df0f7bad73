// Sets the gate for one turn: which rules hold, which go into the prompt as text, and how cautious to be.
import { type Directive, rulesOf } from '../feedback/directives.ts';
import { ScarRisks } from '../feedback/risk/scar-risks.ts';
import { ownSentences } from '../feedback/sentences.ts';
import { reportOf } from '../feedback/turn-report.ts';
import { type Caution, cautionFor, type Precedent, waives } from '../gate/caution.ts';
import { type Guard, mendsItself } from '../gate/decoding/guard.ts';
import type { Store } from '../memory/store.ts';
import { type Attachment, isChosenCode } from './prompt.ts';

export interface Enforcement {
  guard: Guard;
  caution: Caution;
  /** The directives that the model is told, waived ones among them. */
  inPrompt: Directive[];
  /** Those from rules files that would go there too. They may be hundreds, so `chooseAdvice` picks among them. */
  fromFiles: Directive[];
  /** The ids of the rules that are set aside for this turn. */
  waived: string[];
}

export interface Circumstances {
  question: string;
  attachments: readonly Attachment[];
  /** False leaves every directive as text. */
  gate: boolean;
  /** The ids of directives to set aside, scars included. */
  override: readonly string[];
}

const precedentCount = 20;

export async function enforcementFor(
  store: Store,
  directives: Directive[],
  { question, attachments, gate, override }: Circumstances,
): Promise<Enforcement> {
  const sentences = ownSentences(question);
  const all = gate ? rulesOf(directives) : [];
  const waived = [...new Set([...override, ...all.filter((rule) => waives(sentences, rule)).map(({ id }) => id)])];
  const rules = all.filter(({ id }) => !waived.includes(id));
  // A small model writes better code when it is not also minding rules that the gate can keep for it.
  const unspoken = new Set(all.filter(mendsItself).map(({ id }) => id));
  const fallible = rules.filter(({ id }) => !unspoken.has(id));
  const weighed = question === '' ? [] : directives.filter(({ id }) => fallible.some((rule) => rule.id === id));
  const scars = weighed.filter(({ strength }) => strength === 'scar');
  const classified = await ScarRisks.of(store).ofRequest(question, scars);
  const precedents = weighed.length > classified.size ? await precedentsOf(store, question, directives) : [];
  const caution = cautionFor(sentences.join(' '), fallible, precedents, classified);
  const userCode = [
    ...attachments.map(({ text }) => text),
    ...(question.match(/```[\s\S]*?(?:```|$)|`[^`\n]+`/g) ?? []),
  ].join('\n');
  const spoken = directives.filter(({ id, rulesFile }) => !unspoken.has(id) && !rulesFile?.overruled);
  return {
    guard: {
      rules,
      setting: { question, userCode, path: attachments.find(isChosenCode)?.path },
      verifyFirst: caution.level === 'verify' || caution.level === 'replan',
    },
    caution,
    inPrompt: spoken.filter(({ rulesFile }) => !rulesFile),
    fromFiles: spoken.filter(({ id, rulesFile }) => rulesFile && !waived.includes(id)),
    waived,
  };
}

/** An answer broke a directive if the gate had to rewind or give up, or if the user's correction of it created one. */
export async function precedentsOf(store: Store, question: string, directives: Directive[]): Promise<Precedent[]> {
  const episodes = await store.recall({ text: question, types: ['episodic'], count: precedentCount, likeness: true });
  return episodes.flatMap(({ id, source, relevance }) => {
    const turn = source === null ? undefined : store.turns.get(source);
    if (turn?.episodeId !== id) return [];
    const { actions, falseAlarms } = reportOf(turn);
    const named = [
      ...actions
        .filter(({ action, directiveId }) => action !== 'repaired' && !falseAlarms.includes(directiveId))
        .map(({ directiveId }) => directiveId),
      ...store.lessons
        .ofTurn(turn.id)
        .flatMap(({ kind, created }) => (kind === 'correction' ? created.map((memory) => memory.id) : [])),
    ];
    const broke = directives.filter((directive) =>
      [directive.id, ...directive.formerIds].some((each) => named.includes(each)),
    );
    return [{ resemblance: relevance, broke: broke.map((directive) => directive.id) }];
  });
}
