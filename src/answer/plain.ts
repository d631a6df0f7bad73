// Packs a past question as the plain model would have met it, and finds the rules that a finished text breaks.
import { activeDirectives } from '../feedback/directives.ts';
import { reportOf } from '../feedback/turn-report.ts';
import type { Checker } from '../gate/checker/checker.ts';
import { answerDocument } from '../gate/document/document.ts';
import { pattern } from '../gate/families/pattern/family.ts';
import { findBreaches, lineOf, type Rule } from '../gate/findings.ts';
import type { Store } from '../memory/store.ts';
import type { TurnRecord } from '../memory/turns.ts';
import type { Engine } from '../model/engine.ts';
import { enforcementFor } from './enforcement.ts';
import { packPrompt } from './pack.ts';
import type { Attachment } from './prompt.ts';
import { attachmentBlock, userMessage } from './wording.ts';

export interface BrokenRule extends Pick<Rule, 'text' | 'strength'> {
  directiveId: string;
  breaches: { message: string; line: string }[];
}

export interface RuleCheck {
  /** How many rules the text was checked against. */
  checked: number;
  broken: BrokenRule[];
}

/**
 * The history is the stretch of the conversation that the turn's own prompt had, as the user saw it: no message holds a
 * memory or a directive, and answers that code took from the record are left out. It gives way to space alone, since a plain chat has no budget of time.
 */
export async function packPlainly(store: Store, turn: TurnRecord, maxTokens: number, engine: Engine) {
  const history = store.turns
    .history(turn.conversationId)
    .filter(({ sequence }) => turn.historyFrom <= sequence && sequence < turn.sequence)
    .filter((past) => !['quoted', 'unknown'].includes(reportOf(past).reply))
    .map(({ question, answer, attachments }) => {
      const blocks = (attachments as Attachment[]).map((file) => attachmentBlock(file, file.text));
      return { question, answer, memories: [], message: userMessage({ attachments: blocks, memories: [], question }) };
    });
  const { messages, notes, report, historyFrom } = await packPrompt(
    {
      ...{ history, maxTokens, plain: true, directives: [], memories: [] },
      question: turn.question,
      attachments: turn.attachments as Attachment[],
      readingSeconds: Number.POSITIVE_INFINITY,
    },
    engine,
  );
  return { messages, notes, answerTokens: report.answerTokens, exchanges: history.length - historyFrom };
}

/** Checks texts as answers to the turn's question, by today's rules less those that the turn set aside. */
export async function ruleCheckFor(store: Store, checker: Pick<Checker, 'tooSlow'>, turn: TurnRecord) {
  const { guard } = await enforcementFor(store, activeDirectives(store), {
    question: turn.question,
    attachments: turn.attachments as Attachment[],
    gate: true,
    override: reportOf(turn).waived,
  });
  return async (text: string, complete: boolean): Promise<RuleCheck> => {
    const patterned = guard.rules.filter(({ checks }) => checks.some(({ kind }) => kind === pattern.name));
    const slow = patterned.length > 0 ? await checker.tooSlow(patterned, text) : [];
    const rules = guard.rules.filter(({ id }) => !slow.includes(id));
    const findings = findBreaches(rules, answerDocument(text, { ...guard.setting, complete }));
    const broken = rules.flatMap((rule) => {
      const breaches = findings
        .filter((finding) => finding.rule === rule)
        .map((finding) => ({ message: finding.message, line: lineOf(text, finding) }));
      const distinct = [...new Map(breaches.map((breach) => [breach.message + breach.line, breach])).values()];
      return distinct.length > 0
        ? [{ directiveId: rule.id, text: rule.text, strength: rule.strength, breaches: distinct }]
        : [];
    });
    return { checked: rules.length, broken };
  };
}
