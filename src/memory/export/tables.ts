// Which tables an export holds. Their columns and references are read from the schema, so a new column needs no entry.
import type { Database } from '../database.ts';

/** In the order of writing: a table comes after those that it refers to. */
export const exportedTables = ['lessons', 'memories', 'lineage', 'conflicts', 'turns', 'uses', 'days', 'forgotten'];

/** Rebuilt from the exported tables, or true of one copy of a store only. */
export const derivedTables = ['vectors', 'keywords', 'counters', 'rule_decisions', 'steps', 'critiques'];

/** Text in the store, and nested data in an export. */
const jsonColumns = ['memories.detail', 'turns.attachments', 'turns.report', 'turns.prompt'];

/** Columns that hold a sequence, which differs from store to store. An export names the row there by its id. */
const places: Record<string, Column['place']> = {
  'turns.history_from': {
    table: 'turns',
    row: 'own.history_from > 0 AND sequence >= own.history_from AND conversation_id = own.conversation_id ORDER BY sequence',
  },
  'days.last_sequence': { table: 'memories', row: 'sequence <= own.last_sequence ORDER BY sequence DESC' },
};

export type Row = Record<string, unknown>;
export type Tables = Record<string, Row[]>;

export interface Column {
  name: string;
  type: 'TEXT' | 'INTEGER' | 'REAL' | 'JSON';
  nullable: boolean;
  hasDefault: boolean;
  /** The table whose `id` it holds. */
  references: string | null;
  place?: { table: string; row: string };
}

/** Without `sequence`: the order of an export's rows stands for it. */
export function columnsOf(database: Database, table: string): Column[] {
  return database
    .all<{ name: string; type: Column['type']; required: number; hasDefault: number; target: string | null }>(
      `SELECT name, type, "notnull" OR pk AS required, dflt_value NOT NULL AS hasDefault, "table" AS target
       FROM pragma_table_info(?1) LEFT JOIN pragma_foreign_key_list(?1) ON "from" = name
       WHERE name <> 'sequence' ORDER BY cid`,
      table,
    )
    .map(({ name, type, required, hasDefault, target }) => {
      const place = places[`${table}.${name}`];
      return {
        name,
        type: place ? 'TEXT' : jsonColumns.includes(`${table}.${name}`) ? 'JSON' : type,
        nullable: !required || place !== undefined,
        hasDefault: Boolean(hasDefault),
        references: target,
        place,
      };
    });
}

/** Every row, in the order of writing, as of one moment. */
export function readTables(database: Database): Tables {
  const expression = ({ name, place }: Column) =>
    place ? `(SELECT id FROM ${place.table} WHERE ${place.row} LIMIT 1) AS "${name}"` : `"${name}"`;
  const read = (table: string) => {
    const columns = columnsOf(database, table);
    const rows = database.all<Row>(`SELECT ${columns.map(expression)} FROM ${table} own NOT INDEXED`);
    for (const { name } of columns.filter(({ type }) => type === 'JSON')) {
      for (const row of rows) row[name] = JSON.parse(String(row[name]));
    }
    return rows;
  };
  return database.snapshot(() => Object.fromEntries(exportedTables.map((table) => [table, read(table)])));
}
