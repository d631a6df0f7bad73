// Acts on the messages of the tabs that review what has been learned.
import { join } from 'node:path';
import { CultivarError } from '../../errors.ts';
import { asExample } from '../../partner/examples.ts';
import type { Partner } from '../../partner/partner.ts';
import type { Lesson } from '../../partner/views.ts';
import { isInside } from '../../partner/workspace-path.ts';
import type { ReviewMessage, ReviewNews } from './review-messages.ts';
import type { ReviewWork } from './review-work.ts';

/** What the review asks of the editor around it. */
export interface ReviewEditor {
  /** `path` is absolute, and lines are counted from 1. */
  openRulesFile(path: string, line: number): PromiseLike<unknown>;
  manageTrust(): PromiseLike<unknown>;
}

export interface ReviewHost {
  editor: ReviewEditor;
  work: ReviewWork;
  partner: Partner;
  post: (news: ReviewNews) => void;
  storeChanged: () => Promise<void>;
}

export async function handleReview(
  message: ReviewMessage,
  { partner, editor, work, post, storeChanged }: ReviewHost,
): Promise<unknown> {
  const taught = (lesson: Lesson | null) => {
    if (lesson) post({ type: 'lesson', lesson });
    return storeChanged();
  };
  switch (message.type) {
    case 'listDirectives':
      return post({ type: 'directives', directives: await partner.directives() });
    case 'listMemories':
      return post({ type: 'memories', query: message.query, ...(await partner.memories(message.query)) });
    case 'showMemory': {
      const { memoryId } = message;
      return post({ type: 'memoryDetail', memoryId, detail: await partner.memoryDetail(memoryId) });
    }
    case 'showInsights':
      return post({ type: 'insights', insights: await partner.insights() });
    case 'resetMetabolism':
      return partner.resetMetabolism().then(storeChanged);
    case 'listConflicts':
      return post({ type: 'conflicts', conflicts: await partner.conflicts() });

    case 'remember':
      return taught(await partner.remember(message.text));
    case 'edit':
      return taught(await partner.edit(message.memoryId, message.text, message.turnId));
    case 'undo':
      return taught(await partner.undo(message.lessonId));
    case 'restore':
      return taught((await partner.restore(message.memoryIds)).lesson);
    case 'resolveConflict':
      return taught(await partner.resolveConflict(message.newerId, message.olderId, message.keep));
    case 'pin':
      await partner.pin(message.memoryIds, message.pinned);
      return storeChanged();
    case 'forget':
      await partner.forget(...message.memoryIds);
      return storeChanged();

    case 'confirmScar':
      await partner.confirmScar(message.directiveId, message.text);
      return storeChanged();
    case 'declineScar':
      await partner.declineScar(message.directiveId);
      return storeChanged();
    case 'addProbe':
      await partner.addProbe(message.directiveId, {
        text: asExample(message.example, message.language),
        fires: message.fires,
      });
      return storeChanged();
    case 'addPattern':
      return taught(await partner.addPattern(message.pattern));

    case 'listProposals': {
      const failingRules = (await partner.directives()).filter(({ scarProposed }) => scarProposed);
      return post({ type: 'proposals', proposals: await partner.proposals(), failingRules });
    }
    case 'acceptProposal':
      return taught(await partner.acceptProposal(message.proposalId, message.text));
    case 'rejectProposal':
      return partner.rejectProposal(message.proposalId, message.reason).then(storeChanged);
    case 'restoreProposal':
      return partner.restoreProposal(message.proposalId).then(storeChanged);
    case 'reflect':
    case 'sleep':
      return work[message.type]().then(storeChanged);
    case 'stopHousekeeping':
      return work.stop();

    case 'listSkills':
      return post({ type: 'skills', skills: await partner.skills() });
    case 'editSkill': {
      const { skillId, name, situation, steps } = message;
      return partner.editSkill(skillId, { name, situation, steps }).then(storeChanged);
    }
    case 'forgetSkill':
      return partner.forgetSkill(message.skillId).then(storeChanged);

    case 'scanRules':
      return work.scanRules();
    case 'reviewRules':
      post({ type: 'rulesReviewed', review: await partner.reviewRules(message.decisions) });
      return work.scanRules().then(storeChanged);
    case 'openRulesFile':
      return editor.openRulesFile(inWorkspace(partner, message.file), message.line);
    case 'manageTrust':
      return editor.manageTrust();
    case 'shareDirective': {
      const { directiveId, agentsFile } = message;
      return post({ type: 'shared', shared: await partner.shareDirectives([directiveId], { agentsFile }) });
    }
    default:
      return message satisfies never;
  }
}

function inWorkspace({ locations: { workspace } }: Partner, file: string): string {
  if (workspace !== null && isInside(join(workspace, file), workspace)) return join(workspace, file);
  throw new CultivarError('bad-input', `${file} is not in this workspace. Open it from the File menu.`);
}
