"""The tables. Script N takes a database from format version N to N + 1; none is ever edited."""

APPLICATION_ID = int.from_bytes(b"Loom")

MIGRATIONS = [
    """
    -- Analysis rewrites these rows often, so the long text and the attachments live apart.
    CREATE TABLE items (
        number INTEGER PRIMARY KEY,
        id TEXT NOT NULL UNIQUE,
        kind TEXT NOT NULL,
        time REAL NOT NULL,
        record TEXT NOT NULL,
        lang TEXT AS (json_extract(record, '$.lang')) STORED,
        story TEXT AS (json_extract(record, '$.placement.story')) STORED,
        joined INTEGER  -- the version of the story that first had this item
    );
    CREATE INDEX items_of_story ON items (story, kind, time) WHERE story IS NOT NULL;
    CREATE INDEX articles_by_joining ON items (story, joined)
        WHERE kind = 'article' AND story IS NOT NULL;
    CREATE INDEX articles_by_time ON items (lang, time, story)
        WHERE kind = 'article' AND story IS NOT NULL;
    CREATE INDEX items_by_kind ON items (kind);

    CREATE TABLE texts (number INTEGER PRIMARY KEY REFERENCES items, title TEXT, text TEXT);
    CREATE VIRTUAL TABLE search USING fts5 (
        title, text, content = texts, content_rowid = number,
        tokenize = 'porter unicode61 remove_diacritics 2'
    );
    CREATE TABLE attachments (
        item INTEGER REFERENCES items, name TEXT, content BLOB NOT NULL, PRIMARY KEY (item, name)
    );
    CREATE TABLE handles (
        handle TEXT, post INTEGER REFERENCES items, PRIMARY KEY (handle, post)
    ) WITHOUT ROWID;
    CREATE TABLE cues (
        cue INTEGER, post INTEGER REFERENCES items, PRIMARY KEY (cue, post)
    ) WITHOUT ROWID;

    CREATE TABLE pending (
        item INTEGER PRIMARY KEY REFERENCES items,
        kind TEXT NOT NULL,
        stage TEXT NOT NULL,
        backlog INTEGER NOT NULL,
        time REAL NOT NULL,
        error TEXT
    );
    CREATE INDEX pending_in_order ON pending (kind, stage, backlog, time) WHERE error IS NULL;
    CREATE INDEX pending_failed ON pending (item) WHERE error IS NOT NULL;

    CREATE TABLE stories (
        id TEXT PRIMARY KEY,
        merged_into TEXT,
        version INTEGER NOT NULL DEFAULT 1,
        aggregated INTEGER NOT NULL DEFAULT 0,  -- the version that record and tally describe
        heat REAL,
        started REAL,
        record TEXT,
        error TEXT,
        urgent INTEGER NOT NULL DEFAULT FALSE  -- changed by an item that is not from a backlog
    );
    CREATE INDEX stories_changed ON stories (urgent DESC, aggregated)
        WHERE aggregated < version AND error IS NULL;
    CREATE INDEX stories_failed ON stories (id) WHERE error IS NOT NULL;
    CREATE INDEX stories_by_heat ON stories (heat, id) WHERE record IS NOT NULL;
    CREATE INDEX stories_by_start ON stories (started, id) WHERE record IS NOT NULL;
    CREATE TABLE tallies (story TEXT PRIMARY KEY REFERENCES stories, tally BLOB NOT NULL);
    CREATE TABLE relations (  -- each edge in both directions
        story TEXT, other TEXT, likeness REAL NOT NULL, PRIMARY KEY (story, other)
    ) WITHOUT ROWID;
    CREATE INDEX relations_by_other ON relations (other);

    CREATE TABLE corrections (
        number INTEGER PRIMARY KEY,
        record TEXT NOT NULL,
        state TEXT AS (json_extract(record, '$.state')) STORED
    );
    CREATE INDEX corrections_by_state ON corrections (state);
    CREATE TABLE leases (name TEXT PRIMARY KEY, record TEXT NOT NULL);
    CREATE TABLE sources (url TEXT PRIMARY KEY, record TEXT NOT NULL);

    -- Items have no trigger, which would make the search index flush after every row.
    CREATE TABLE totals (kind TEXT PRIMARY KEY, total INTEGER NOT NULL) WITHOUT ROWID;
    INSERT INTO totals VALUES ('article', 0), ('post', 0), ('story', 0);
    CREATE TRIGGER count_stories AFTER UPDATE OF record ON stories BEGIN
        UPDATE totals SET total = total + (new.record IS NOT NULL) - (old.record IS NOT NULL)
        WHERE kind = 'story';
    END;
    """,
]
