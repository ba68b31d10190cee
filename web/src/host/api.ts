// Made from Rust's types by `NARABE_WRITE_API=1 cargo test --lib pages_types`.

export type Calls = {
  ping: { with: Ping; reply: null; update: null };
  catalogue: { with: GetCatalogue; reply: Catalogue; update: null };
  look: { with: Look; reply: Board; update: null };
  createGame: { with: CreateGame; reply: CreatedGame; update: null };
  joinGame: { with: JoinGame; reply: Admitted; update: null };
  watchGame: { with: WatchGame; reply: null; update: GameUpdate };
  act: { with: Act; reply: null; update: null };
  sgf: { with: GetSgf; reply: Sgf; update: null };
  moveSeat: { with: MoveSeat; reply: SeatCode; update: null };
  claimSeat: { with: ClaimSeat; reply: Admitted; update: null };
  createClub: { with: CreateClub; reply: CreatedClub; update: null };
  joinClub: { with: JoinClub; reply: Admitted; update: null };
  watchClub: { with: WatchClub; reply: null; update: ClubUpdate };
  organise: { with: Organise; reply: null; update: null };
};

/**
 * The new view reaches this socket's `watchGame` before the reply. A secret with no seat in the
 * game is `not-yours`. A `play` that is sent again, as after a lost connection, is answered as
 * done and counts once.
 */
export type Act = { game: string, secret: Secret, 
/**
 * That of the view which the player saw. With another, all but `resign` and `abort` is `stale`.
 */
version: number, command: Command, };
/**
 * The secret to keep.
 */
export type Admitted = { secret: Secret, };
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
export type Catalogue = { presets: Array<Preset>, 
/**
 * Whether the static app is served, under `/app/`.
 */
has_site: boolean, 
/**
 * Of a player's name or a tournament's title.
 */
max_name_chars: number, };
/**
 * Trades a code for a new secret, and the old one is void. A code that is used or too old is `missing`.
 */
export type ClaimSeat = { code: Secret, 
/**
 * The new one, if the page has made it. The same claim may then be sent again.
 */
secret: Secret | null, };
/**
 * By seat.
 */
export type ClockFaces = { milliseconds: [number, number], running: number | null, };
export type ClubPlayer = { name: string, 
/**
 * They forfeit the rounds that are yet to start.
 */
has_withdrawn: boolean, };
export type ClubUpdate = { 
/**
 * The viewer's own index among the players.
 */
player: number | null, is_organiser: boolean, club: ClubView, };
/**
 * What all see of a round robin. A player is named by their index in `players`, which can change
 * only before the first round.
 */
export type ClubView = { id: string, title: string, terms: Terms, clock: TimeControl | null, players: Array<ClubPlayer>, 
/**
 * Those that have been started.
 */
rounds: Array<Round>, 
/**
 * How many there will be, with these players.
 */
round_count: number, 
/**
 * The best first.
 */
standings: Array<Standing>, 
/**
 * Until the first round, or until it is full.
 */
may_join: boolean, 
/**
 * Whether a round is left, and each game so far has a result.
 */
may_start_round: boolean, is_over: boolean, };
/**
 * The kind of a [`Problem`].
 */
export type Code = "bad-input" | "missing" | "busy" | "cancelled" | "failed" | "game-over" | "taken" | "double-three" | "double-four" | "out-of-zone" | "must-break-five" | "must-block" | "same-offer" | "not-now" | "stale" | "in-protocol" | "bad-date" | "storage-full" | "not-yours" | "no-seat" | "name-taken" | "engine-fault" | "no-solution" | "bad-line" | "no-opening";
/**
 * `play` takes a point that was clicked, or a word such as `pass` or `black`, as the app does.
 * Two offers of a draw or a rematch that cross are an agreement. Only the other seat can accept or decline.
 */
export type Command = { "kind": "play", action: string, } | { "kind": "resign" } | { "kind": "abort" } | { "kind": "offer", what: Offer, } | { "kind": "accept", what: Offer, } | { "kind": "decline", what: Offer, };
/**
 * Makes a round robin. Its organiser plays only after `joinClub`.
 */
export type CreateClub = { 
/**
 * It may not be blank.
 */
title: string, terms: Terms, clock: TimeControl | null, };
export type CreateGame = { terms: Terms, 
/**
 * From a second to a day, with an increment of at most an hour.
 */
clock: TimeControl | null, 
/**
 * It may not be blank.
 */
name: string, 
/**
 * The creator's: 0 to act first, 1 to act second, or null to draw lots.
 */
seat: number | null, };
export type CreatedClub = { 
/**
 * For the link, `/#/club/ID`.
 */
club: string, 
/**
 * The organiser's.
 */
secret: Secret, };
export type CreatedGame = { 
/**
 * For the link, `/#/game/ID`.
 */
game: string, secret: Secret, };
/**
 * What the player to act must do.
 */
export type Due = { "kind": "place", within: number, outside: number, is_proposal: boolean, stones: number, } | { "kind": "break-five" } | { "kind": "answer-threes", stones: number, } | { "kind": "choose", or_add: number, or_offer: number, } | { "kind": "declare", most: number, } | { "kind": "offer", left: number, } | { "kind": "keep" } | { "kind": "nothing", ending: Ending, };
export type Ending = { winner: Side | null, reason: Reason, };
export type Entrant = { club: string, name: string, };
/**
 * The tournament that a game belongs to.
 */
export type Fixture = { 
/**
 * The tournament's id.
 */
id: string, title: string, 
/**
 * From 1.
 */
round: number, };
/**
 * The foul that has ended a game.
 */
export type Foul = { kind: "overline" | "double-four" | "double-three", 
/**
 * The rows that make it, each by its stones in order.
 */
rows: Array<Array<string>>, };
export type GameUpdate = { 
/**
 * The viewer's own. It turns null when the seat is claimed on another device.
 */
seat: number | null, game: GameView, };
/**
 * What all see of a game. Pairs are by seat: seat 0 acts first, and `board.black_seat` tells the colours.
 */
export type GameView = { id: string, 
/**
 * The id of the game or the tournament whose secret holds here: this game's own, the first of
 * a run of rematches, or the tournament's. Keep secrets under it.
 */
series: string, 
/**
 * For `act`. It goes up with each action and each take-back, and with nothing else.
 */
version: number, terms: Terms, clock: TimeControl | null, 
/**
 * Null for a free seat. Nobody may play until both are taken.
 */
names: [string | null, string | null], 
/**
 * Whether a page with the seat's secret watches this game.
 */
connected: [boolean, boolean], 
/**
 * The pages that watch with no seat.
 */
watchers: number, 
/**
 * Its `clicks` are those of the seat `board.actor`, whoever is looking.
 */
board: Board, 
/**
 * A root, and a node for each action.
 */
moves: Array<TreeNode>, 
/**
 * As they stood when this was sent. They start with the first action.
 */
clocks: ClockFaces | null, offers: Offers, may_abort: boolean, may_take_back: [boolean, boolean], may_rematch: boolean, 
/**
 * Null until the game is over.
 */
outcome: Outcome | null, 
/**
 * The id of the next game, once a rematch is agreed. The players have swapped seats in it.
 */
rematch: string | null, 
/**
 * The points of this game, if it is over, and of those that it is a rematch of.
 */
score: [number, number], club: Fixture | null, };
export type GetCatalogue = null;
/**
 * A game so far, with its names and result. Anyone with its id may ask.
 */
export type GetSgf = { game: string, };
/**
 * How a game has ended. `played`: by the board, a flag, resigning or agreement, as `board.due`
 * tells. `aborted`: called off by a player. `abandoned`: nobody acted for a week. `adjudicated`:
 * by a tournament's organiser. With the last three `board.due` has the reason `rule`, which is not
 * to be shown.
 */
export type How = "played" | "aborted" | "abandoned" | "adjudicated";
/**
 * Enters a tournament. The secret of the reply also holds the player's seat in each of their games.
 * It is `no-seat` once the tournament has begun or is full, and `name-taken` if another has the name.
 */
export type JoinClub = { club: string, name: string, 
/**
 * The one that the page holds for this tournament, or has made for it. An organiser's then serves for
 * playing too, and a player's is not entered twice. Either comes back in the reply.
 */
secret: Secret | null, };
/**
 * Takes the free seat. It is `no-seat` if another was first, or the game was aborted.
 */
export type JoinGame = { game: string, name: string, 
/**
 * If the page has made it. The same call may then be sent again.
 */
secret: Secret | null, };
/**
 * Draws any position, to step through a game or to try terms. Over about 40 a second it is `busy`.
 */
export type Look = { position: Position, 
/**
 * An action to play there.
 */
action: string | null, };
/**
 * Gets a code with which another device can take over all that a secret holds: a seat and its
 * rematches, a place in a tournament, or its organising. The secret holds until then.
 */
export type MoveSeat = { secret: Secret, 
/**
 * With it, an organiser gets the code for a player who has lost their device.
 */
player: Entrant | null, };
/**
 * The keys of `Offers`. A take-back goes to before the asker's last action.
 */
export type Offer = "draw" | "take_back" | "rematch";
/**
 * Each is the seat whose offer stands.
 */
export type Offers = { 
/**
 * It lapses when the other seat plays.
 */
draw: number | null, 
/**
 * It lapses when either seat plays.
 */
take_back: number | null, rematch: number | null, };
export type Order = { "kind": "start", 
/**
 * Its number, from 1, so that a second click starts no second round: that is `stale`.
 */
round: number, } | { "kind": "adjudicate", 
/**
 * One to which a player has not come, or one whose result is to be corrected.
 */
game: string, verdict: Verdict, } | { "kind": "withdraw", 
/**
 * Before the first round the player is taken off the list. After it they forfeit the
 * rounds that are yet to start, and a game that they are in goes on.
 */
name: string, } | { "kind": "reinstate", name: string, };
/**
 * What the organiser does. Any other secret is `not-yours`.
 */
export type Organise = { club: string, secret: Secret, command: Order, };
export type Outcome = { how: How, 
/**
 * A seat.
 */
winner: number | null, 
/**
 * By seat: 1, 0.5 or 0. Both are 0 in a game without a result.
 */
points: [number, number], };
export type PairingView = { 
/**
 * By seat.
 */
players: [number, number], 
/**
 * Null for a forfeit.
 */
game: string | null, 
/**
 * By seat; null while the game goes on.
 */
points: [number, number] | null, };
/**
 * For a page to find out that its connection is dead, since a browser hides the socket's own pings.
 */
export type Ping = null;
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
export type Reason = "row" | "pairs" | "foul" | "rule" | "resignation" | "time" | "agreement";
export type Round = { pairings: Array<PairingView>, 
/**
 * The player who sits out. A bye scores nothing, since each has one.
 */
bye: number | null, };
export type SeatCode = { 
/**
 * It works once, for ten minutes, and a later code replaces it.
 */
code: Secret, };
/**
 * 32 characters that are safe in a URL, for 192 random bits. It must never be in a shared link.
 */
export type Secret = string;
export type Sgf = { 
/**
 * For the file.
 */
name: string, text: string, };
export type Side = "black" | "white";
export type Sign = { "shape": "triangle" } | { "shape": "square" } | { "shape": "circle" } | { "shape": "cross" } | { "shape": "label", text: string, };
/**
 * Players are ranked by points, then by the Sonneborn-Berger score, then by wins.
 */
export type Standing = { 
/**
 * From 1. Players who are level in all three share one.
 */
rank: number, player: number, points: number, 
/**
 * The points of the opponents that they beat, and half of those that they drew with.
 */
sonneborn_berger: number, wins: number, draws: number, losses: number, };
/**
 * A stone, a pass or a step of an opening, with its number in the game or the line; 0 for a stone that was set up.
 */
export type Stone = { point: string, color: Side, number: number, };
/**
 * What people play a game on.
 */
export type Surface = "lines" | "cells" | "rack";
export type Terms = { rules: string, 
/**
 * Empty for the rule set's own.
 */
size: string, opening: string, };
/**
 * In seconds.
 */
export type TimeControl = { seconds: number, increment: number, };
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
 * An organiser's result for a game that was not played out. `first` is a win for seat 0, `second`
 * for seat 1, and with `neither` nobody scores.
 */
export type Verdict = "first" | "second" | "draw" | "neither";
/**
 * As `WatchGame`, for a tournament. After `joinClub`, watch anew with the secret.
 */
export type WatchClub = { club: string, secret: Secret | null, };
/**
 * Sends the whole view at once, and again with each change; a slow reader gets only the latest.
 * It never replies: it ends as `cancelled`, or as `missing` if there is no such game or it expires.
 * After `joinGame` or `claimSeat`, watch anew with the secret.
 */
export type WatchGame = { game: string, 
/**
 * One that holds no seat here is as good as none.
 */
secret: Secret | null, };
