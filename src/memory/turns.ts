// Conversations, as the turns that make them up and the memories that each turn used.
import type { Database } from './database.ts';
import type { Outcome } from './kinds.ts';
import { selectMemories } from './memories.ts';
import { mapPaced, pace } from './pacing.ts';
import { type Clock, type Memory, newId } from './records.ts';

export interface TurnRecord {
  id: string;
  sequence: number;
  conversationId: string;
  createdAt: number;
  question: string;
  /** JSON data, like `report`; the layer that writes it owns its shape. */
  attachments: unknown;
  /** Asked of the plain model. */
  plain: boolean;
  /** The user's message as the model received it, so that later prompts repeat it to the token. */
  message: string;
  /** The sequence from which this turn's prompt took its history. */
  historyFrom: number;
  answer: string;
  /** `stopped` until the answer ends, which is also right if the process dies first. */
  outcome: Outcome;
  report: unknown;
  episodeId: string | null;
  rating: number | null;
}

export interface Use {
  memory: Memory;
  /** False where an earlier message in the prompt already held it. */
  sent: boolean;
  /** How far this turn's rating has moved its salience. */
  shift: number;
}

export interface ConversationRecord {
  id: string;
  firstQuestion: string;
  updatedAt: number;
  turns: number;
}

/** Each prompt repeats its whole conversation, so only this many of the latest are kept for the inspector. */
const keptPrompts = 200;
const readInStep = 200;

export class Turns {
  constructor(
    private readonly database: Database,
    private readonly now: Clock,
  ) {}

  /** A null conversation starts a new one. */
  begin(turn: { conversationId: string | null; question: string; attachments: unknown; plain: boolean }): string {
    const id = newId('t');
    this.database.run(
      'INSERT INTO turns (id, conversation_id, created_at, question, attachments, plain) VALUES (?, ?, ?, ?, ?, ?)',
      ...[id, turn.conversationId ?? newId('c'), this.now(), turn.question],
      ...[JSON.stringify(turn.attachments), Number(turn.plain)],
    );
    return id;
  }

  setPrompt(
    id: string,
    prompt: { message: string; historyFrom: number; report: unknown; uses: { id: string; sent: boolean }[] },
  ): void {
    this.database.transaction(() => {
      this.database.run(
        'UPDATE turns SET message = ?, history_from = ?, prompt = ? WHERE id = ?',
        ...[prompt.message, prompt.historyFrom, JSON.stringify(prompt.report), id],
      );
      for (const use of prompt.uses) {
        this.database.run(
          `INSERT INTO uses (turn_id, memory_id, sent)
           SELECT turns.id, memories.id, ? FROM turns, memories WHERE turns.id = ? AND memories.id = ?`,
          ...[Number(use.sent), id, use.id],
        );
      }
      this.database.run(
        'UPDATE turns SET prompt = NULL WHERE prompt IS NOT NULL AND sequence <= (SELECT max(sequence) FROM turns) - ?',
        keptPrompts,
      );
    });
  }

  /** Does nothing once the turn has ended, or has been erased. */
  setPartialAnswer(id: string, answer: string): void {
    this.database.run("UPDATE turns SET answer = ? WHERE id = ? AND report = '{}'", answer, id);
  }

  setAnswer(id: string, end: Pick<TurnRecord, 'answer' | 'outcome' | 'report' | 'episodeId'>): void {
    this.database.run(
      'UPDATE turns SET answer = ?, outcome = ?, report = ?, episode_id = ? WHERE id = ?',
      ...[end.answer, end.outcome, JSON.stringify(end.report), end.episodeId, id],
    );
  }

  setRating(id: string, rating: number): void {
    this.database.run('UPDATE turns SET rating = ? WHERE id = ?', rating, id);
  }

  setShift(id: string, memoryId: string, shift: number): void {
    this.database.run('UPDATE uses SET shift = ? WHERE turn_id = ? AND memory_id = ?', shift, id, memoryId);
  }

  get(id: string): TurnRecord | undefined {
    return this.select('WHERE id = ?', id)[0];
  }

  /** 0 where it has none. */
  ratingOf(id: string): number {
    return this.database.number('SELECT rating FROM turns WHERE id = ?', id);
  }

  latest(): TurnRecord | undefined {
    return this.select('ORDER BY sequence DESC LIMIT 1')[0];
  }

  /** The latest that have a rating, newest first. */
  rated(count: number): TurnRecord[] {
    return this.select('WHERE rating IS NOT NULL ORDER BY sequence DESC LIMIT ?', count);
  }

  /** Those of the latest `count` that are from a time on, newest first. */
  async *since(time: number, count: number): AsyncGenerator<TurnRecord> {
    let before = Number.MAX_SAFE_INTEGER;
    for (let left = count; left > 0; left -= readInStep) {
      const some = this.select('WHERE sequence < ? ORDER BY sequence DESC LIMIT ?', before, Math.min(left, readInStep));
      for (const turn of some) {
        await pace();
        if (turn.createdAt >= time) yield turn;
        before = turn.sequence;
      }
      if (some.length < readInStep) return;
    }
  }

  of(conversationId: string): TurnRecord[] {
    return this.select('WHERE conversation_id = ? ORDER BY sequence', conversationId);
  }

  /** The turns that a prompt may repeat: whole answers that rest on nothing retired or corrected. */
  history(conversationId: string): TurnRecord[] {
    return this.select(
      `WHERE conversation_id = ? AND outcome IN ('done', 'limit', 'blocked')
       AND iif(plain, NOT EXISTS (SELECT 1 FROM lessons WHERE turn_id = turns.id AND NOT undone),
         EXISTS (SELECT 1 FROM live_memories WHERE live_memories.id = episode_id)) ORDER BY sequence`,
      conversationId,
    );
  }

  /** History: a memory that was used may be superseded by now. */
  uses(id: string): Use[] {
    return this.database
      .all<{ memoryId: string; sent: number; shift: number }>(
        'SELECT memory_id AS memoryId, sent, shift FROM uses WHERE turn_id = ? ORDER BY rowid',
        id,
      )
      .flatMap(({ memoryId, sent, shift }) =>
        selectMemories(this.database, 'memories m WHERE id = ?', memoryId).map((memory) => ({
          memory,
          sent: sent === 1,
          shift,
        })),
      );
  }

  prompt(id: string): unknown {
    const [prompt] = this.database.column<string | null>('SELECT prompt FROM turns WHERE id = ?', id);
    return JSON.parse(prompt ?? 'null');
  }

  /** Newest first. */
  async conversations(): Promise<ConversationRecord[]> {
    const found: (ConversationRecord & { last: number })[] = [];
    for (let more = true; more; ) {
      await pace();
      const some = this.database.all<(typeof found)[number]>(
        `SELECT spans.id, substr(question, 1, 200) AS firstQuestion, updatedAt, spans.turns, last FROM (
           SELECT conversation_id AS id, min(sequence) AS first, max(sequence) AS last, max(created_at) AS updatedAt,
             count(*) AS turns FROM turns WHERE conversation_id > ? GROUP BY conversation_id ORDER BY 1 LIMIT ?) spans
         CROSS JOIN turns ON turns.sequence = first ORDER BY spans.id`,
        ...[found.at(-1)?.id ?? '', readInStep],
      );
      found.push(...some);
      more = some.length === readInStep;
    }
    found.sort((a, b) => b.last - a.last);
    return mapPaced(found, ({ last: _, ...conversation }) => conversation);
  }

  private select(clause: string, ...parameters: (string | number)[]): TurnRecord[] {
    type Row = Omit<TurnRecord, 'plain'> & { plain: number; attachments: string; report: string };
    return this.database
      .all<Row>(
        `SELECT id, sequence, conversation_id AS conversationId, created_at AS createdAt, question, attachments, plain,
           message, history_from AS historyFrom, answer, outcome, report, episode_id AS episodeId, rating
         FROM turns ${clause}`,
        ...parameters,
      )
      .map((row) => ({
        ...row,
        plain: row.plain === 1,
        attachments: JSON.parse(row.attachments) as unknown,
        report: JSON.parse(row.report) as unknown,
      }));
  }
}
