// The store's format, one step for each version. A released step never changes; docs/storage.md describes the result.

export const migrations: readonly string[] = [
  `
  CREATE TABLE counters (name TEXT PRIMARY KEY, value INTEGER NOT NULL) STRICT;

  CREATE TABLE days (day INTEGER PRIMARY KEY, last_sequence INTEGER NOT NULL) STRICT;

  CREATE TABLE lessons (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    turn_id TEXT,
    undone INTEGER NOT NULL DEFAULT 0,
    created_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX lessons_by_turn ON lessons (turn_id);

  CREATE TABLE memories (
    sequence INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    type TEXT NOT NULL CHECK (type IN ('episodic', 'semantic', 'procedural', 'reflective')),
    text TEXT NOT NULL,
    origin TEXT NOT NULL,
    salience REAL NOT NULL CHECK (salience BETWEEN 0 AND 1),
    confidence REAL NOT NULL CHECK (confidence BETWEEN 0 AND 1),
    created_at INTEGER NOT NULL,
    source TEXT,
    lesson_id TEXT,
    retired_by TEXT,
    replaced_by TEXT,
    live INTEGER NOT NULL DEFAULT 1,
    pinned INTEGER NOT NULL DEFAULT 0,
    cold INTEGER NOT NULL DEFAULT 0,
    stale INTEGER NOT NULL DEFAULT 0,
    last_used_at INTEGER,
    unfaded REAL,
    detail TEXT NOT NULL
  ) STRICT;
  CREATE INDEX memories_by_type ON memories (type, live);
  CREATE INDEX memories_by_time ON memories (type, live, created_at);
  CREATE INDEX memories_by_place ON memories (detail ->> 'conversation', detail ->> 'position')
    WHERE origin = 'imported';
  CREATE INDEX notes_of_agents ON memories (sequence) WHERE origin = 'agent';
  CREATE INDEX facts_about_code ON memories (type, live) WHERE type = 'semantic' AND detail ->> 'anchors' NOT NULL;
  CREATE INDEX episodes_with_outcomes ON memories (sequence) WHERE detail ->> 'outcomes' <> '[]';
  CREATE INDEX memories_by_lesson ON memories (lesson_id) WHERE lesson_id IS NOT NULL;
  CREATE INDEX memories_by_retirement ON memories (retired_by) WHERE retired_by IS NOT NULL;
  CREATE INDEX memories_by_successor ON memories (replaced_by) WHERE replaced_by IS NOT NULL;
  -- With live as its first column, the planner would take this for every read of live memories.
  CREATE INDEX memories_for_review ON memories (sequence, live, type, origin, pinned, cold, stale);
  CREATE INDEX episodes_to_replay ON memories (sequence, live)
    WHERE type = 'episodic' AND detail ->> 'consolidated' IS NULL;
  CREATE VIEW live_memories AS SELECT * FROM memories WHERE live = 1;

  CREATE TABLE lineage (
    child TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    parent TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    PRIMARY KEY (child, parent)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX lineage_by_parent ON lineage (parent);

  CREATE TABLE conflicts (
    newer TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    older TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    PRIMARY KEY (newer, older)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX conflicts_by_older ON conflicts (older);

  CREATE TABLE vectors (
    embedder TEXT NOT NULL,
    sequence INTEGER NOT NULL REFERENCES memories (sequence) ON DELETE CASCADE,
    chunk INTEGER NOT NULL,
    vector BLOB NOT NULL,
    UNIQUE (embedder, sequence, chunk)
  ) STRICT;
  CREATE INDEX vectors_by_memory ON vectors (sequence);

  CREATE VIRTUAL TABLE keywords USING fts5 (terms, tokenize = "ascii tokenchars '.'");
  INSERT INTO keywords (keywords, rank) VALUES ('secure-delete', 1);

  CREATE TABLE turns (
    sequence INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    conversation_id TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    question TEXT NOT NULL,
    attachments TEXT NOT NULL,
    plain INTEGER NOT NULL,
    message TEXT NOT NULL DEFAULT '',
    history_from INTEGER NOT NULL DEFAULT 0,
    answer TEXT NOT NULL DEFAULT '',
    outcome TEXT NOT NULL DEFAULT 'stopped',
    report TEXT NOT NULL DEFAULT '{}',
    prompt TEXT,
    episode_id TEXT REFERENCES memories (id) ON DELETE SET NULL,
    rating INTEGER CHECK (rating BETWEEN 1 AND 5)
  ) STRICT;
  CREATE INDEX turns_by_conversation ON turns (conversation_id);
  CREATE INDEX rated_turns ON turns (sequence, rating) WHERE rating IS NOT NULL;
  CREATE INDEX turns_by_episode ON turns (episode_id);
  CREATE INDEX turns_with_prompt ON turns (sequence) WHERE prompt IS NOT NULL;

  CREATE TABLE uses (
    turn_id TEXT NOT NULL REFERENCES turns (id) ON DELETE CASCADE,
    memory_id TEXT NOT NULL REFERENCES memories (id) ON DELETE CASCADE,
    sent INTEGER NOT NULL,
    shift REAL NOT NULL DEFAULT 0,
    UNIQUE (turn_id, memory_id)
  ) STRICT;
  CREATE INDEX uses_by_memory ON uses (memory_id);

  CREATE TABLE rule_decisions (
    id TEXT PRIMARY KEY,
    decision TEXT NOT NULL CHECK (decision IN ('enforce', 'advise', 'omit')),
    lesson_id TEXT NOT NULL,
    absent INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;

  CREATE TABLE forgotten (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
  CREATE TRIGGER memory_gone AFTER DELETE ON memories BEGIN INSERT OR IGNORE INTO forgotten VALUES (old.id); END;
  CREATE TRIGGER lesson_gone AFTER DELETE ON lessons BEGIN INSERT OR IGNORE INTO forgotten VALUES (old.id); END;
  CREATE TRIGGER turn_gone AFTER DELETE ON turns BEGIN INSERT OR IGNORE INTO forgotten VALUES (old.id); END;
  `,
  `
  CREATE TABLE steps (
    lesson_id TEXT NOT NULL REFERENCES lessons (id) ON DELETE CASCADE,
    model TEXT NOT NULL,
    embedder TEXT NOT NULL,
    turn_id TEXT REFERENCES turns (id) ON DELETE CASCADE,
    direction BLOB NOT NULL,
    meaning BLOB NOT NULL,
    situation BLOB NOT NULL,
    consolidated INTEGER NOT NULL,
    UNIQUE (lesson_id, model)
  ) STRICT;
  CREATE INDEX steps_by_turn ON steps (turn_id);

  CREATE TABLE critiques (
    turn_id TEXT PRIMARY KEY REFERENCES turns (id) ON DELETE CASCADE,
    model TEXT NOT NULL,
    features TEXT NOT NULL
  ) STRICT;

  CREATE TRIGGER lesson_erased AFTER UPDATE OF text ON lessons WHEN new.text = '' BEGIN
    DELETE FROM steps WHERE lesson_id = new.id;
  END;
  CREATE TRIGGER answer_erased AFTER UPDATE OF answer ON turns WHEN new.answer = '' BEGIN
    DELETE FROM steps WHERE turn_id = new.id;
    DELETE FROM critiques WHERE turn_id = new.id;
  END;
  `,
];

export const formatVersion = migrations.length;
