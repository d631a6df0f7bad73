// What a scar's classifier learns from: the requests that broke it or kept it, its own words, and its probes.
import type { Example } from '../../gate/classifier.ts';
import type { GateAction } from '../../gate/decoding/action.ts';
import { answerDocument } from '../../gate/document/document.ts';
import { contrastIn, fires } from '../../gate/probes.ts';
import { mapPaced } from '../../memory/pacing.ts';
import type { Memory } from '../../memory/records.ts';
import type { Store } from '../../memory/store.ts';
import { cosineOf } from '../../model/embedder.ts';
import type { Directive } from '../directives.ts';
import { reportOf } from '../turn-report.ts';

/** A live episode that has been embedded, with what the gate did in its turn. */
export interface Exchange {
  id: string;
  vector: Float32Array;
  answer: string;
  actions: GateAction[];
  waived: string[];
  falseAlarms: string[];
}

/** An example that the store has a vector for. */
export interface Lived extends Example {
  id: string;
  answer: string;
}

/** One that is still to be embedded. */
export interface Written extends Pick<Example, 'role'> {
  text: string;
}

const recentCount = 100;
/** Of each role. They bound the time of training, and of embedding the first time. */
const most = { episodes: 16, probes: 4, answers: 3 };
/** A success is a look-alike from this cosine with a failure. */
const leastLikeness = 0.3;
const writtenCharacters = 200;
/** Of a longer answer, parsing would hold the thread. */
const readCharacters = 4000;

/** Oldest first. */
export async function recentExchanges(store: Store): Promise<Exchange[]> {
  return (await mapPaced(store.replay.latest(recentCount), (episode) => exchangeOf(store, episode))).flat();
}

function exchangeOf(store: Store, episode: Memory): Exchange[] {
  const turn = episode.source === null ? undefined : store.turns.get(episode.source);
  const vector = store.replay.vectorOf(episode);
  if (!turn || !vector) return [];
  const { actions, waived, falseAlarms } = reportOf(turn);
  return [{ id: episode.id, vector, answer: turn.answer, actions, waived, falseAlarms }];
}

/**
 * A request failed if its answer was corrected, however long ago, or if the gate lately had to rewind or withhold. None
 * where the scar itself has no vector, as when there is no embedder.
 */
export function livedExamples(store: Store, scar: Directive, recent: readonly Exchange[]): Lived[] {
  const vector = store.replay.vectorOf(scar);
  if (!vector) return [];
  const ids = [...scar.formerIds, scar.id];
  const names = (some: readonly string[]) => some.some((id) => ids.includes(id));
  const corrected = correctedEpisodes(store, scar, ids.slice(-most.episodes));
  const judged = recent.filter(({ id, waived }) => !names(waived) && !corrected.some((each) => each.id === id));
  const broke = ({ actions, falseAlarms }: Exchange) =>
    !names(falseAlarms) &&
    actions.some(({ directiveId, action }) => ids.includes(directiveId) && action !== 'repaired');

  const failures = [
    { id: scar.id, vector, answer: '' },
    ...[...corrected, ...judged.filter(broke).reverse()].slice(0, most.episodes),
  ];
  const successes = judged
    .filter((exchange) => !broke(exchange))
    .map((exchange) => ({
      ...exchange,
      likeness: Math.max(...failures.map((each) => cosineOf(each.vector, exchange.vector))),
    }))
    .sort((a, b) => b.likeness - a.likeness);
  const as =
    (role: Example['role']) =>
    ({ id, vector, answer }: Omit<Lived, 'role'>): Lived => ({ id, vector, answer, role });
  return [
    ...failures.map(as('failure')),
    ...successes
      .filter(({ likeness }) => likeness >= leastLikeness)
      .slice(0, most.episodes)
      .map(as('look-alike')),
    ...successes
      .filter(({ likeness }) => likeness < leastLikeness)
      .slice(0, most.episodes)
      .map(as('unrelated')),
  ];
}

/** Those beneath which one of the scar's wordings was given as a correction, and those that reflection drew it from. */
function correctedEpisodes(store: Store, scar: Directive, wordingIds: readonly string[]): Exchange[] {
  const episodeIds = wordingIds.flatMap((id) => {
    const lessonId = store.lessons.historical(id)?.lessonId;
    const lesson = lessonId ? store.lessons.get(lessonId) : undefined;
    return (lesson?.kind === 'correction' && lesson.turnId && store.turns.get(lesson.turnId)?.episodeId) || [];
  });
  const evidence = scar.grounds?.evidence.slice(-most.episodes) ?? [];
  return store.memories.getMany([...episodeIds, ...evidence]).flatMap((episode) => exchangeOf(store, episode));
}

/** The code of the probes, the latest first, and of the answers to the nearest look-alikes. */
export async function writtenExamples(
  { checks, probes, pardoned }: Directive,
  lived: readonly Lived[],
): Promise<Written[]> {
  const latest = (firing: boolean) =>
    probes
      .filter((probe) => probe.fires === firing)
      .slice(-most.probes)
      .map(({ text }) => text.slice(0, readCharacters));
  const answers = lived
    .filter(({ role }) => role === 'look-alike')
    .slice(0, most.answers)
    .map(({ answer }) => answer.slice(0, readCharacters));
  const codeOf = (text: string) => answerDocument(text).blocks[0]?.code;
  const contrasts = await mapPaced(latest(true), (text) => contrastIn(checks, text, pardoned));
  const sound = [
    ...contrasts.map(({ lookAlike }) => lookAlike),
    ...(await mapPaced(latest(false), (text) => codeOf(text) ?? text)),
    ...(await mapPaced(answers, (text) => (fires(checks, text, pardoned) ? undefined : codeOf(text)))),
  ];
  const as = (role: Example['role'], texts: (string | undefined)[]) =>
    [...new Set(texts.flatMap((text) => text?.trim().slice(0, writtenCharacters) || []))].map((text) => ({
      text,
      role,
    }));
  return [
    ...as(
      'failure',
      contrasts.map(({ breach }) => breach),
    ),
    ...as('look-alike', sound),
  ];
}
