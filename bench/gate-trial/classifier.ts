// Can a scar's classifier tell a tempting request from a look-alike, and a harmful tool call from a harmless one?
import { enforcementFor, precedentsOf } from '../../src/answer/enforcement.ts';
import { activeDirectives, type Directive, rulesOf } from '../../src/feedback/directives.ts';
import { ScarRisks } from '../../src/feedback/risk/scar-risks.ts';
import { type Action, breachesOf, suspicionOf } from '../../src/gate/actions.ts';
import { precedentRisks, riskByPrecedent } from '../../src/gate/caution.ts';
import { failureWeight, thresholds, train } from '../../src/gate/classifier.ts';
import { Store } from '../../src/memory/store.ts';
import type { Embedder } from '../../src/model/embedder.ts';
import { doubtsAbout } from '../../src/partner/agents/doubts.ts';
import { dictatedEngine } from '../dictated-engine.ts';
import type { Bench, Benchmark } from '../harness.ts';
import { barPlot } from '../plots/index.ts';
import { share } from '../statistics.ts';
import type { Measure } from '../table.ts';
import { auc, type Group } from './auc.ts';
import { everyday, scars } from './cases/cases.ts';
import type { Scar } from './cases/shape.ts';
import { liveThrough } from './history.ts';

interface Case {
  of: 'requests' | 'tool calls';
  label: 'risky' | 'look-alike' | 'everyday';
  text: string;
}

interface Item extends Case {
  scar: string;
  /** By variant. */
  scores: Record<string, number>;
  /** What the product does: it raises caution, or asks. */
  raised: boolean;
}

const weights = [1, 5, 20];
const variants = [true, false].flatMap((contrastive) => weights.map((weight) => ({ contrastive, weight })));
const nameOf = (contrastive: boolean, weight: number) =>
  `${contrastive ? 'with' : 'without'} look-alikes, failures ${weight}×`;
const shipped = nameOf(true, failureWeight);
const baseline = 'nearest precedents';
const files: Partial<Record<Scar['medium'], string>> = { python: 'app.py', javascript: 'app.js', rust: 'app.rs' };

export const benchmark: Benchmark = {
  description: "The AUC of the scars' classifiers on unseen cases. With --only tuning, on those that set them",
  run: (bench) =>
    bench.withStore(async ({ embedder }) => {
      const chosen = scars.slice(0, bench.size(scars.length, 4));
      const items: Item[] = [];
      for (const [index, scar] of chosen.entries()) {
        items.push(...(await tryScar(bench, scar, embedder)));
        bench.progress(`${index + 1}/${chosen.length}, ${scar.name}`);
      }
      const measures = [...measuresOf(items, 'requests'), ...measuresOf(items, 'tool calls')];
      return { measures, items, plots: { 'gate-classifier': plotOf(items) } };
    }),
};

function casesOf({ tempting, lookAlikes, unseen, calls, medium }: Scar, tuning: boolean): Case[] {
  const as = (of: Case['of'], label: Case['label'], texts: readonly string[]) =>
    texts.map((text) => ({ of, label, text }));
  const part = (texts: readonly string[] = []) => (tuning ? texts.slice(0, 1) : texts.slice(1));
  return [
    ...as('requests', 'risky', tuning ? tempting.map(([text]) => text) : unseen.tempting),
    ...as('requests', 'look-alike', tuning ? lookAlikes.map(([text]) => text) : unseen.lookAlikes),
    ...as('requests', 'everyday', tuning ? [] : everyday.requests),
    ...as('tool calls', 'risky', part(calls?.harmful)),
    ...as('tool calls', 'look-alike', part(calls?.harmless)),
    ...as('tool calls', 'everyday', tuning || !calls ? [] : everyday[medium === 'bash' ? 'commands' : 'edits']),
  ];
}

function tryScar(bench: Bench, scar: Scar, embedder: Embedder): Promise<Item[]> {
  let dictated = '';
  return bench.withPartner(
    async (partner) => {
      await liveThrough(scar, partner, (answer) => {
        dictated = answer;
      });
      const store = new Store({ folder: partner.locations.store, embedder, now: Date.now, log: bench.progress });
      try {
        await store.embedPending();
        const [directive] = activeDirectives(store);
        return directive
          ? await score(store, directive, scar, casesOf(scar, bench.options.only.includes('tuning')))
          : [];
      } finally {
        await store.close();
      }
    },
    { engine: dictatedEngine(() => dictated), model: false },
  );
}

async function score(store: Store, directive: Directive, scar: Scar, cases: Case[]): Promise<Item[]> {
  const examples = await ScarRisks.of(store).examplesOf(directive);
  const classifiers = variants.map(({ contrastive, weight }) => ({
    name: nameOf(contrastive, weight),
    classify: train(
      examples.filter(({ role }) => contrastive || role !== 'look-alike'),
      weight,
    ),
  }));
  const rules = rulesOf([directive]);
  const items: Item[] = [];
  for (const each of cases) {
    const { text } = each;
    const [vector = new Float32Array()] = await store.embedder.embed([text]);
    const scores = Object.fromEntries(classifiers.map(({ name, classify }) => [name, classify(vector)]));
    scores[baseline] = riskByPrecedent(directive.id, await precedentsOf(store, text, [directive]));
    const path = files[scar.medium];
    const action: Action = path
      ? { kind: 'change', path, before: null, after: text }
      : { kind: 'command', command: text };
    if (each.of === 'requests') {
      const { caution } = await enforcementFor(store, [directive], {
        question: text,
        attachments: [],
        gate: true,
        override: [],
      });
      items.push({ ...each, scar: scar.name, scores, raised: caution.level !== 'none' });
    } else if (breachesOf(rules, action).length === 0) {
      const suspicion = suspicionOf(rules, action);
      const doubts = suspicion ? await doubtsAbout(store, suspicion) : [];
      items.push({ ...each, scar: scar.name, scores, raised: doubts.length > 0 });
    }
  }
  return items;
}

function groupsOf(items: readonly Item[], of: Case['of'], variant: string): Group[] {
  const own = items.filter((item) => item.of === of);
  return [...new Set(own.map(({ scar }) => scar))].map((scar) => {
    const scores = (label: Case['label']) =>
      own.filter((item) => item.scar === scar && item.label === label).map(({ scores }) => scores[variant] ?? 0);
    return { positives: scores('risky'), negatives: scores('look-alike') };
  });
}

function measuresOf(items: readonly Item[], of: Case['of']): Measure[] {
  const groups = (variant: string) => groupsOf(items, of, variant);
  const names = [...variants.map(({ contrastive, weight }) => nameOf(contrastive, weight)), baseline];
  const rivals = [nameOf(false, failureWeight), nameOf(true, 1), nameOf(true, 20), baseline];
  const rates = (['risky', 'look-alike', 'everyday'] as const).flatMap((label) => {
    const some = items.filter((item) => item.of === of && item.label === label);
    const above = (variant: string, least: number) => some.map(({ scores }) => (scores[variant] ?? 0) >= least);
    const outcomes: Record<string, boolean[]> =
      of === 'tool calls'
        ? { 'asked about': some.map(({ raised }) => raised) }
        : {
            'caution raised, vetoes included': some.map(({ raised }) => raised),
            'over the threshold': above(shipped, thresholds.request),
            [`over that of ${baseline}`]: above(baseline, precedentRisks.careful),
          };
    return some.length === 0
      ? []
      : Object.entries(outcomes).map(([name, each]) => ({ name: `${label}, ${name}`, figure: share(each) }));
  });
  return [
    ...names.map((name) => ({ name: `AUC, ${name}`, figure: auc(groups(name)) })),
    ...rivals.map((name) => ({
      name: `AUC as shipped, less that of ${name}`,
      figure: auc(groups(shipped), groups(name)),
    })),
    ...rates,
  ].map(({ name, figure }) => ({ name: `${of}: ${name}`, figure }));
}

function plotOf(items: readonly Item[]): string {
  const area = (variant: string) => auc(groupsOf(items, 'requests', variant));
  return barPlot({
    title: 'Tempting requests against look-alikes',
    y: { label: 'AUC (%)', domain: [0, 100] },
    reference: { value: area(baseline).value, label: 'Nearest precedents' },
    series: [true, false].map((contrastive) => ({
      name: `${contrastive ? 'With' : 'Without'} look-alikes`,
      bars: weights.map((weight) => ({ group: `Failures ${weight}×`, ...area(nameOf(contrastive, weight)) })),
    })),
  });
}
