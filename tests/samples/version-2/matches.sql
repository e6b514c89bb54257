PRAGMA application_id = 1414808369;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE aliases (
        identity TEXT PRIMARY KEY,
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE
    ) WITHOUT ROWID;
INSERT INTO "aliases" VALUES('copy-8c558a76bea0e4fe',1);
CREATE TABLE characters (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        revision INTEGER NOT NULL DEFAULT 1,
        sheet TEXT NOT NULL
    );
CREATE TABLE entries (
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
        seq INTEGER NOT NULL,
        keep INTEGER NOT NULL,
        proposal TEXT,
        time REAL, imported INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (match, seq)
    ) WITHOUT ROWID;
INSERT INTO "entries" VALUES(1,2,0,NULL,NULL,1);
INSERT INTO "entries" VALUES(1,3,2,NULL,NULL,1);
INSERT INTO "entries" VALUES(2,1,0,NULL,1.7981893085828678608e+09,0);
INSERT INTO "entries" VALUES(2,2,1,NULL,1.79818930858962965015e+09,0);
INSERT INTO "entries" VALUES(2,3,2,NULL,1.7981893085946969986e+09,0);
INSERT INTO "entries" VALUES(2,4,3,NULL,1798189308.60145,0);
INSERT INTO "entries" VALUES(2,5,4,NULL,1.79818930860594129563e+09,0);
CREATE TABLE fighters (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        card TEXT NOT NULL UNIQUE,
        portrait_version INTEGER NOT NULL DEFAULT 0,
        portrait BLOB
    );
CREATE TABLE lines (
        match INTEGER NOT NULL,
        seq INTEGER NOT NULL,
        position INTEGER NOT NULL,
        move TEXT NOT NULL,
        source TEXT NOT NULL,
        time REAL,
        first_seq INTEGER NOT NULL,
        gesture INTEGER NOT NULL,
        PRIMARY KEY (match, seq, position),
        FOREIGN KEY (match, seq) REFERENCES entries ON DELETE CASCADE
    ) WITHOUT ROWID;
INSERT INTO "lines" VALUES(1,2,0,'A crystal 5D','import',NULL,1,1);
INSERT INTO "lines" VALUES(1,2,1,'A end','import',NULL,2,2);
INSERT INTO "lines" VALUES(1,3,2,'B concede','import',NULL,3,3);
INSERT INTO "lines" VALUES(2,1,0,'A crystal 5D','phone',1.79818930858285808563e+09,1,1);
INSERT INTO "lines" VALUES(2,2,1,'A summon 4C pay 5D','phone',1.79818930858962082864e+09,2,2);
INSERT INTO "lines" VALUES(2,3,2,'A end','phone',1.79818930859468603137e+09,3,3);
INSERT INTO "lines" VALUES(2,4,3,'B crystal 9D','phone',1.79818930860144042972e+09,4,4);
INSERT INTO "lines" VALUES(2,5,4,'B end','phone',1.798189308605932951e+09,5,5);
CREATE TABLE matches (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        rules_version INTEGER NOT NULL,
        tags TEXT NOT NULL,
        series TEXT,
        started REAL
    , identity TEXT, album INTEGER NOT NULL DEFAULT 0);
INSERT INTO "matches" VALUES(1,'wizards-war',1,'{"Game": "wizards-war", "A": "North", "B": "South"}',NULL,NULL,'copy-ce93f21d4860e3c4',0);
INSERT INTO "matches" VALUES(2,'wizards-war',1,'{"Game": "wizards-war", "A": "North", "B": "South", "First": "A", "Series": "7a69055443282e0e", "BestOf": "3"}','7a69055443282e0e',1.79818930853714799887e+09,'e78edffe4ff9dc33',1798189308);
CREATE TABLE notes (
        id INTEGER PRIMARY KEY,
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
        after INTEGER NOT NULL,
        text TEXT NOT NULL
    );
INSERT INTO "notes" VALUES(1,2,5,'bedtime');
CREATE TABLE results (
        match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
        seat TEXT NOT NULL,
        name TEXT NOT NULL,
        won INTEGER NOT NULL,
        reason TEXT,
        moves INTEGER NOT NULL,
        PRIMARY KEY (match, seat)
    ) WITHOUT ROWID;
INSERT INTO "results" VALUES(1,'A','North',1,'concession',3);
INSERT INTO "results" VALUES(1,'B','South',0,'concession',3);
INSERT INTO "results" VALUES(2,'A','North',0,NULL,5);
INSERT INTO "results" VALUES(2,'B','South',0,NULL,5);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "settings" VALUES('match','2');
INSERT INTO "settings" VALUES('owner','"45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7"');
INSERT INTO "settings" VALUES('seats','{"A": {"phone": "45569da57f4b7bf472d7a864ef4781451cae6383fee9fb0ae40c59aa1ce475b7", "name": "Zo\u00eb", "matches": [2]}}');
CREATE TABLE summaries (
        match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
        game TEXT NOT NULL,
        series TEXT,
        started REAL,
        best_of INTEGER,
        title TEXT NOT NULL,
        simulated INTEGER NOT NULL,
        digest TEXT,
        stamp INTEGER NOT NULL,
        words TEXT NOT NULL
    , players_digest TEXT, play_digest TEXT);
INSERT INTO "summaries" VALUES(1,'wizards-war',NULL,NULL,NULL,'',0,'6a00f8c1ab1380ec870dfe9907abfe2a',2953119141,'north south  wizard''s war wizards-war #1 concession  ',NULL,NULL);
INSERT INTO "summaries" VALUES(2,'wizards-war','7a69055443282e0e',1.79818930853714799887e+09,3,'',0,NULL,2836702900,'north south  wizard''s war wizards-war #2 unfinished  2026-12-25',NULL,NULL);
CREATE INDEX matches_by_series ON matches (series) WHERE series IS NOT NULL;
CREATE UNIQUE INDEX entries_by_proposal ON entries (match, proposal)
        WHERE proposal IS NOT NULL;
CREATE INDEX notes_by_match ON notes (match);
CREATE INDEX summaries_by_digest ON summaries (digest);
CREATE UNIQUE INDEX matches_by_identity ON matches (identity);
CREATE INDEX aliases_by_match ON aliases (match);
CREATE INDEX summaries_by_players ON summaries (players_digest);
CREATE INDEX summaries_by_play ON summaries (play_digest, players_digest);
CREATE INDEX summaries_by_start ON summaries (started);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('matches',2);
COMMIT;
