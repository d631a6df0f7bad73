// What sleep reads from the record, and the marks that it leaves on what it has been through.
import { createHash } from 'node:crypto';
import type { Embedder } from '../model/embedder.ts';
import type { Database } from './database.ts';
import { floatsOf } from './index-file.ts';
import { sourcesOf } from './lineage.ts';
import { selectMemories } from './memories.ts';
import type { Memory } from './records.ts';
import { repeats, wordsOf } from './repeats.ts';
import { termsOf } from './terms.ts';

const unmarked = "type = 'episodic' AND detail ->> 'consolidated' IS NULL";
/** Left to itself, SQLite would read past every marked episode for each batch. */
const toReplay = `memories INDEXED BY episodes_to_replay WHERE ${unmarked} AND live`;
/** An episode begins to fade on the first day of use after the one on which it was stored. */
const fading = 'sequence <= (SELECT coalesce(max(last_sequence), 0) FROM days)';
const lookAlikes = 50;

/** Sleep has read the episode, or must pass it over since it repeats a forgotten fact. */
export const isConsolidated = ({ detail }: Memory) =>
  typeof detail === 'object' && detail !== null && 'consolidated' in detail;

export class Replay {
  constructor(
    private readonly database: Database,
    private readonly embedder: Pick<Embedder, 'id'>,
  ) {}

  /** The first live, fading episodes that have no mark. */
  next(count: number): Memory[] {
    return selectMemories(
      this.database,
      `live_memories m WHERE sequence IN (SELECT sequence FROM ${toReplay} AND ${fading} ORDER BY sequence LIMIT ?)
       ORDER BY sequence`,
      count,
    );
  }

  /** The live episodes with no mark: those that are fading, and those that are too new. */
  backlog(): { due: number; waiting: number } {
    const count = (when: string) => this.database.number(`SELECT count(*) FROM ${toReplay} AND ${when}`);
    return { due: count(fading), waiting: count(`NOT ${fading}`) };
  }

  /** Returns the ids that had no mark and are still live. */
  mark(ids: readonly string[]): string[] {
    return markEpisodes(this.database, ids);
  }

  /** The live episodes of the latest turns, oldest first. */
  latest(count: number): Memory[] {
    return selectMemories(
      this.database,
      'turns CROSS JOIN live_memories m ON m.id = turns.episode_id ORDER BY turns.sequence DESC LIMIT ?',
      count,
    ).reverse();
  }

  /** A number that changes with each day of use, turn, rating, outcome and lesson, and with nothing that sleep does. */
  stamp(): number {
    const state = this.database.get(
      `SELECT (SELECT count(*) FROM days) AS days, (SELECT count(*) FROM turns) AS turns,
         (SELECT max(sequence) FROM turns) AS latest,
         (SELECT total(sequence * rating) FROM turns WHERE rating IS NOT NULL) AS ratings,
         (SELECT max(sequence) FROM memories WHERE origin <> 'reflected') AS taught,
         (SELECT total(json_array_length(detail, '$.outcomes')) FROM memories WHERE detail ->> 'outcomes' <> '[]') AS outcomes`,
    );
    return createHash('sha256').update(JSON.stringify(state)).digest().readUIntBE(0, 6);
  }

  /** Records a whole sleep, by the stamp from when it began. */
  markSlept(stamp: number): void {
    this.database.run("INSERT OR REPLACE INTO counters VALUES ('slept', ?)", stamp);
  }

  /** Whether the store has episodes, and has been used since the last whole sleep began. */
  sleepIsDue(): boolean {
    return (
      this.database.number("SELECT 1 FROM live_memories WHERE type = 'episodic' LIMIT 1") > 0 &&
      this.database.number("SELECT value FROM counters WHERE name = 'slept'") !== this.stamp()
    );
  }

  /** The facts and directives most like a text, whether or not they are live. Never for a prompt. */
  everKnown(text: string): Memory[] {
    return alike(this.database, text, "m.type IN ('semantic', 'procedural') AND m.detail ->> 'kind' IS NOT 'skill'");
  }

  /** The live episodes that a fact was distilled from, or that say it word for word. */
  repeating({ id, text }: Memory): Memory[] {
    const [sources, words] = [sourcesOf(this.database, [id]), wordsOf(text)];
    const everyTerm = termsOf(text).map((term) => `"${term}"`);
    return selectMemories(
      this.database,
      `live_memories m WHERE type = 'episodic' AND sequence IN (SELECT rowid FROM keywords WHERE keywords MATCH ?
         UNION SELECT sequence FROM memories WHERE id IN (SELECT value FROM json_each(?)))`,
      ...[everyTerm.join(' ') || '""', JSON.stringify(sources)],
    ).filter((episode) => sources.includes(episode.id) || (words !== undefined && repeats(episode.text, words)));
  }

  /** Of its first chunk. Undefined until it has been embedded. */
  vectorOf({ sequence }: Memory): Float32Array | undefined {
    const [bytes] = this.database.column<Uint8Array>(
      'SELECT vector FROM vectors WHERE embedder = ? AND sequence = ? AND chunk = 0',
      ...[this.embedder.id, sequence],
    );
    return bytes && floatsOf(bytes);
  }

  /** When the latest of a memory's sources was said. */
  saidAt(id: string): number {
    return this.database.number('SELECT max(created_at) FROM lineage JOIN memories ON id = parent WHERE child = ?', id);
  }
}

/**
 * Marks the episodes that say much the same as facts that are about to be forgotten. Nothing will be left to compare
 * them with, so consolidation would bring the facts back.
 */
export function passOverRepeats(database: Database, ids: readonly string[]): void {
  const facts = database.column<string>(
    "SELECT text FROM memories WHERE type = 'semantic' AND id IN (SELECT value FROM json_each(?))",
    JSON.stringify(ids),
  );
  for (const fact of facts) {
    const terms = new Set(termsOf(fact));
    // What holds more than half of the terms holds one of the rarer half, so the common ones need no search.
    const rarer = [...terms]
      .map((term) => ({
        term,
        held: database.number('SELECT count(*) FROM keywords WHERE keywords MATCH ?', `"${term}"`),
      }))
      .sort((a, b) => a.held - b.held)
      .slice(0, Math.ceil(terms.size / 2))
      .map(({ term }) => term);
    const repeating = holding(database, rarer, unmarked, -1).filter(
      ({ text }) => new Set(termsOf(text).filter((term) => terms.has(term))).size > terms.size / 2,
    );
    markEpisodes(
      database,
      repeating.map(({ id }) => id),
    );
  }
}

function markEpisodes(database: Database, ids: readonly string[]): string[] {
  return database.transaction(() =>
    database
      .all<{ id: string; live: number }>(
        `UPDATE memories SET detail = json_set(detail, '$.consolidated', json('true'))
         WHERE id IN (SELECT value FROM json_each(?)) AND detail ->> 'consolidated' IS NULL RETURNING id, live`,
        JSON.stringify(ids),
      )
      .flatMap(({ id, live }) => (live ? [id] : [])),
  );
}

function alike(database: Database, text: string, condition: string): Memory[] {
  return holding(database, [...new Set(termsOf(text))], condition, lookAlikes);
}

function holding(database: Database, terms: readonly string[], condition: string, count: number): Memory[] {
  if (terms.length === 0) return [];
  return selectMemories(
    database,
    `keywords CROSS JOIN memories m ON m.sequence = keywords.rowid
     WHERE keywords MATCH ? AND ${condition} ORDER BY keywords.rank LIMIT ?`,
    terms.map((term) => `"${term}"`).join(' OR '),
    count,
  );
}
