// Made from Rust's types by `NARABE_WRITE_API=1 cargo test --lib pages_types`.

export type Calls = {
  catalogue: { with: GetCatalogue; reply: Catalogue; update: null };
  look: { with: Look; reply: Board; update: null };
  newGame: { with: NewGame; reply: GameView; update: null };
  gameUnderWay: { with: GameUnderWay; reply: number | null; update: null };
  game: { with: InGame; reply: GameView; update: null };
  study: { with: InStudy; reply: StudyView; update: null };
  locate: { with: Locate; reply: Located | null; update: null };
  shelf: { with: Shelf; reply: Page<Own>; update: null };
  search: { with: Search; reply: Found; update: null };
  remove: { with: Remove; reply: null; update: null };
  explore: { with: Explore; reply: Explored; update: null };
  upload: { with: Upload; reply: Uploaded; update: number };
  download: { with: Download; reply: File; update: null };
  book: { with: InBook; reply: BookView; update: null };
  growBook: { with: GrowBook; reply: null; update: null };
  importBook: { with: ImportBook; reply: number; update: number };
  exportBook: { with: ExportBook; reply: File; update: number };
  repertoire: { with: InRepertoire; reply: Array<LineEntry>; update: null };
  drill: { with: Drill; reply: DrillView; update: null };
  departures: { with: Departures; reply: Array<Departure>; update: null };
  puzzleSets: { with: ListSets; reply: Array<SetEntry>; update: null };
  changeSet: { with: ChangeSet; reply: SetChanged; update: null };
  shareSet: { with: ShareSet; reply: SharedSet; update: null };
  hint: { with: Hint; reply: Array<string>; update: null };
  analyse: { with: Analyse; reply: AnalysisView; update: AnalysisView };
  threats: { with: FindThreats; reply: ThreatsView; update: ThreatsView };
  balance: { with: Balance; reply: null; update: Array<LineView> };
  consult: { with: Consult; reply: null; update: Opinion };
  laboratory: { with: Experiment; reply: Array<Row>; update: Array<Row> };
  review: { with: ReviewStudy; reply: number; update: [number, number] };
  retry: { with: Retry; reply: Retried; update: null };
  solve: { with: Solve; reply: Solved; update: Effort };
  walk: { with: Walk; reply: Walked; update: null };
  proofFile: { with: ProofFile; reply: File; update: null };
  puzzles: { with: ListPuzzles; reply: PuzzleList; update: null };
  puzzle: { with: InPuzzle; reply: PuzzleView; update: Board };
  addPuzzle: { with: AddPuzzle; reply: SetChanged; update: null };
  course: { with: Course; reply: Array<LessonEntry>; update: null };
};

export const SEARCHES: string[] = ["hint", "analyse", "threats", "balance", "consult", "laboratory", "review", "retry", "solve", "walk", "proofFile", "puzzles", "puzzle", "addPuzzle", "course"];

/**
 * Solves a position, and adds it to a set if it has a solution.
 */
export type AddPuzzle = { 
/**
 * Without it, a new set gets the title.
 */
id: number | null, title: string, position: Position, is_defence: boolean, };
export type Analyse = { position: Position, lines: number, 
/**
 * The only moves to search, unless it is empty.
 */
only: Array<string>, 
/**
 * Leaves out moves that mirror another, as offers of 5th moves must.
 */
distinct: boolean, 
/**
 * Ends after so many, on a fresh engine with one thread, so that the answer can be repeated.
 */
nodes?: number, 
/**
 * Cut to the machine's capacity, as is the memory.
 */
threads?: number, 
/**
 * In MiB.
 */
memory?: number, };
export type AnalysisView = { lines: Array<LineView>, depth: number, nodes: number, seconds: number, };
export type Balance = { position: Position, };
export type Board = { position: Position, surface: Surface, width: number, height: number, stones: Array<Stone>, 
/**
 * The stones of the last turn, and those that its last one captured.
 */
last: Array<string>, captured: Array<string>, row: Array<string>, 
/**
 * The points that are forbidden, and to whom.
 */
fouls: Array<string>, fouls_for: Side, foul: Foul | null, offers: Array<string>, marks: Array<[string, Sign]>, 
/**
 * Each from a point to a point.
 */
arrows: Array<[string, string]>, 
/**
 * Each point that may be clicked, with the point on which the stone then lies.
 */
clicks: Array<[string, string]>, due: Due, to_move: Side, 
/**
 * 0 for the player who began, 1 for the other.
 */
actor: number, 
/**
 * Null while the colours are still to be chosen.
 */
black_seat: number | null, may_pass: boolean, is_in_opening: boolean, 
/**
 * Captured by Black and by White, if the rules have captures.
 */
pairs: [number, number] | null, opening_name: string | null, };
export type BookMove = { 
/**
 * All that come to the same.
 */
actions: Array<string>, known: Known | null, 
/**
 * The result that a file claims, and that no proof has settled.
 */
claim: number | null, 
/**
 * What is written on its point, and the sign that a file gives it.
 */
text: string, has_comment: boolean, };
/**
 * With the built-in book wherever the library has no value. All is for the player who must act.
 */
export type BookView = { position: Position, known: Known | null, claim: number | null, comment: string, moves: Array<BookMove>, 
/**
 * All that is written on the board.
 */
board_texts: Array<[string, string]>, growth: GrowthView | null, };
/**
 * What the user may give to a search.
 */
export type Capacity = { 
/**
 * The most threads.
 */
threads: number, 
/**
 * The most memory, in MiB.
 */
memory: number, 
/**
 * What an analysis has unless the user says otherwise, in MiB.
 */
usual_memory: number, };
export type Catalogue = { presets: Array<Preset>, formats: Array<string>, opening_names: Array<string>, capacity: Capacity, 
/**
 * The other programs that may be asked.
 */
engines: Array<string>, };
export type Change = { "kind": "play", actions: Array<string>, } | { "kind": "comment", text: string, before: string, } | { "kind": "mark", point: string, sign: Sign | null, } | { "kind": "arrow", from: string, to: string, } | { "kind": "rename", title: string, before: string, } | { "kind": "remove" } | { "kind": "restore" } | { "kind": "promote" } | { "kind": "forget" };
export type ChangeSet = { "kind": "read", name: string, base64: string, } | { "kind": "open", code: string, } | { "kind": "rename", id: number, title: string, } | { "kind": "remove-puzzle", id: number, index: number, } | { "kind": "remove", id: number, } | { "kind": "add-mistakes", source: Source, player: Side, };
/**
 * By seat.
 */
export type ClockFaces = { milliseconds: [number, number], running: number | null, };
/**
 * The kind of a [`Problem`].
 */
export type Code = "bad-input" | "missing" | "busy" | "cancelled" | "failed" | "game-over" | "taken" | "double-three" | "double-four" | "out-of-zone" | "must-break-five" | "must-block" | "same-offer" | "not-now" | "stale" | "in-protocol" | "bad-date" | "storage-full" | "not-yours" | "no-seat" | "name-taken" | "engine-fault" | "no-solution" | "bad-line" | "no-opening";
/**
 * What the person at the screen does.
 */
export type Command = { "kind": "play", action: string, } | { "kind": "undo" } | { "kind": "redo" } | { "kind": "resign" } | { "kind": "draw" };
export type Consult = { engine: string, position: Position, };
export type Course = null;
export type Departure = { seat: number, node: number, number: number, action: string, 
/**
 * Whether the lines' owner played it.
 */
is_own: boolean, 
/**
 * Empty if the lines end there.
 */
expected: string, };
/**
 * Where a study's main line has left the user's lines, for each seat that has any.
 */
export type Departures = { source: Source, };
export type Download = { source: Source, node: number, form: Form, };
/**
 * Shows a line up to the user's next move, after a step if there is one.
 */
export type Drill = { id: number, step: DrillStep | null, };
export type DrillStep = { 
/**
 * The actions of the line that are on the board.
 */
done: number, 
/**
 * Without it, the user gives up on this move.
 */
action: string | null, 
/**
 * Whether every earlier move was right at once.
 */
is_clean: boolean, };
export type DrillView = { 
/**
 * It changes if the user plays the move of another of their lines.
 */
id: number, done: number, board: Board, progress: "asks" | "wrong" | "ended", 
/**
 * After a wrong move: those that the lines have.
 */
expected: Array<string>, };
/**
 * What the player to act must do.
 */
export type Due = { "kind": "place", within: number, outside: number, is_proposal: boolean, stones: number, } | { "kind": "break-five" } | { "kind": "answer-threes", stones: number, } | { "kind": "choose", or_add: number, or_offer: number, } | { "kind": "declare", most: number, } | { "kind": "offer", left: number, } | { "kind": "keep" } | { "kind": "nothing", ending: Ending, };
export type Effort = { nodes: number, proved: number, };
export type Ending = { winner: Side | null, reason: Reason, };
export type Entry = { id: number, players: [string, string], 
/**
 * A study's title, or a game's event.
 */
title: string, terms: Terms, result: "black-wins" | "white-wins" | "draw" | "unknown", date: string, moves: number, };
/**
 * An update is the rows so far.
 */
export type Experiment = { position: Position, tool: Tool, adds_two: boolean, };
export type Explore = { position: Position, 
/**
 * Only the games that such a search finds.
 */
among?: Search, };
export type Explored = { games: number, moves: Array<Played>, latest: Array<Entry>, 
/**
 * The moves of variations and libraries, which count as no games.
 */
variations: Array<Suggested>, latest_with_variations: Array<Entry>, };
export type ExportBook = { 
/**
 * The root of a tree.
 */
position: Position, extension: "db" | "sgf" | "lib", };
/**
 * Of the game that a study is of. A text is empty where it is not known.
 */
export type Facts = { players: [string, string], event: string, round: string, date: string, result: "black-wins" | "white-wins" | "draw" | "unknown", };
export type File = { name: string, base64: string, 
/**
 * What the format does not hold: a kind of thing, and the name of a tag.
 */
dropped: Array<[string, string]>, };
export type FindThreats = { position: Position, };
export type Form = { "kind": "record", format: string, } | { "kind": "diagram", turn: number, is_paper: boolean, has_numbers: boolean, };
/**
 * The foul that has ended a game.
 */
export type Foul = { kind: "overline" | "double-four" | "double-three", 
/**
 * The rows that make it, each by its stones in order.
 */
rows: Array<Array<string>>, };
export type Found = { page: Page<Entry>, count: number, 
/**
 * `since` and `until`, as they were read.
 */
dates: [string | null, string | null], };
/**
 * The id of the latest unfinished game, unless it was left a day before the last game.
 */
export type GameUnderWay = null;
export type GameView = { id: number, 
/**
 * It goes up with every change but the running of a clock.
 */
version: number, board: Board, moves: Array<TreeNode>, settings: NewGame, engine_seat: number | null, is_engines_turn: boolean, may_undo: boolean, may_redo: boolean, 
/**
 * The seat whose offer stands.
 */
draw_offer: number | null, clocks: ClockFaces | null, 
/**
 * Why another engine has resigned, if that was by a fault.
 */
engine_fault: string | null, };
export type GetCatalogue = null;
/**
 * Libraries hold these, and those of 0.1 lack the fields that may be null.
 */
export type Grade = { node: number, parent: number, number: number, 
/**
 * Or the step of an opening protocol.
 */
point: string, color: Side, 
/**
 * The colour that whoever acted came to hold.
 */
player: Side | null, verdict: "best" | "good" | "inaccuracy" | "mistake" | "blunder" | "missed-win" | "slower-win" | "forced" | "opening" | null, is_fault: boolean, black_win_rate: number, 
/**
 * For whoever acted, after the best move.
 */
best_win_rate: number | null, 
/**
 * From before the move: the win that it missed, or else the best line.
 */
better: Array<Stone>, 
/**
 * From after it: the opponent's forced win.
 */
allows: Array<Stone>, why: Why | null, };
/**
 * Starts a job in place of any other; without one, it only stops that.
 */
export type GrowBook = { job: GrowthJob | null, };
export type GrowthJob = { position: Position, 
/**
 * For each search.
 */
nodes: number, 
/**
 * Another program that gives the values.
 */
engine: string | null, };
export type GrowthView = { job: GrowthJob, 
/**
 * Since it was started, or narabe was.
 */
added: number, is_running: boolean, 
/**
 * Why it has ended, unless that is because its position is solved.
 */
fault: string | null, };
export type Hint = { position: Position, };
/**
 * The reply is the positions in the file, and an update those so far.
 */
export type ImportBook = { name: string, base64: string, 
/**
 * For a tree that does not tell its rules: a position of the game that is meant.
 */
like: Position, };
export type InBook = { position: Position, };
/**
 * Shows a game, after a command if there is one.
 */
export type InGame = { id: number, 
/**
 * The one that the command was given on. If the game has changed since, the command is refused.
 */
version: number, command: Command | null, };
/**
 * Shows the puzzle of an index, after a step if there is one. The update is the board before the answer.
 */
export type InPuzzle = { shelf: PuzzleShelf, index: number, step: PuzzleStep | null, };
/**
 * The lines, after a change if there is one. The one that is due first comes first.
 */
export type InRepertoire = { change: LineChange | null, };
/**
 * Shows a node, or the one that a change there leads to.
 */
export type InStudy = { source: Source, 
/**
 * Without it, the end of a game or the start of a tree.
 */
node: number | null, 
/**
 * The one that the change was made on. If the study has changed since, the change is refused,
 * unless it is of a text, which names what it replaces.
 */
version: number, change: Change | null, };
/**
 * A stored value, for the player who must act.
 */
export type Known = { win_rate: number, 
/**
 * Only a proof may be called proved.
 */
source: "imported" | "search" | "mate" | "proof", };
export type LessonEntry = { name: string, is_done: boolean, 
/**
 * The puzzles that follow it.
 */
practice: number, 
/**
 * What its words may name: the right moves, and the one that tempts.
 */
keys: Array<string>, trap: string | null, };
export type LineChange = { "kind": "mark", position: Position, seat: number, } | { "kind": "remove", id: number, };
export type LineEntry = { id: number, position: Position, seat: number, is_due: boolean, };
export type LineView = { moves: Array<Stone>, 
/**
 * For the player who must act.
 */
rate: Rate, 
/**
 * The colour that this player holds at the line's end.
 */
color: Side, 
/**
 * What to draw on the board: the line's first stone, or each 5th that it offers.
 */
spots: Array<[string, Rate]>, };
/**
 * The user's progress with the puzzles that pass a filter.
 */
export type ListPuzzles = { shelf: PuzzleShelf, filter: PuzzleFilter, 
/**
 * The index of the one in hand.
 */
after: number | null, };
export type ListSets = null;
/**
 * Where a game of the database has a position.
 */
export type Locate = { id: number, position: Position, };
export type Located = { node: number, 
/**
 * How to turn the game to match. From the lowest bit: mirror the columns, mirror the rows, exchange the two.
 */
turn: number, };
export type Look = { position: Position, 
/**
 * An action to play there.
 */
action: string | null, };
export type NewGame = { terms: Terms, 
/**
 * The engine's; null against a friend.
 */
level: number | null, 
/**
 * The name of another program that takes the engine's place. It plays at its full strength.
 */
engine?: string, 
/**
 * Whether the engine plays from the library's book.
 */
uses_book?: boolean, 
/**
 * Whether the engine has the seat that acts first.
 */
engine_begins: boolean, clock: TimeControl | null, 
/**
 * The first seat's and the second's.
 */
names: [string, string], 
/**
 * The day where the player is. Without it, that in UTC.
 */
date?: string, };
/**
 * A change that every tab is told of. A tab that shows the thing asks for it again.
 */
export type News = { "kind": "changed", 
/**
 * Its id.
 */
id: number, 
/**
 * Its version now.
 */
version: number, } | { "kind": "removed", 
/**
 * Its id.
 */
id: number, } | { "kind": "database" } | { "kind": "puzzle" } | { "kind": "book" };
export type Opinion = { moves: Array<Stone>, 
/**
 * For the side to move; null if the engine tells no score.
 */
rate: Rate | null, seconds: number, };
export type Own = { entry: Entry, is_game: boolean, 
/**
 * In seconds since 1970.
 */
changed: number, };
export type Page<T> = { items: Array<T>, has_more: boolean, };
export type Played = { point: string, games: number, 
/**
 * Black's wins, the draws, White's wins.
 */
results: [number, number, number], };
export type Position = { terms: Terms, 
/**
 * A set-up, or empty.
 */
start: string, 
/**
 * The actions after it.
 */
moves: string, };
export type Preset = { name: string, size: string, 
/**
 * The protocols that suit it on its own board.
 */
openings: Array<string>, modifiers: Array<string>, };
/**
 * Why a call fails.
 */
export type Problem = { code: Code, message: string, };
export type ProofFile = { id: number, };
/**
 * An empty text, or a grade of 0, is no condition.
 */
export type PuzzleFilter = { theme: string, rules: string, grade: number, };
export type PuzzleList = { 
/**
 * Those on the shelf, whatever the filter.
 */
count: number, 
/**
 * For each grade, how many are solved and how many there are.
 */
grades: Array<[number, number]>, 
/**
 * What the filter may ask for.
 */
themes: Array<string>, rules: Array<string>, 
/**
 * One that was missed and is due, or else a new one that suits the rating.
 */
next: number | null, 
/**
 * How many that were missed are due.
 */
due: number, rating: number, };
export type PuzzleShelf = { "from": "built-in" } | { "from": "lesson", name: string, } | { "from": "set", id: number, };
/**
 * What the user does, in the puzzle's position or one that its tries have led to.
 */
export type PuzzleStep = { "kind": "try", position: Position, action: string, 
/**
 * After a wrong move, a hint or the solution, a win does not count.
 */
counts: boolean, } | { "kind": "hint", position: Position, } | { "kind": "solution", 
/**
 * A look at it after the puzzle is solved costs nothing.
 */
is_finished: boolean, };
export type PuzzleView = { board: Board, goal: "win" | "defend" | "improve", 
/**
 * The move to improve on.
 */
played: string | null, grade: number, themes: Array<string>, progress: "start" | "holds" | "delays" | "fails" | "solved", why: Why | null, hint: string | null, 
/**
 * If it was asked for: a line from the puzzle's start, or each defence that holds.
 */
solution: Array<Stone>, rating_change: number | null, };
export type Rate = { win_rate: number, mate: number | null, };
export type Reason = "row" | "pairs" | "foul" | "rule" | "resignation" | "time" | "agreement";
/**
 * Removes some of the user's own games and studies, and some games of the database.
 */
export type Remove = { own: Array<number>, games: Array<number>, };
export type Retried = { board: Board, is_accepted: boolean, 
/**
 * Null if it is the game's own move again.
 */
verdict: string | null, why: Why | null, };
/**
 * Judges a second try at a fault, and keeps nothing.
 */
export type Retry = { 
/**
 * The one before the fault.
 */
position: Position, fault: Grade, action: string, };
/**
 * The review is kept with the study, whose id is the reply. An update is the moves that are done,
 * and all of them.
 */
export type ReviewStudy = { source: Source, 
/**
 * With the command line's nodes.
 */
is_deep: boolean, };
export type ReviewView = { moves: Array<Grade>, accuracy: [number | null, number | null], 
/**
 * The node of the move that lost the game for good.
 */
decided_at: number | null, is_deep: boolean, };
export type Row = { "kind": "even", stones: Array<string>, black_win_rate: number, } | { "kind": "trap", stones: Array<string>, black_win_rate: number, holding: Array<[string, number]>, failing: Array<[string, number]>, } | { "kind": "fourth", stones: Array<string>, fifths: Array<[string, number]>, soosyrv: [number, number], taraguchi: number | null, };
/**
 * An empty text is no condition.
 */
export type Search = { player: string, opponent: string, 
/**
 * The colour that `player` had.
 */
color?: Side, event: string, since: string, until: string, result: string, rules: string, opening: string, 
/**
 * In any line, in any order of moves and any orientation.
 */
position: Position | null, is_oldest_first: boolean, page: number, };
export type SetChanged = { 
/**
 * Null if there is no such set any more.
 */
id: number | null, added: number, 
/**
 * The entries of a collection that are no wins to play out.
 */
left_out: number, };
export type SetEntry = { id: number, title: string, puzzles: number, is_mistakes: boolean, };
export type ShareSet = { id: number, };
export type SharedSet = { 
/**
 * The whole set, for a link; null if it is too large for one.
 */
code: string | null, file: File, };
/**
 * A page of the user's games and studies.
 */
export type Shelf = { page: number, };
export type Side = "black" | "white";
export type Sign = { "shape": "triangle" } | { "shape": "square" } | { "shape": "circle" } | { "shape": "cross" } | { "shape": "label", text: string, };
export type Solve = { position: Position, method: Way, };
export type Solved = { 
/**
 * For the side to move.
 */
result: "win" | "loss" | "draw" | "none" | "unknown", line: Array<Stone>, 
/**
 * The memory that it had, in MiB, if that has run out.
 */
ran_out_of: number | null, proof: number | null, nodes: number, seconds: number, };
export type Source = { "from": "study", id: number, } | { "from": "position", position: Position, } | { "from": "game", id: number, } | { "from": "database", id: number, };
/**
 * A stone, a pass or a step of an opening, with its number in the game or the line; 0 for a stone that was set up.
 */
export type Stone = { point: string, color: Side, number: number, };
export type StudyView = { 
/**
 * Null until the first edit.
 */
id: number | null, node: number, version: number, title: string, facts: Facts, board: Board, comment: string, tree: Array<TreeNode>, may_restore: boolean, 
/**
 * What earlier analysis found here, and after each move; all for the player who must act here.
 */
known: Known | null, known_moves: Array<[string, Known]>, review: ReviewView | null, 
/**
 * The last proof that was made of this position.
 */
proof: number | null, };
export type Suggested = { point: string, records: number, };
/**
 * What people play a game on.
 */
export type Surface = "lines" | "cells" | "rack";
export type Terms = { rules: string, 
/**
 * Empty for the rule set's own.
 */
size: string, opening: string, };
export type ThreatsView = { 
/**
 * Where a side would make a three, a four or a five.
 */
shapes: Array<[string, Side, number]>, 
/**
 * The opponent's win if the mover did nothing.
 */
line: Array<Stone>, 
/**
 * If there is such a line, the moves after which no forced loss is found.
 */
defences: Array<string> | null, };
/**
 * In seconds.
 */
export type TimeControl = { seconds: number, increment: number, };
export type Tool = "even" | "traps" | "fifths";
export type TreeNode = { id: number, 
/**
 * The action in the usual notation; empty for a node that has only notes.
 */
action: string, 
/**
 * Null for a step that is no move.
 */
color: Side | null, 
/**
 * The moves so far.
 */
number: number, 
/**
 * The seat that acted, within an opening protocol.
 */
actor: number | null, 
/**
 * The start of its comment.
 */
comment: string, children: Array<number>, 
/**
 * Whether it has children that are not listed.
 */
has_more: boolean, };
/**
 * An update is the games so far.
 */
export type Upload = { name: string, base64: string, 
/**
 * Makes a study of the first game. Only a file of several then goes into the database.
 */
open: boolean, 
/**
 * For pasted moves, which tell none.
 */
terms: Terms | null, };
export type Uploaded = { study: number | null, added: number, updated: number, duplicates: number, bad: number, 
/**
 * The first errors and warnings.
 */
messages: Array<string>, };
/**
 * Plays these defences from a proof's position, each followed by the proof's answer.
 */
export type Walk = { proof: number, defences: Array<string>, };
export type Walked = { board: Board, winner: Side, 
/**
 * All moves since the proof's position.
 */
line: Array<Stone>, };
export type Way = "vcf" | "vct" | "full";
/**
 * What is wrong with a move.
 */
export type Why = { kind: "foul" | "misses" | "allows" | "ground" | "uneven" | "choice" | "number" | "offer" | "pick", 
/**
 * Of the win that it misses or allows: what that is, its point, and the rows of its first move.
 */
threat: [string, string, Array<Array<string>>] | null, };
