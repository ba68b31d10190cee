CREATE TABLE rule_sets (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    size TEXT NOT NULL,
    games INTEGER NOT NULL DEFAULT 0,
    UNIQUE (name, size)
);

-- What a search reads. The records lie apart, so that it need not pass over them.
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    identity BLOB NOT NULL UNIQUE,
    rule_set INTEGER NOT NULL,
    black TEXT NOT NULL,
    white TEXT NOT NULL,
    event TEXT NOT NULL,
    date TEXT NOT NULL,
    result TEXT NOT NULL,
    protocol TEXT NOT NULL,
    opening TEXT NOT NULL,
    moves INTEGER NOT NULL
);

CREATE TABLE records (id INTEGER PRIMARY KEY, sgf TEXT NOT NULL);

-- The index of positions: see lsm.rs.
CREATE TABLE segments (first_game INTEGER PRIMARY KEY, entries INTEGER NOT NULL);

CREATE TABLE blocks (
    id INTEGER PRIMARY KEY,
    segment INTEGER NOT NULL,
    last_key INTEGER NOT NULL,
    entries BLOB NOT NULL
);

CREATE INDEX blocks_by_key ON blocks (segment, last_key);

CREATE TABLE tallies (
    segment INTEGER NOT NULL,
    key INTEGER NOT NULL,
    counts BLOB NOT NULL,
    UNIQUE (segment, key)
);

-- A tree that is being worked on, a row for each node, so that a step in it reads only a few.
CREATE TABLE studies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    header TEXT NOT NULL,
    state TEXT NOT NULL,
    nodes INTEGER NOT NULL,
    last_node INTEGER NOT NULL,
    changed INTEGER NOT NULL
);

CREATE TABLE nodes (
    study INTEGER NOT NULL,
    id INTEGER NOT NULL,
    parent INTEGER,
    rank INTEGER NOT NULL,
    sgf TEXT NOT NULL,
    PRIMARY KEY (study, id)
) WITHOUT ROWID;

CREATE INDEX nodes_by_parent ON nodes (study, parent, rank);

CREATE TABLE analysis (
    key INTEGER PRIMARY KEY,
    win_rate REAL NOT NULL,
    is_proved INTEGER NOT NULL,
    depth INTEGER NOT NULL
);

CREATE TABLE proofs (id INTEGER PRIMARY KEY AUTOINCREMENT, key INTEGER NOT NULL, file BLOB NOT NULL);

CREATE INDEX proofs_by_key ON proofs (key);

CREATE TABLE puzzles (key INTEGER PRIMARY KEY, is_solved INTEGER NOT NULL);
