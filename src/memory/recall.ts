// Finds the live memories that bear on a text, and ranks them by relevance and salience.
import type { Candidates } from './candidates.ts';
import { Circumstances } from './circumstances.ts';
import { partsOf } from './cues.ts';
import { sensesIn, synonymsFor } from './glossary.ts';
import type { Term } from './keywords.ts';
import type { MemoryType } from './kinds.ts';
import { mapPaced, pace } from './pacing.ts';
import type { Memory } from './records.ts';
import {
  match,
  matchPart,
  matchTurns,
  type Probe,
  type Reading,
  reach,
  relatedCosine,
  relevanceFloor,
} from './relevance.ts';
import { type Placed, type Rated, select } from './selection.ts';
import { termsOf } from './terms.ts';
import type { Vectors } from './vectors.ts';

export interface Recalled extends Memory {
  relevance: number;
  score: number;
  /** Its claim to room in a prompt, the lowest first: see `places`. */
  place: number;
}

export interface RecallQuery {
  text: string;
  types: readonly MemoryType[];
  count: number;
  /** Newer facts that may contradict those found come on top of `count`, and push none of them out. */
  rivalsAdd?: boolean;
  /** The question that this one follows up. */
  after?: string;
  /** The names of the file and symbols that the user has in front of them. */
  activeNames?: readonly string[];
  /** Leaves a memory out before the best are counted. */
  keep?: (memory: Memory) => boolean;
  /** Looks for texts like this one, rather than for what answers it. */
  likeness?: boolean;
}

export interface RecallSources {
  candidates: Candidates;
  vectors: Vectors;
  /** Undefined where the embedder is not to be had. */
  embed(texts: string[]): Promise<Float32Array[] | undefined>;
  /** The words for what the tools in a fact are for. */
  rolesIn?: (text: string) => string[];
  now: number;
}

const relevanceWeight = 0.6;
const salienceWeight = 0.4;
const maxQueryTerms = 64;
/** Terms are taken from this much of a question. */
const maxQueryCharacters = 20_000;
const maxSubjects = 16;
const subjectPool = 30;
const nearestCount = 2000;
/** So many of the best episodes bring in the turns around them. */
const seedCount = 40;
const none: readonly string[] = [];

export async function recall(sources: RecallSources, query: RecallQuery): Promise<Recalled[]> {
  const { text, after, likeness, keep = () => true } = query;
  const question = text.slice(0, maxQueryCharacters);
  const texts = after ? [`${after} ${question}`, question] : [question];
  if (!likeness) texts.push(...partsOf(question));
  const vectors = await sources.embed(texts);
  const probes = await mapPaced(texts.entries(), ([index, each]) => {
    const terms = weighed(sources, each);
    const senses = likeness ? [] : [...sensesIn(each)];
    // A part has few words, so each is given a second chance. A lone word is better found by its meaning.
    const rooted = index > 0 && terms.length > 1;
    return {
      terms: terms.map((term) => {
        const own = senses.flatMap(([sense, words]) => (words.includes(term.text) ? [sense] : []));
        return { ...(rooted && own.length === 0 ? sources.candidates.orRoot(term) : term), senses: own };
      }),
      vector: vectors?.[index],
    };
  });
  const [whole, ...parts] = probes;
  if (!whole) return [];
  await pace();
  const circumstances = new Circumstances(question, query.activeNames ?? [], sources.now);
  const found = await search(sources, query, probes, circumstances);
  const read = reader(sources, probes);

  const readings = await mapPaced(likeness ? found.filter(keep) : found, read);
  // Called after the last await, so that no memory is retired between this test and being returned.
  const stillLive = (rankings: readonly Rated[][]) => {
    const live = sources.candidates.liveAmong([
      ...new Set(rankings.flat().map(({ reading }) => reading.memory.sequence)),
    ]);
    return rankings.map((ranking) => ranking.filter(({ reading }) => live.has(reading.memory.sequence)));
  };

  if (likeness) {
    const alike = readings.map((each) => rated(each, match(whole, each)));
    const [related = []] = stillLive([ranked(alike.filter(({ relevance }) => relevance >= relevanceFloor))]);
    return select({ terms: [], rated: related }, [], query.count).map(recalled);
  }
  circumstances.meet(found);
  const inContext = await matchInContext(sources.candidates, whole, readings, read, circumstances.speakers);
  const matches = (await mapPaced(inContext, (each) => (keep(each[0].memory) ? [each] : []))).flat();
  const rankings = await mapPaced(probes, (probe) => {
    const matchOf = (each: Reading, value: number) => (probe === whole ? value : matchPart(probe, each, value));
    return ranked(matches.map(([each, value]) => rated(each, circumstances.weigh(each, matchOf(each, value)))));
  });
  await pace();
  const [overall = [], ...byPart] = stillLive(rankings);
  const partRankings = parts.map(({ terms }, index) => ({ terms, rated: byPart[index] ?? [] }));
  return ranked(select({ terms: whole.terms, rated: overall }, partRankings, query.count)).map(recalled);
}

/** Each type has its own pools, so that many episodes cannot crowd out a fact. */
async function search(
  sources: RecallSources,
  { text, types, count, activeNames = [], keep = () => true }: RecallQuery,
  probes: readonly Probe[],
  { period }: Circumstances,
): Promise<Memory[]> {
  const { candidates, vectors } = sources;
  const pool = Math.max(count * 5, 50);
  const nearest: number[][] = [];
  for (const { vector } of probes) {
    const neighbours = vector
      ? await vectors.nearest({ vector, count: Math.max(nearestCount, pool), leastCosine: relatedCosine })
      : [];
    nearest.push(neighbours.map(({ sequence }) => sequence));
  }
  const termLists = [...probes.map(({ terms }) => terms), weighed(sources, activeNames.join(' '))];
  // Where the parts share a subject, the facts about it may hold no other word of the question.
  const subjects = probes.length > 1 ? (probes[0]?.terms ?? []).slice(0, maxSubjects) : [];
  const found: Memory[] = [];
  const byKeyword = async (lists: readonly (readonly Term[])[], type: MemoryType, count: number) => {
    for (const terms of lists) found.push(...(await candidates.byKeyword(terms, type, count)));
  };
  for (const type of types.filter((each) => candidates.exist([each]))) {
    if (type === 'semantic') {
      await byKeyword(
        subjects.map((term) => [term]),
        type,
        subjectPool,
      );
      const synonyms = candidates.weigh([...new Set(synonymsFor(text))].slice(0, maxQueryTerms));
      await byKeyword([[...(probes[0]?.terms ?? []), ...synonyms]], type, pool);
    }
    await byKeyword(termLists, type, pool);
    for (const sequences of nearest) found.push(...(await candidates.among(sequences, type, pool, keep)));
    if (period) found.push(...candidates.during(period, type, pool));
  }
  return [...new Map(found.map((memory) => [memory.id, memory])).values()];
}

/** Adds the turns around the best episodes. A speaker's name tells whose turn is wanted, and is no subject of it. */
async function matchInContext(
  candidates: Candidates,
  probe: Probe,
  found: readonly Reading[],
  read: (memory: Memory) => Reading,
  speakers: ReadonlySet<string>,
): Promise<Map<Reading, number>> {
  const subject = probe.terms.filter(({ text }) => !speakers.has(text));
  const ofTurns = subject.length > 0 ? { ...probe, terms: subject } : probe;
  const isEpisode = ({ memory }: Reading) => memory.type === 'episodic';
  const matches = new Map(found.map((each) => [each, match(isEpisode(each) ? ofTurns : probe, each)]));
  const seeds = [...matches].filter(([each]) => isEpisode(each)).sort((a, b) => b[1] - a[1]);
  for (const [seed] of seeds.slice(0, seedCount)) {
    await pace();
    const turns = candidates.around(seed.memory, reach.words).map(read);
    const values = matchTurns(ofTurns, turns);
    for (const [index, turn] of turns.entries())
      matches.set(turn, Math.max(matches.get(turn) ?? 0, values[index] ?? 0));
  }
  return matches;
}

function weighed({ candidates }: RecallSources, text: string) {
  return candidates.weigh([...new Set(termsOf(text))].slice(0, maxQueryTerms));
}

/** Gives one reading for each memory, however often it is found. */
function reader({ vectors, rolesIn }: RecallSources, probes: readonly Probe[]): (memory: Memory) => Reading {
  const asked = [...new Set(probes.flatMap(({ terms }) => terms.map(({ text }) => text)))];
  const dense = probes.some(({ vector }) => vector);
  const readings = new Map<string, Reading>();
  return (memory) => {
    const known = readings.get(memory.id);
    if (known) return known;
    const isFact = memory.type === 'semantic';
    const roles = isFact ? (rolesIn?.(memory.text).join(' ') ?? '') : '';
    const terms = new Set(termsOf(memory.text));
    const reading = {
      memory,
      terms: trimmed(asked.filter((term) => terms.has(term))),
      termCount: terms.size,
      senses: isFact ? trimmed([...sensesIn(memory.text).keys(), ...sensesIn(roles).keys()]) : none,
      roles: roles ? trimmed(termsOf(roles)) : none,
      vectors: dense ? vectors.of(memory.sequence) : [],
    };
    readings.set(memory.id, reading);
    return reading;
  };
}

/** An array that has grown has room for sixteen more, and its copy has not. */
const trimmed = (words: readonly string[]) => (words.length > 0 ? words.slice() : none);

function rated(reading: Reading, relevance: number): Rated {
  return { reading, relevance, score: relevanceWeight * relevance + salienceWeight * reading.memory.salience };
}

function ranked<Item extends Rated>(items: readonly Item[]): Item[] {
  const newerFirst = (a: Item, b: Item) => b.reading.memory.sequence - a.reading.memory.sequence;
  return items.filter(({ relevance }) => relevance > 0).sort((a, b) => b.score - a.score || newerFirst(a, b));
}

function recalled({ reading, ...rating }: Placed): Recalled {
  return { ...reading.memory, ...rating };
}
