// Writes memories, and is the one path by which live ones are read.
import type { Database } from './database.ts';
import { beginDay } from './fading.ts';
import { byRarity, weighTerms } from './keywords.ts';
import type { MemoryType } from './kinds.ts';
import { pace } from './pacing.ts';
import { type Clock, type Memory, type NewMemory, newId } from './records.ts';
import { termsOf } from './terms.ts';

const columns = `m.id, m.sequence, m.type, m.text, m.origin, m.salience, m.confidence, m.created_at, m.source,
  m.lesson_id, m.pinned, m.cold, m.stale, m.last_used_at, m.detail`;
type Fields<Names extends (keyof Memory)[]> = { [Place in keyof Names]: Memory[Names[Place]] };
type Row = [
  ...Fields<['id', 'sequence', 'type', 'text', 'origin', 'salience', 'confidence', 'createdAt', 'source', 'lessonId']>,
  pinned: number,
  cold: number,
  stale: number,
  lastUsedAt: number | null,
  detail: string,
];

/** For a query that wants only the state, type and origin of many memories: the index is far smaller than their rows. */
export const briefly = 'memories m INDEXED BY memories_for_review';

const rankedOccurrences = 5000;
const pageSize = 256;
const pairedTerms = 4;
const rankedByCommonTerms = 300;
/** The share of the results that go first to the holders of rare terms. */
const rareShare = 0.75;

/** Reads memory rows from `clause`, which must call their table `m`. */
export function selectMemories(database: Database, clause: string, ...parameters: (string | number)[]): Memory[] {
  return database.tuples<Row>(`SELECT ${columns} FROM ${clause}`, ...parameters).map((row) => ({
    id: row[0],
    sequence: row[1],
    type: row[2],
    text: row[3],
    origin: row[4],
    salience: row[5],
    confidence: row[6],
    createdAt: row[7],
    source: row[8],
    lessonId: row[9],
    pinned: Boolean(row[10]),
    cold: Boolean(row[11]),
    stale: Boolean(row[12]),
    lastUsedAt: row[13],
    detail: JSON.parse(row[14]) as unknown,
  }));
}

/** Those of `sequences` that are live, in that order. */
export function liveInOrder(database: Database, sequences: readonly number[]): Memory[] {
  return selectMemories(
    database,
    'json_each(?) listed CROSS JOIN live_memories m ON m.sequence = listed.value ORDER BY listed.key',
    JSON.stringify(sequences),
  );
}

export function addKeywords(database: Database, sequence: number, text: string): void {
  database.run('INSERT INTO keywords (rowid, terms) VALUES (?, ?)', sequence, termsOf(text).join(' '));
}

export class Memories {
  constructor(
    private readonly database: Database,
    private readonly now: Clock,
  ) {}

  add({ derivedFrom = [], ...given }: NewMemory): Memory {
    const memory = { id: newId('m'), createdAt: this.now(), source: null, lessonId: null, detail: {}, ...given };
    return this.database.transaction(() => {
      beginDay(this.database, this.now());
      const parents = [...new Set(derivedFrom)];
      // A parent may have been retired, by another process, since the caller read it.
      const live = this.getMany(parents).length === parents.length;
      const sequence = this.database.run(
        `INSERT INTO memories (id, type, text, origin, salience, confidence, created_at, source, lesson_id, live, detail)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
        ...[memory.id, memory.type, memory.text, memory.origin, memory.salience, memory.confidence],
        ...[memory.createdAt, memory.source, memory.lessonId, Number(live), JSON.stringify(memory.detail)],
      );
      addKeywords(this.database, sequence, memory.text);
      for (const parent of parents) {
        this.database.run('INSERT INTO lineage SELECT ?, id FROM memories WHERE id = ?', memory.id, parent);
      }
      return { ...memory, sequence, pinned: false, cold: false, stale: false, lastUsedAt: null };
    });
  }

  setDetail(id: string, detail: unknown): void {
    this.database.run('UPDATE memories SET detail = ? WHERE id = ?', JSON.stringify(detail), id);
  }

  get(id: string): Memory | undefined {
    return this.live('WHERE m.id = ?', id)[0];
  }

  getMany(ids: readonly string[]): Memory[] {
    return this.live('WHERE m.id IN (SELECT value FROM json_each(?))', JSON.stringify(ids));
  }

  /** Newest first. */
  ofType(type: MemoryType): Memory[] {
    return this.live('WHERE m.type = ? ORDER BY m.sequence DESC', type);
  }

  /** What the user said first of the project, which tends to say what it is. */
  earliestFacts(count: number): Memory[] {
    return this.live("WHERE m.type = 'semantic' AND m.origin <> 'agent' ORDER BY m.sequence LIMIT ?", count);
  }

  /** The turns of imported transcripts, newest first. They are read in short steps. */
  async importedEpisodes(): Promise<Memory[]> {
    const episodes: Memory[] = [];
    for (let through = this.database.number('SELECT max(sequence) FROM memories'); through > 0; through -= pageSize) {
      await pace();
      const page = this.database.column<string>(
        `SELECT id FROM memories INDEXED BY memories_for_review
         WHERE sequence > ? AND sequence <= ? AND type = 'episodic' AND origin = 'imported'`,
        ...[through - pageSize, through],
      );
      episodes.push(...this.getMany(page).sort((a, b) => b.sequence - a.sequence));
    }
    return episodes;
  }

  /**
   * The memories that hold any of the terms, best first by BM25. `side` keeps only agents' notes, or none of them. Of the
   * terms that too many memories hold, two must meet in one, and only the newest such memories are ranked.
   */
  matching(terms: readonly string[], types: readonly MemoryType[], count: number, side?: 'user' | 'agents'): Memory[] {
    const ofSide = side ? `AND origin ${side === 'agents' ? '=' : '<>'} 'agent'` : '';
    if (side === 'agents' && !this.database.number("SELECT 1 FROM memories WHERE origin = 'agent' LIMIT 1")) return [];
    const { rare, common } = byRarity(weighTerms(this.database, terms), rankedOccurrences);
    const pairs = common
      .slice(0, pairedTerms)
      .flatMap((one, place, all) => all.slice(place + 1).map((other) => `(${one} ${other})`));
    const best = (clauses: readonly string[], ranked: number) =>
      clauses.length === 0
        ? []
        : this.database.column<number>(
            `SELECT sequence FROM (
               SELECT sequence, bm25(keywords) AS rank FROM keywords CROSS JOIN ${briefly} ON sequence = keywords.rowid
               WHERE keywords MATCH ? AND live AND type IN (SELECT value FROM json_each(?)) ${ofSide}
               ORDER BY keywords.rowid DESC LIMIT ?)
             ORDER BY rank, sequence LIMIT ?`,
            ...[clauses.join(' OR '), JSON.stringify(types), ranked, count],
          );
    const [byRare, byCommon] = [best(rare, -1), best(pairs.length > 0 ? pairs : common, rankedByCommonTerms)];
    const first = Math.ceil(count * rareShare);
    return liveInOrder(
      this.database,
      [...new Set([...byRare.slice(0, first), ...byCommon, ...byRare])].slice(0, count),
    );
  }

  private live(clause: string, ...parameters: (string | number)[]): Memory[] {
    return selectMemories(this.database, `live_memories m ${clause}`, ...parameters);
  }
}
