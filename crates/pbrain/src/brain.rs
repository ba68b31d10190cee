//! Answers each request.

use std::sync::Arc;
use std::time::{Duration, Instant};

use narabe_engine::{Analysis, Control, Engine, Limits};
use narabe_protocol::{BadRequest, Dialect, Info, Owner, Pair, Reply, Request, rule_set};
use narabe_rules::{Game, Point, RuleSet};

use crate::inbox::{Inbox, Work};
use crate::settings::Settings;
use crate::stones::Stones;
use crate::{display, say};

/// The most time for a move that came together with `END`. Managers wait half a second.
const LAST_MOVE_TIME: Duration = Duration::from_millis(200);
/// A balancing move is chosen from so many of the best.
const BALANCE_LINES: usize = 64;

pub(crate) struct Brain {
    engine: Engine,
    inbox: Arc<Inbox>,
    dialect: Dialect,
    settings: Settings,
    stones: Option<Stones>,
    blocked: Vec<Point>,
    /// The last complaint about an `INFO`, which may not be answered.
    complaint: Option<BadRequest>,
    /// When the request in hand began to use the clock.
    asked_at: Instant,
}

/// The reply, if one is due; or why the request cannot be obeyed.
type Answer = Result<Option<Reply>, String>;

/// Which move is wanted.
#[derive(Clone, Copy)]
enum Goal {
    Best { lines: usize },
    Balance { stones: usize, score: i64 },
}

const BEST: Goal = Goal::Best { lines: 1 };

impl Brain {
    pub(crate) fn new(engine: Engine, inbox: Arc<Inbox>) -> Brain {
        let (dialect, settings, stones, blocked, complaint) = Default::default();
        Brain {
            engine,
            inbox,
            dialect,
            settings,
            stones,
            blocked,
            complaint,
            asked_at: Instant::now(),
        }
    }

    pub(crate) fn run(mut self) {
        while let Some(letter) = self.inbox.next() {
            self.asked_at = self.asked_at.max(letter.arrived);
            let reply = match letter.request {
                Ok(Request::End) => return,
                Ok(request) => {
                    self.answer(request).unwrap_or_else(|cause| Some(Reply::Error(cause)))
                }
                Err(setting @ BadRequest::Setting(_)) => {
                    self.complaint = Some(setting);
                    None
                }
                Err(bad) => Some(bad.into()),
            };
            let has_moved = matches!(reply, Some(Reply::Moves(_)));
            reply.into_iter().for_each(say);
            if has_moved {
                // A request that was sent ahead of this answer has its whole time still.
                self.asked_at = Instant::now();
                self.ponder();
            }
        }
    }

    fn answer(&mut self, request: Request) -> Answer {
        match request {
            Request::Start(size) => return self.start(Stones::new(size)),
            Request::Restart => return self.start(Stones::new(self.stones()?.size)),
            Request::Begin => return self.think(self.stones()?.clone(), BEST),
            Request::Turn(pair) => {
                let mut stones = self.stones()?.clone();
                self.put(&mut stones, pair, Owner::Opponent)?;
                return self.think(stones, BEST);
            }
            Request::Board(listed) => return self.think(self.set_up(&listed)?, BEST),
            Request::BestMoves(lines) => {
                return self.think(self.stones()?.clone(), Goal::Best { lines });
            }
            Request::Balance { stones, score } => {
                return self.think(self.stones()?.clone(), Goal::Balance { stones, score });
            }
            Request::TakeBack(pair) => {
                let (point, mut stones) = (self.point(pair)?, self.stones()?.clone());
                stones.lift(point).map_err(|cause| format!("{pair}: {cause}"))?;
                self.stones = Some(stones);
                return Ok(Some(Reply::Ok));
            }
            Request::Play(pair) => {
                let mut stones = self.stones()?.clone();
                self.put(&mut stones, pair, Owner::Engine)?;
                self.stones = Some(stones);
                return Ok(Some(Reply::Moves(vec![pair])));
            }
            Request::About => {
                let version = env!("CARGO_PKG_VERSION");
                let author = ("author", "The narabe contributors");
                return Ok(Some(Reply::About(vec![
                    ("name", "narabe"),
                    ("version", version),
                    author,
                ])));
            }
            Request::ShowForbidden => return self.forbidden(),
            Request::Info(info) => {
                self.settings.set(info);
                if matches!(info, Info::Rule(_)) {
                    self.prepare();
                }
            }
            Request::ShowInfo => {
                self.dialect = Dialect::Yixin;
                display::show_limits();
            }
            Request::SetBoard(listed) => {
                let stones = self.set_up(&listed)?;
                self.stones.insert(stones).open_sides();
            }
            Request::Block(pairs) => {
                let points = self.points(&pairs)?;
                self.blocked.retain(|point| !points.contains(point));
                self.blocked.extend(points);
            }
            Request::Unblock(pairs) => {
                let points = self.points(&pairs)?;
                self.blocked.retain(|point| !points.contains(point));
            }
            Request::UnblockAll => self.blocked.clear(),
            Request::ClearHash => self.engine.clear(),
            Request::ShowHashUsage => {
                display::message(format!(
                    "the hash table is {:.1}% full",
                    100.0 * self.engine.hash_usage()
                ));
            }
            // A stop that finds the engine idle, and whatever later versions of the protocol add.
            _ => {}
        }
        Ok(None)
    }

    fn start(&mut self, stones: Stones) -> Answer {
        self.stones = Some(stones);
        self.settings.start_game();
        // A game must not depend on those before it; but Yixin-Board starts before every move.
        if self.dialect == Dialect::Gomocup {
            self.engine.clear();
        }
        self.prepare();
        Ok(Some(Reply::Ok))
    }

    /// Builds the rule set's tables before the move's clock runs. Errors wait for the move.
    fn prepare(&mut self) {
        if let (Ok(rules), Some(stones)) = (self.rules(), &self.stones) {
            self.engine.prepare(&rules.with_size(stones.size));
        }
    }

    /// Moves in this position, which becomes the board unless the settings forbid a search.
    fn think(&mut self, mut stones: Stones, goal: Goal) -> Answer {
        self.complaint.take().into_iter().for_each(|complaint| say(complaint.into()));
        let mut game = stones.game(self.rules()?)?;
        self.settings.apply(&mut self.engine)?;
        self.stones = Some(stones.clone());

        let (count, lines) = match goal {
            Goal::Best { lines } => (1, lines),
            Goal::Balance { stones, .. } => (stones, BALANCE_LINES),
        };
        let mut pairs = vec![];
        for (parts, owner) in [(count, Owner::Engine), (1, Owner::Opponent)].into_iter().take(count)
        {
            let at_most = self.inbox.is_ending().then_some(LAST_MOVE_TIME);
            let limits = self.settings.limits(parts as u32, at_most);
            let analysis =
                self.search(&game, Limits { lines, moves: self.unblocked(&game), ..limits })?;
            if self.inbox.has_ended() {
                return Ok(None);
            }
            let point = choose(&game, &analysis, goal, owner);
            pairs.push(self.dialect.pair(point, stones.size));
            stones.put(point, owner)?;
            if game.play(point).is_err() || game.legal_points().next().is_none() {
                break;
            }
        }
        self.stones = Some(stones);
        self.settings.spend(self.asked_at.elapsed());
        Ok(Some(Reply::Moves(pairs)))
    }

    fn search(&mut self, game: &Game, limits: Limits) -> Result<Analysis, String> {
        let (asked_at, size) = (self.asked_at, game.rules().size());
        let (shows_detail, is_yixin) = (self.settings.shows_detail, self.dialect == Dialect::Yixin);
        let mut report = |analysis: &Analysis| {
            if shows_detail && is_yixin {
                display::show_live(analysis, size);
            }
            if shows_detail && limits.lines < BALANCE_LINES {
                display::show_lines(analysis);
            }
        };
        let (elapsed, stop) = (&|| asked_at.elapsed(), self.inbox.start(Work::Thinking));
        let control = Control { elapsed, stop, report: &mut report };
        let analysis =
            self.engine.search(game, &limits, control).map_err(|cause| cause.to_string())?;
        if !self.inbox.has_ended() {
            display::show_lines(&analysis);
        }
        Ok(analysis)
    }

    /// Searches the opponent's position until the next request comes.
    fn ponder(&mut self) {
        let game = || self.stones.as_ref()?.game_for_opponent(self.rules().ok()?).ok();
        if let Some(game) = self.settings.ponders.then(game).flatten() {
            let (elapsed, stop) = (&|| Duration::ZERO, self.inbox.start(Work::Pondering));
            // If the game is over, there is nothing to ponder.
            let _ = self.engine.search(
                &game,
                &Limits::default(),
                Control { elapsed, stop, report: &mut |_| {} },
            );
        }
    }

    /// The points to choose from; none, which means all, if none or all are blocked.
    fn unblocked(&self, game: &Game) -> Vec<Point> {
        if self.blocked.is_empty() {
            return vec![];
        }
        game.legal_points().filter(|point| !self.blocked.contains(point)).collect()
    }

    fn forbidden(&self) -> Answer {
        let game = || self.stones.as_ref()?.game_for_black(self.rules().ok()?).ok();
        let fouls = game().map_or(vec![], |game| {
            let fouls = game.board().empty_points().filter(|&point| game.ban(point).is_some());
            fouls.map(|point| self.dialect.pair(point, game.rules().size())).collect()
        });
        Ok(Some(Reply::Forbidden(fouls)))
    }

    fn set_up(&self, listed: &[(Pair, Owner)]) -> Result<Stones, String> {
        let mut stones = Stones::new(self.stones()?.size);
        listed.iter().try_for_each(|&(pair, owner)| self.put(&mut stones, pair, owner))?;
        Ok(stones)
    }

    fn put(&self, stones: &mut Stones, pair: Pair, owner: Owner) -> Result<(), String> {
        stones.put(self.point(pair)?, owner).map_err(|cause| format!("{pair}: {cause}"))
    }

    fn points(&self, pairs: &[Pair]) -> Result<Vec<Point>, String> {
        pairs.iter().map(|&pair| self.point(pair)).collect()
    }

    fn point(&self, pair: Pair) -> Result<Point, String> {
        self.dialect.point(pair, self.stones()?.size).map_err(|cause| cause.to_string())
    }

    fn stones(&self) -> Result<&Stones, String> {
        self.stones.as_ref().ok_or_else(|| "there is no board yet: send START first".into())
    }

    fn rules(&self) -> Result<RuleSet, String> {
        rule_set(self.settings.rule, self.dialect).map_err(|cause| cause.to_string())
    }
}

fn choose(game: &Game, analysis: &Analysis, goal: Goal, owner: Owner) -> Point {
    let line = match goal {
        Goal::Best { .. } => None,
        Goal::Balance { score, .. } => {
            let aim = if owner == Owner::Engine { score } else { score.saturating_neg() };
            analysis.lines.iter().min_by_key(|line| display::value(line.score).abs_diff(aim))
        }
    };
    // The protocol has no pass: then any legal point must do, or failing that a foul.
    let any_point = || game.legal_points().chain(game.board().empty_points()).next();
    let point = line.unwrap_or(analysis.best()).first().point().or_else(any_point);
    point.expect("a game that goes on has an empty point")
}
