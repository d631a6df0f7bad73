// The queries by which recall finds live memories worth scoring. Each does bounded work, however large the store.
import type { Database } from './database.ts';
import { byRarity, type Term, weighTerms } from './keywords.ts';
import type { MemoryType } from './kinds.ts';
import { briefly, liveInOrder, selectMemories } from './memories.ts';
import { mapPaced, pace } from './pacing.ts';
import type { Period } from './period.ts';
import type { Memory } from './records.ts';

/** BM25 ranks this many occurrences for a query, the rarest terms first. */
const rankedOccurrences = 5000;
/** Turns further apart than this belong to different sittings. */
const sittingMs = 3 * 3_600_000;

export class Candidates {
  constructor(private readonly database: Database) {}

  exist(types: readonly MemoryType[]): boolean {
    return types.some((type) => this.database.number('SELECT 1 FROM live_memories WHERE type = ? LIMIT 1', type));
  }

  weigh(terms: readonly string[]): Term[] {
    return weighTerms(this.database, terms);
  }

  /** For a word that no memory holds, the longest start of it that one does: "timeout" may be told as "time out". */
  orRoot(term: Term): Term {
    if (term.frequency > 0 || !/^[a-z]{5,16}$/.test(term.text)) return term;
    const starts = Array.from({ length: term.text.length - 3 }, (_, cut) => term.text.slice(0, -cut - 1));
    return this.weigh(starts).find(({ frequency }) => frequency > 0) ?? term;
  }

  /** The best by BM25 over the rarer terms, then the newest that hold all the common ones. */
  async byKeyword(terms: readonly Term[], type: MemoryType, count: number): Promise<Memory[]> {
    const { rare, common } = byRarity(terms, rankedOccurrences);
    const searches = [
      { query: rare.join(' OR '), order: 'bm25(keywords)' },
      { query: common.join(' '), order: 'keywords.rowid DESC' },
    ].filter(({ query }) => query !== '');
    const sequences = await mapPaced(searches, ({ query, order }) =>
      this.database.column<number>(
        `SELECT sequence FROM keywords CROSS JOIN ${briefly} ON sequence = keywords.rowid
         WHERE keywords MATCH ? AND live AND type = ? ORDER BY ${order} LIMIT ?`,
        ...[query, type, count],
      ),
    );
    return liveInOrder(this.database, sequences.flat());
  }

  /** The first `count` of `sequences` that are of the type and pass `keep`. */
  async among(
    sequences: readonly number[],
    type: MemoryType,
    count: number,
    keep: (memory: Memory) => boolean,
  ): Promise<Memory[]> {
    const listed = 'json_each(?) listed CROSS JOIN live_memories m ON m.sequence = listed.value';
    const ofType = this.liveAmong(sequences, type);
    const typed = sequences.filter((sequence) => ofType.has(sequence));
    const found: Memory[] = [];
    for (let from = 0; from < typed.length && found.length < count; from += count) {
      await pace();
      found.push(...this.select(listed, JSON.stringify(typed.slice(from, from + count))).filter(keep));
    }
    return found;
  }

  /** Those of `sequences` that are live now. They come as one value, since a row costs far more than its number. */
  liveAmong(sequences: readonly number[], type: MemoryType | null = null): Set<number> {
    const [list = '[]'] = this.database.column<string>(
      `SELECT json_group_array(sequence) FROM json_each(?1) CROSS JOIN ${briefly} ON sequence = value
       WHERE live AND (?2 IS NULL OR m.type = ?2)`,
      ...[JSON.stringify(sequences), type],
    );
    return new Set(JSON.parse(list) as number[]);
  }

  /** The newest first. */
  during({ from, to }: Period, type: MemoryType, count: number): Memory[] {
    return this.select(
      'live_memories m WHERE m.type = ? AND m.created_at >= ? AND m.created_at < ? ORDER BY m.created_at DESC LIMIT ?',
      ...[type, from, to, count],
    );
  }

  /** An episode in the order of its conversation, with up to `reach` turns of the same sitting on each side. */
  around(episode: Memory, reach: number): Memory[] {
    const turns =
      episode.origin === 'imported'
        ? this.select(
            `memories here CROSS JOIN live_memories m WHERE here.id = ?1 AND m.origin = 'imported'
               AND m.detail ->> 'conversation' = here.detail ->> 'conversation'
               AND m.detail ->> 'position' BETWEEN (here.detail ->> 'position') - ?2 AND (here.detail ->> 'position') + ?2
             ORDER BY m.detail ->> 'position'`,
            ...[episode.id, reach],
          )
        : this.select(
            `turns here CROSS JOIN turns near CROSS JOIN live_memories m ON m.id = near.episode_id
             WHERE here.episode_id = ?1 AND near.conversation_id = here.conversation_id
               AND near.sequence BETWEEN here.sequence - ?2 AND here.sequence + ?2 ORDER BY near.sequence`,
            ...[episode.id, reach],
          );
    const sitting = turns.filter(({ createdAt }) => Math.abs(createdAt - episode.createdAt) < sittingMs);
    return sitting.length > 0 ? sitting : [episode];
  }

  private select(clause: string, ...parameters: (string | number)[]): Memory[] {
    return selectMemories(this.database, clause, ...parameters);
  }
}
