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
    """
    DROP TABLE search;
    CREATE VIRTUAL TABLE article_search USING fts5 (
        terms, content = '', detail = none, columnsize = 0,
        tokenize = 'porter unicode61 remove_diacritics 2'
    );
    CREATE VIRTUAL TABLE post_search USING fts5 (
        terms, content = '', detail = none, columnsize = 0,
        tokenize = 'porter unicode61 remove_diacritics 2'
    );

    ALTER TABLE items ADD COLUMN first_seen REAL;
    CREATE INDEX posts_unlinked ON items (first_seen) WHERE kind = 'post' AND story IS NULL;
    CREATE INDEX cues_of_post ON cues (post);
    CREATE TABLE expired (id TEXT PRIMARY KEY) WITHOUT ROWID;

    ALTER TABLE pending ADD COLUMN attempts INTEGER NOT NULL DEFAULT 0;
    CREATE INDEX pending_by_arrival ON pending (kind, stage) WHERE error IS NULL;
    CREATE TABLE depths (
        kind TEXT, stage TEXT, failed INTEGER, depth INTEGER NOT NULL,
        PRIMARY KEY (kind, stage, failed)
    ) WITHOUT ROWID;
    INSERT INTO depths
    SELECT kind, stage, error IS NOT NULL, count(*) FROM pending GROUP BY 1, 2, 3;
    CREATE TRIGGER pending_added AFTER INSERT ON pending BEGIN
        INSERT INTO depths VALUES (new.kind, new.stage, new.error IS NOT NULL, 1)
        ON CONFLICT DO UPDATE SET depth = depth + 1;
    END;
    CREATE TRIGGER pending_moved AFTER UPDATE OF stage, error ON pending BEGIN
        UPDATE depths SET depth = depth - 1
        WHERE kind = old.kind AND stage = old.stage AND failed = (old.error IS NOT NULL);
        INSERT INTO depths VALUES (new.kind, new.stage, new.error IS NOT NULL, 1)
        ON CONFLICT DO UPDATE SET depth = depth + 1;
    END;
    CREATE TRIGGER pending_done AFTER DELETE ON pending BEGIN
        UPDATE depths SET depth = depth - 1
        WHERE kind = old.kind AND stage = old.stage AND failed = (old.error IS NOT NULL);
    END;

    DROP INDEX stories_by_heat;
    DROP INDEX stories_by_start;
    ALTER TABLE stories DROP COLUMN heat;
    ALTER TABLE stories DROP COLUMN started;
    -- A tally that was made from an earlier version than this holds words since rewritten.
    ALTER TABLE stories ADD COLUMN reworded INTEGER NOT NULL DEFAULT 0;
    ALTER TABLE stories ADD COLUMN last_seen REAL NOT NULL DEFAULT 0;
    CREATE INDEX stories_by_last_seen ON stories (last_seen) WHERE merged_into IS NULL;
    CREATE INDEX redirects ON stories (merged_into) WHERE merged_into IS NOT NULL;

    INSERT INTO totals VALUES ('serial', 0);
    CREATE TABLE listings (  -- one for each story that has a record
        number INTEGER PRIMARY KEY,
        story TEXT NOT NULL UNIQUE REFERENCES stories,
        serial INTEGER NOT NULL,
        heat REAL NOT NULL,
        started REAL NOT NULL,
        division REAL NOT NULL,
        lang TEXT NOT NULL,
        publishers INTEGER NOT NULL
    );
    CREATE INDEX listings_by_serial ON listings (serial);
    CREATE INDEX listings_by_heat ON listings (heat, story, lang, publishers);
    CREATE INDEX listings_by_start ON listings (started, story, lang, publishers);
    CREATE INDEX listings_by_division ON listings (division, story, lang, publishers)
        WHERE division > 0;
    CREATE TABLE names (  -- a story's entities and publishers
        facet TEXT, publisher TEXT, listing INTEGER REFERENCES listings,
        PRIMARY KEY (facet, listing, publisher)
    ) WITHOUT ROWID;
    CREATE INDEX names_of_listing ON names (listing);
    CREATE TRIGGER story_unlisted AFTER UPDATE OF record ON stories WHEN new.record IS NULL BEGIN
        DELETE FROM names WHERE listing = (SELECT number FROM listings WHERE story = new.id);
        DELETE FROM listings WHERE story = new.id;
    END;
    CREATE TABLE publishers (name TEXT PRIMARY KEY, stories INTEGER NOT NULL) WITHOUT ROWID;
    CREATE TRIGGER publisher_named AFTER INSERT ON names WHEN new.publisher != '' BEGIN
        INSERT INTO publishers VALUES (new.publisher, 1)
        ON CONFLICT DO UPDATE SET stories = stories + 1;
    END;
    CREATE TRIGGER publisher_unnamed AFTER DELETE ON names WHEN old.publisher != '' BEGIN
        UPDATE publishers SET stories = stories - 1 WHERE name = old.publisher;
        DELETE FROM publishers WHERE name = old.publisher AND stories = 0;
    END;

    CREATE TABLE documents (shelf TEXT, key TEXT, content TEXT NOT NULL, PRIMARY KEY (shelf, key));
    CREATE TABLE identity AS SELECT hex(randomblob(16)) AS seed;
    """,
    """
    ALTER TABLE listings ADD COLUMN articles INTEGER NOT NULL DEFAULT 0;
    UPDATE listings SET articles =
        (SELECT json_extract(record, '$.articles') FROM stories WHERE id = story);
    CREATE INDEX listings_by_size ON listings (publishers, articles, story, lang, started);
    """,
]
