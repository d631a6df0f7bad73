// What metabolism keeps: a step for each correction and model, and what its critic saw in each answer.
import type { Embedder } from '../model/embedder.ts';
import type { Database } from './database.ts';
import { floatsOf } from './index-file.ts';

/** A correction that still holds. */
export interface StandingCorrection {
  lessonId: string;
  text: string;
  /** The turn that it corrects. Without one, the question and the answer are empty. */
  turnId: string | null;
  question: string;
  answer: string;
}

export interface StepVectors {
  /** In the chat model's hidden space. */
  direction: Float32Array;
  /** The embeddings of the correction, and of the question whose answer it corrects. */
  meaning: Float32Array;
  situation: Float32Array;
}

export interface StoredStep extends StepVectors {
  model: string;
  text: string;
  /** A sleep has been through it. */
  consolidated: boolean;
}

/** How many of the latest corrections, and of the latest answers, count. */
const remembered = 200;
const resetAt = "coalesce((SELECT value FROM counters WHERE name = 'metabolism reset'), -1)";

/** A correction holds while a memory that it made is live, or has only been said again. An edit ends it. */
const standing = `WITH RECURSIVE
  recent AS (
    SELECT rowid AS place, * FROM lessons
    WHERE kind IN ('correction', 'statement') AND NOT undone AND text <> '' AND created_at > ${resetAt}
      AND EXISTS (SELECT 1 FROM memories WHERE lesson_id = lessons.id AND +origin = 'corrected')
    ORDER BY rowid DESC LIMIT ${remembered}),
  heirs (lesson, id) AS (
    SELECT recent.id, memories.id FROM recent CROSS JOIN memories ON lesson_id = recent.id
    UNION SELECT lesson, heir.id FROM heirs CROSS JOIN memories own USING (id)
      CROSS JOIN memories heir ON heir.id = own.replaced_by CROSS JOIN lessons ON lessons.id = own.retired_by
    WHERE lessons.kind <> 'edit' AND (lower(heir.text) = lower(own.text)
      OR own.id IN (SELECT value FROM json_each(heir.detail, '$.formerIds')))),
  standing AS (
    SELECT place, id AS lesson_id, text, iif(kind = 'correction', turn_id, (
      SELECT earlier.id FROM turns own JOIN turns earlier USING (conversation_id)
      WHERE own.id = recent.turn_id AND earlier.sequence < own.sequence ORDER BY earlier.sequence DESC LIMIT 1)) AS corrected
    FROM recent WHERE id IN (SELECT lesson FROM heirs CROSS JOIN live_memories USING (id)))`;

const bytesOf = (vector: Float32Array) => new Uint8Array(vector.buffer, vector.byteOffset, vector.byteLength);

export class Steps {
  constructor(
    private readonly database: Database,
    readonly embedder: Pick<Embedder, 'id' | 'embed'>,
  ) {}

  /** Whether any correction holds. */
  anyCorrection(): boolean {
    return this.database.number(`${standing} SELECT count(*) FROM standing`) > 0;
  }

  /** Oldest first: those with no step for this model. Where the model is not known, those with none for any. */
  pending(model?: string): StandingCorrection[] {
    return this.database.all<StandingCorrection>(
      `${standing} SELECT lesson_id AS lessonId, text, turns.id AS turnId,
         coalesce(question, '') AS question, coalesce(answer, '') AS answer
       FROM standing LEFT JOIN turns ON turns.id = corrected
       WHERE NOT EXISTS (SELECT 1 FROM steps
         WHERE lesson_id = standing.lesson_id AND model = coalesce(?, model) AND embedder = ?) ORDER BY place`,
      ...[model ?? null, this.embedder.id],
    );
  }

  /** Stores nothing where any text behind the step was forgotten, or all was reset, since it was read. */
  add(correction: StandingCorrection, by: { model: string; embedder: string }, vectors: StepVectors): void {
    const { lessonId, text, turnId, answer } = correction;
    this.database.run(
      `INSERT OR REPLACE INTO steps SELECT id, ?2, ?3, ?4, ?5, ?6, ?7, 0 FROM lessons
       WHERE id = ?1 AND text = ?8 AND created_at > ${resetAt}
         AND (?4 IS NULL OR EXISTS (SELECT 1 FROM turns WHERE id = ?4 AND answer = ?9))`,
      ...[lessonId, by.model, by.embedder, turnId],
      ...[vectors.direction, vectors.meaning, vectors.situation].map(bytesOf),
      ...[text, answer],
    );
  }

  /** Of the corrections that hold, oldest first: for one model, or for all. */
  live(model?: string): StoredStep[] {
    return this.database
      .all<Record<keyof StepVectors, Uint8Array> & { model: string; text: string; consolidated: number }>(
        `${standing} SELECT model, text, direction, meaning, situation, consolidated
         FROM standing JOIN steps USING (lesson_id) WHERE model = coalesce(?, model) AND embedder = ? ORDER BY place`,
        ...[model ?? null, this.embedder.id],
      )
      .map((row) => ({
        ...row,
        direction: floatsOf(row.direction),
        meaning: floatsOf(row.meaning),
        situation: floatsOf(row.situation),
        consolidated: row.consolidated === 1,
      }));
  }

  /** Marks the steps of the corrections that hold, and returns how many had no mark. */
  consolidate(): number {
    return this.database.transaction(
      () =>
        this.database.all(
          `${standing} UPDATE steps SET consolidated = 1
           WHERE NOT consolidated AND lesson_id IN (SELECT lesson_id FROM standing) RETURNING 1`,
        ).length,
    );
  }

  addCritique(turnId: string, model: string, features: readonly number[]): void {
    this.database.run(
      'INSERT OR REPLACE INTO critiques SELECT id, ?, ? FROM turns WHERE id = ?',
      ...[model, JSON.stringify(features), turnId],
    );
  }

  /** The latest, with whether a correction of the answer holds. */
  critiques(model: string): { features: number[]; corrected: boolean }[] {
    return this.database
      .all<{ features: string; corrected: number }>(
        `${standing} SELECT features, turn_id IN (SELECT corrected FROM standing WHERE corrected NOT NULL) AS corrected
         FROM critiques WHERE model = ? ORDER BY rowid DESC LIMIT ${remembered}`,
        model,
      )
      .map(({ features, corrected }) => ({ features: JSON.parse(features) as number[], corrected: corrected === 1 }));
  }

  /** Deletes all, and leaves out the corrections made so far from then on. */
  reset(): void {
    this.database.transaction(() => {
      this.database.run('DELETE FROM steps');
      this.database.run('DELETE FROM critiques');
      this.database.run(
        "INSERT OR REPLACE INTO counters SELECT 'metabolism reset', coalesce(max(created_at), -1) FROM lessons",
      );
    });
  }
}
