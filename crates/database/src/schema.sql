-- A migration runs this too, for the tables that are new or that it has set aside.

CREATE TABLE IF NOT EXISTS rule_sets (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    size TEXT NOT NULL,
    games INTEGER NOT NULL DEFAULT 0,
    UNIQUE (name, size)
);

-- What a search reads. The records lie apart, so that it need not pass over them.
CREATE TABLE IF NOT EXISTS games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- Copies of one game share it: see identity.rs.
    identity BLOB NOT NULL,
    rule_set INTEGER NOT NULL,
    black TEXT NOT NULL,
    white TEXT NOT NULL,
    event TEXT NOT NULL,
    date TEXT NOT NULL,
    result TEXT NOT NULL,
    protocol TEXT NOT NULL,
    opening TEXT NOT NULL,
    moves INTEGER NOT NULL,
    -- 0 if the rules were guessed, 1 if the file stated them, 2 if the user did.
    rules_source INTEGER NOT NULL
);

CREATE INDEX IF NOT EXISTS games_by_identity ON games (identity);

CREATE TABLE IF NOT EXISTS records (id INTEGER PRIMARY KEY, sgf TEXT NOT NULL);

-- The index of positions: see lsm.rs.
CREATE TABLE IF NOT EXISTS segments (first_game INTEGER PRIMARY KEY, entries INTEGER NOT NULL);

CREATE TABLE IF NOT EXISTS blocks (
    id INTEGER PRIMARY KEY,
    segment INTEGER NOT NULL,
    last_key INTEGER NOT NULL,
    entries BLOB NOT NULL
);

CREATE INDEX IF NOT EXISTS blocks_by_key ON blocks (segment, last_key);

CREATE TABLE IF NOT EXISTS tallies (
    segment INTEGER NOT NULL,
    key INTEGER NOT NULL,
    counts BLOB NOT NULL,
    UNIQUE (segment, key)
);

-- A tree that is being worked on, a row for each node, so that a step in it reads only a few.
CREATE TABLE IF NOT EXISTS studies (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    header TEXT NOT NULL,
    state TEXT NOT NULL,
    nodes INTEGER NOT NULL,
    last_node INTEGER NOT NULL,
    changed INTEGER NOT NULL
);

CREATE TABLE IF NOT EXISTS nodes (
    study INTEGER NOT NULL,
    id INTEGER NOT NULL,
    parent INTEGER,
    rank INTEGER NOT NULL,
    sgf TEXT NOT NULL,
    PRIMARY KEY (study, id)
) WITHOUT ROWID;

CREATE INDEX IF NOT EXISTS nodes_by_parent ON nodes (study, parent, rank);

CREATE TABLE IF NOT EXISTS analysis (
    key INTEGER PRIMARY KEY,
    win_rate REAL NOT NULL,
    source TEXT NOT NULL,
    depth INTEGER NOT NULL,
    nodes INTEGER NOT NULL,
    network INTEGER,
    -- The position: see analysis.rs. A row of schema 1 has none until it is visited.
    rule_set INTEGER,
    protocol TEXT,
    position TEXT
);

CREATE TABLE IF NOT EXISTS proofs (id INTEGER PRIMARY KEY AUTOINCREMENT, key INTEGER NOT NULL, file BLOB NOT NULL);

CREATE INDEX IF NOT EXISTS proofs_by_key ON proofs (key);

CREATE TABLE IF NOT EXISTS puzzles (key INTEGER PRIMARY KEY, is_solved INTEGER NOT NULL);

-- The positions that a book has searched: see book.rs.
CREATE TABLE IF NOT EXISTS expansions (
    key INTEGER PRIMARY KEY,
    rest REAL NOT NULL,
    own_cost REAL NOT NULL,
    other_cost REAL NOT NULL
);

-- What files and users say of positions, as a Yixin database has it: see notes.rs.
CREATE TABLE IF NOT EXISTS notes (
    key INTEGER PRIMARY KEY,
    rule_set INTEGER NOT NULL,
    protocol TEXT NOT NULL,
    position TEXT NOT NULL,
    label INTEGER NOT NULL,
    value INTEGER NOT NULL,
    depth_bound INTEGER NOT NULL,
    comment TEXT NOT NULL,
    board_texts TEXT NOT NULL
);

CREATE TABLE IF NOT EXISTS repertoire (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    rule_set INTEGER NOT NULL,
    protocol TEXT NOT NULL,
    actions TEXT NOT NULL,
    seat INTEGER NOT NULL,
    due INTEGER NOT NULL,
    streak INTEGER NOT NULL,
    UNIQUE (rule_set, protocol, actions, seat)
);

-- The puzzles that were missed, and when each comes back.
CREATE TABLE IF NOT EXISTS missed_puzzles (key INTEGER PRIMARY KEY, due INTEGER NOT NULL, streak INTEGER NOT NULL);

CREATE TABLE IF NOT EXISTS puzzle_sets (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    title TEXT NOT NULL,
    puzzles INTEGER NOT NULL,
    file TEXT NOT NULL
);

CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
