// The messages of the tabs that review what has been learned: Memory, Directives and Insights.
import { z } from 'zod';
import { listedTypes, memoryStates, origins } from '../../partner/memory-filter.ts';
import type {
  DirectiveView,
  Insights,
  Lesson,
  ListedMemory,
  MemoryDetail,
  MemoryView,
  ProposalView,
  RulesReview,
  RulesScan,
  SharedFiles,
  SkillView,
} from '../../partner/views.ts';
import { id, message, request } from './message-shapes.ts';

const memoryQuery = z.object({
  search: z.string(),
  type: z.enum(listedTypes).optional(),
  state: z.enum(memoryStates),
  origin: z.enum(origins).optional(),
  offset: z.int().min(0),
  count: z.int().min(1).max(200),
});
export type MemoryQuery = z.infer<typeof memoryQuery>;

export const reviewMessage = z.discriminatedUnion('type', [
  /** The Memory tab was opened, its query changed, or the store changed while it shows. Result: `memories`. */
  request('listMemories', { query: memoryQuery }),
  /** A memory was opened, or the store changed while it shows. Result: `memoryDetail`. */
  request('showMemory', { memoryId: id }),
  /** The page has loaded, or the store changed; the Memory tab's label counts them. Result: `conflicts`. */
  request('listConflicts', {}),
  /** "Are both of these true?" was answered. Result: `lesson`, unless both are kept, and `storeChanged`. */
  request('resolveConflict', { newerId: id, olderId: id, keep: z.enum(['newer', 'older', 'both']) }),
  /** Pin or Unpin was pressed on a memory or a selection. Result: `storeChanged`. */
  request('pin', { memoryIds: z.array(id), pinned: z.boolean() }),
  /** Restore was pressed on a memory or a selection. Result: `lesson`, if a fact came back, and `storeChanged`. */
  request('restore', { memoryIds: z.array(id) }),
  /** The Directives tab was opened, or the store changed while it shows. Result: `directives`. */
  request('listDirectives', {}),
  /** Add was submitted in the Memory or the Directives tab. Result: `lesson` and `storeChanged`. */
  request('remember', { text: z.string() }),
  /** A memory or a directive was reworded, in a list or beneath a turn. Result: `lesson` and `storeChanged`. */
  request('edit', { memoryId: id, text: z.string(), turnId: id.optional() }),
  /** A proposal was confirmed, perhaps in new words, or Make scar was pressed. Result: `storeChanged`. */
  request('confirmScar', { directiveId: id, text: z.string().optional() }),
  /** Not now was pressed on a proposal, or Make rule on a scar. Result: `storeChanged`. */
  request('declineScar', { directiveId: id }),
  /** An example was given for a directive: bare code, or Markdown where `language` is empty. Result: `storeChanged`. */
  request('addProbe', { directiveId: id, example: z.string(), language: z.string(), fires: z.boolean() }),
  /** The user wrote an ast-grep rule. Result: `lesson` and `storeChanged`. */
  request('addPattern', {
    pattern: z.object({
      text: z.string(),
      language: z.string(),
      rule: z.string(),
      fire: z.string(),
      quiet: z.string().optional(),
    }),
  }),
  /** The user confirmed, in the panel, that memories or a directive are to go. Result: `storeChanged`. */
  request('forget', { memoryIds: z.array(id) }),
  /** Undo was pressed on a notice, in any tab. Result: `lesson`. */
  request('undo', { lessonId: id }),
  /** The Insights tab was opened, or the store changed while it shows. Result: `insights`. */
  request('showInsights', {}),
  /** Reset was confirmed in the Insights tab. */
  request('resetMetabolism', {}),

  /** The page has loaded, or the store changed; the Directives tab's label counts those that wait. Result: `proposals`. */
  request('listProposals', {}),
  /** Accept was pressed, perhaps after an edit. Result: `lesson` and `storeChanged`. */
  request('acceptProposal', { proposalId: id, text: z.string().optional() }),
  /** A rejection was submitted; its reason may be empty. Result: `storeChanged`. */
  request('rejectProposal', { proposalId: id, reason: z.string() }),
  /** Restore was pressed on a rejected proposal or a retired directive. Result: `storeChanged`. */
  request('restoreProposal', { proposalId: id }),
  /** Reflect was pressed. It settles at the end. Result: `housekeeping`, repeatedly, and `storeChanged`. */
  request('reflect', {}),
  /** Sleep was pressed. It goes like `reflect`. */
  request('sleep', {}),
  /** Stop was pressed on either. */
  message('stopHousekeeping', {}),

  /** The skills were opened, or the store changed while they show. Result: `skills`. */
  request('listSkills', {}),
  /** A skill's form was submitted. Result: `storeChanged`. */
  request('editSkill', { skillId: id, name: z.string(), situation: z.string(), steps: z.string() }),
  /** The user confirmed that a skill is to go. Result: `storeChanged`. */
  request('forgetSkill', { skillId: id }),

  /** The rules files were opened, or the store changed while they show. Result: `rules`. */
  request('scanRules', {}),
  /** A review was applied, or an earlier decision changed. Result: `rulesReviewed`, `rules` and `storeChanged`. */
  request('reviewRules', { decisions: z.array(z.object({ id, decision: z.enum(['enforce', 'advise', 'omit']) })) }),
  /** The place of a rule was clicked. `file` is from the workspace. */
  request('openRulesFile', { file: z.string(), line: z.int().min(1) }),
  /** The button on the notice of an untrusted workspace was pressed. */
  message('manageTrust', {}),
  /** Share was submitted on a directive. Result: `shared`. */
  request('shareDirective', { directiveId: id, agentsFile: z.boolean() }),
]);
export type ReviewMessage = z.infer<typeof reviewMessage>;

/** Two live facts that may contradict each other. */
export interface Conflict {
  newer: MemoryView;
  older: MemoryView;
}

/** A reflection or a sleep that the panel started. */
export type Housekeeping =
  { state: 'running'; step: string; fraction: number | null } | { state: 'done'; report: string };

/** What the host sends. */
export type ReviewNews =
  /** A lesson was made outside a turn, or any lesson was undone. */
  | { type: 'lesson'; lesson: Lesson }
  /** Answers `listMemories`, and repeats its query. */
  | { type: 'memories'; query: MemoryQuery; memories: ListedMemory[]; total: number }
  /** Answers `showMemory`. Null where it has been forgotten. */
  | { type: 'memoryDetail'; memoryId: string; detail: MemoryDetail | null }
  /** Answers `listConflicts`. */
  | { type: 'conflicts'; conflicts: Conflict[] }
  /** Answers `listDirectives`. */
  | { type: 'directives'; directives: DirectiveView[] }
  /** Answers `listProposals`. `failingRules` are the active rules that are proposed as scars. */
  | { type: 'proposals'; proposals: ProposalView[]; failingRules: DirectiveView[] }
  /** A reflection or a sleep moved on or ended. Null where it failed. */
  | { type: 'housekeeping'; housekeeping: Housekeeping | null }
  /** Answers `listSkills`. */
  | { type: 'skills'; skills: SkillView[] }
  /** The rules files were read, on the panel's request or because they changed. */
  | { type: 'rules'; scan: RulesScan }
  /** Answers `reviewRules`. */
  | { type: 'rulesReviewed'; review: RulesReview }
  /** Answers `shareDirective`. */
  | { type: 'shared'; shared: SharedFiles }
  /** Answers `showInsights`. */
  | { type: 'insights'; insights: Insights };
