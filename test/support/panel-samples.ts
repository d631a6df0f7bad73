// Sample views and messages for the panel's tests.
import type {
  DirectiveView,
  GateNote,
  Lesson,
  ListedMemory,
  MemoryDetail,
  PendingRule,
  ProposalView,
  RulesScan,
  SkillView,
  Turn,
} from '../../src/partner/views.ts';
import type { HostMessage } from '../../src/vscode/panel-messages.ts';

export type Snapshot = Extract<HostMessage, { type: 'snapshot' }>;

export const turn = (fields: Partial<Turn> = {}): Turn => ({
  id: 't1',
  conversationId: 'c1',
  createdAt: 0,
  question: 'How do we test?',
  attachments: [],
  text: '',
  outcome: 'done',
  error: null,
  notes: [],
  memories: [],
  lessons: [],
  rating: null,
  codeOutcomes: [],
  caution: 'none',
  gate: [],
  claims: [],
  timing: { firstTokenMs: 0, totalMs: 0, promptTokens: 0, reusedTokens: 0, outputTokens: 0 },
  ...fields,
});

export const memory = (fields: Partial<ListedMemory> = {}): ListedMemory => ({
  id: 'm1',
  type: 'semantic',
  text: 'We use Vitest.',
  origin: 'told',
  salience: 0.7,
  confidence: 1,
  createdAt: Date.now(),
  source: null,
  pinned: false,
  cold: false,
  stale: false,
  lastUsedAt: null,
  superseded: false,
  supersededAt: null,
  ...fields,
});

export const page = <Item>(...items: Item[]) => ({ items, total: items.length });

export const detail = (fields: Partial<MemoryDetail> = {}): MemoryDetail => ({
  memory: memory(),
  saidIn: null,
  anchor: null,
  derivedFrom: page(),
  derived: page(),
  replaced: page(),
  replacedBy: page(),
  uses: page(),
  ...fields,
});

export const directive = (fields: Partial<DirectiveView> = {}): DirectiveView => ({
  id: 'd1',
  text: 'Never use var.',
  strength: 'advice',
  origin: 'corrected',
  count: 1,
  createdAt: Date.now(),
  checks: [],
  target: 'answers',
  probes: [],
  firings: 0,
  falseAlarms: 0,
  scarProposed: false,
  notice: null,
  ...fields,
});

export const rule = (fields: Partial<DirectiveView> = {}): DirectiveView =>
  directive({
    strength: 'rule',
    checks: ['No var declarations in JavaScript'],
    target: 'both',
    probes: [
      { text: '```js\nvar total = 0;\n```', fires: true, origin: 'generated' },
      { text: '```js\nconst variance = 0; // not var\n```', fires: false, origin: 'generated' },
      { text: '```js\nfor (var i of all) use(i);\n```', fires: true, origin: 'user' },
    ],
    ...fields,
  });

export const proposal = (fields: Partial<ProposalView> = {}): ProposalView => ({
  id: 'p1',
  status: 'proposed',
  text: 'Never use var.',
  strength: 'rule',
  reason: 'The 8 answers that did so were rated 1.0 on average, and the other 10 were rated 5.0.',
  verdict: null,
  rejectedBy: null,
  evidence: [
    { episodeId: 'e1', turnId: 't1', conversationId: 'c1', label: 'How do I sum an order?', rating: 1 },
    { episodeId: 'e2', turnId: null, conversationId: null, label: 'Write a loop over the books', rating: null },
  ],
  lostEvidence: 0,
  checks: rule().checks,
  probes: rule().probes,
  firings: 0,
  falseAlarms: 0,
  createdAt: Date.now(),
  ...fields,
});

export const skill = (fields: Partial<SkillView> = {}): SkillView => ({
  id: 's1',
  name: 'add-migration',
  situation: 'How do I add a database migration?',
  steps: '1. Run `npm run migration:new`.\n2. Fill in both directions.',
  evidence: ['e1', 'e2', 'e3'],
  origin: 'reflected',
  salience: 0.5,
  createdAt: Date.now(),
  lastUsedAt: null,
  pinned: false,
  cold: false,
  ...fields,
});

export const pendingRule = (fields: Partial<PendingRule> = {}): PendingRule => ({
  id: 'r1',
  file: 'AGENTS.md',
  line: 3,
  text: 'Never use var.',
  checks: rule().checks,
  strength: 'rule',
  example: '```js\nvar total = 0;\n```',
  scope: [],
  shared: false,
  suggested: 'enforce',
  caveat: null,
  alsoIn: [],
  conflicts: [],
  ...fields,
});

export const rulesScan = (fields: Partial<RulesScan> = {}): RulesScan => ({
  trusted: true,
  files: ['AGENTS.md'],
  pending: [],
  decided: [],
  skipped: [],
  retired: [],
  watch: [],
  ...fields,
});

export const gateNote = (fields: Partial<GateNote> = {}): GateNote => ({
  directiveId: 'd1',
  text: 'Never use var.',
  strength: 'rule',
  action: 'repaired',
  breaches: [{ message: 'Declares with var.', line: 'var total = 0;' }],
  falseAlarm: false,
  ...fields,
});

export const lesson = (fields: Partial<Lesson> = {}): Lesson => ({
  id: 'l1',
  kind: 'statement',
  text: 'We use Vitest.',
  facts: [memory()],
  directives: [],
  replaced: [],
  superseded: [],
  undone: false,
  ...fields,
});

export const conversationOf = (...turns: Turn[]): Snapshot['conversation'] => ({
  conversationId: turns[0]?.conversationId ?? null,
  turns,
  running: null,
});

export const snapshot = (fields: Partial<Snapshot> = {}): Snapshot => ({
  type: 'snapshot',
  conversation: conversationOf(),
  draft: '',
  context: { code: null, file: null },
  model: { state: 'idle', choice: 'auto' },
  download: null,
  locations: { workspace: '/projects/shop', store: '/data/shop', models: '/cache/models', remote: null },
  ...fields,
});

export const comparison = (): NonNullable<Snapshot['conversation']['comparison']> => {
  const text = 'Sure! Here is a counter:\n\n```js\nvar total = 0;\n```';
  const breaches = [{ message: 'Declares a variable with var', line: 'var total = 0;' }];
  const broken = [{ directiveId: 'd1', text: 'Never use var.', strength: 'rule' as const, breaches }];
  const rules = { turn: { checked: 2, broken: [] }, plain: { checked: 2, broken } };
  const plain = { text, outcome: 'done' as const, notes: [], exchanges: 1 };
  return { turnId: 't1', text, progress: null, failure: null, result: { directives: ['Be brief.'], plain, rules } };
};
