//! Answers each request.

mod connect6;
mod database;
mod decision;
mod search;
mod soosyrv;
mod swap2;

use std::sync::Arc;
use std::time::Instant;

use narabe_book::MoveSource;
use narabe_engine::{Engine, Level, Program};
use narabe_protocol::{BadRequest, Dialect, Info, Owner, Pair, Reply, Request, rule_set};
use narabe_rules::{Color, Opening, Point, RuleSet};

use crate::inbox::Inbox;
use crate::options::Options;
use crate::settings::Settings;
use crate::stones::Stones;
use crate::{display, send};
use search::Goal;

/// Yixin-Board takes a point off the board for the end of the game.
const NO_MOVE: Pair = Pair(-1, -1);

pub(crate) struct Brain {
    program: Program,
    engine: Engine,
    book: Option<Box<dyn MoveSource>>,
    inbox: Arc<Inbox>,
    level: Level,
    settings: Settings,
    stones: Option<Stones>,
    blocked: Vec<Point>,
    /// What `GAME` has named.
    named_game: Option<(RuleSet, Opening)>,
    /// The stones of the Connect6 protocol.
    connect6_stones: Vec<(Point, Color)>,
    seed: u64,
    /// The last complaint about an `INFO`, which may not be answered.
    bad_info: Option<BadRequest>,
    has_warned_of_storage: bool,
    /// When the current request began to use the clock.
    asked_at: Instant,
}

/// The reply, if one is due; or why the request cannot be obeyed.
type Answer = Result<Option<Reply>, String>;

impl Brain {
    pub(crate) fn new(
        program: Program,
        Options { mut engine, level, book, seed }: Options,
        inbox: Arc<Inbox>,
    ) -> Brain {
        // No memory is taken until the manager has sent its limits.
        engine.set_hash_bytes(0);
        Brain {
            program,
            engine,
            book,
            inbox,
            level,
            settings: Settings::default(),
            stones: None,
            blocked: vec![],
            named_game: None,
            connect6_stones: vec![],
            seed,
            bad_info: None,
            has_warned_of_storage: false,
            asked_at: Instant::now(),
        }
    }

    pub(crate) fn run(mut self) {
        while let Some(received) = self.inbox.next() {
            self.asked_at = self.asked_at.max(received.arrived);
            match received.request {
                Ok(Request::End) => return,
                Ok(request) => self.obey(request),
                Err(setting @ BadRequest::Setting(_)) => self.bad_info = Some(setting),
                Err(bad) => send(bad.into()),
            }
        }
    }

    fn obey(&mut self, request: Request) {
        self.settings.manager.observe(&request);
        let awaits_move = request.awaits_move();
        let starts_search = request.starts_search();
        let may_ponder = awaits_move || matches!(request, Request::Play(_));
        let answer = self.answer(request);
        let may_ponder = may_ponder && answer.is_ok();
        match answer {
            // The original board reads only the first move of a line.
            Ok(Some(Reply::Moves(pairs)))
                if self.settings.manager.is_original_board() && awaits_move =>
            {
                pairs.into_iter().for_each(|pair| send(Reply::Moves(vec![pair])));
            }
            Ok(reply) => reply.into_iter().for_each(send),
            Err(cause) => {
                send(Reply::Error(cause));
                // Left waiting, Yixin-Board would take our next move for this one, and drop it.
                if awaits_move && self.dialect() == Dialect::Yixin {
                    send(Reply::Moves(vec![NO_MOVE]));
                }
            }
        }
        if starts_search {
            // A request that was sent ahead of this answer has its whole time still.
            self.asked_at = Instant::now();
        }
        if may_ponder {
            self.ponder();
        }
    }

    fn answer(&mut self, request: Request) -> Answer {
        match request {
            Request::Start(size) | Request::YixinStart(size) => {
                return self.start(Stones::new(size));
            }
            Request::Restart => return self.start(Stones::new(self.stones()?.size)),
            Request::Begin => return self.think(self.stones()?.clone(), Goal::Play),
            Request::Turn(pair) => {
                let mut stones = self.stones()?.clone();
                self.put(&mut stones, pair, Owner::Opponent)?;
                return self.think(stones, Goal::Play);
            }
            Request::Board(listed) => return self.think(self.set_up(&listed)?, Goal::Play),
            Request::Swap2(listed) => {
                return self.swap2(&listed.iter().map(|&(pair, _)| pair).collect::<Vec<_>>());
            }
            Request::Swap2Step(step) => return self.yixin_swap2(step),
            Request::Soosyrv(step, listed) => return self.soosyrv(step, &listed),
            Request::Game(rules, opening) => return self.start_named(rules, opening),
            Request::Position(text) => return self.act(&text),
            Request::Connect6(request) => return self.answer_connect6(request),
            Request::BestMoves(lines) => {
                return self.think(self.stones()?.clone(), Goal::MultiPv { lines });
            }
            Request::Defences => {
                let stones = self.stones()?.clone();
                let lines = stones.size.area();
                return self.think(stones, Goal::MultiPv { lines });
            }
            Request::Balance { stones, score } => {
                return self.think(self.stones()?.clone(), Goal::Balance { stones, score });
            }
            Request::TakeBack(pair) => {
                let point = self.point(pair)?;
                let mut stones = self.stones()?.clone();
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
            Request::ShowInfo => display::show_limits(),
            Request::Storage => self.warn_of_storage(),
            Request::Database(command, moves) => return self.answer_database(command, &moves),
            Request::SetBoard(listed) => {
                let stones = self.set_up(&listed)?;
                self.stones.insert(stones).take_side_to_move();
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
        if self.dialect() == Dialect::Gomocup {
            self.engine.clear();
        }
        self.prepare();
        Ok(Some(Reply::Ok))
    }

    /// Builds the rule set's tables before the move's clock runs. Errors wait for the move.
    fn prepare(&mut self) {
        if let Ok(rules) = self.rules() {
            self.engine.prepare(&rules);
        }
    }

    /// Readies the engine for a search, and reports the last `INFO` that was ignored.
    fn apply_settings(&mut self, rules: &RuleSet, level: Level) -> Result<(), String> {
        self.bad_info.take().into_iter().for_each(|bad| send(bad.into()));
        self.engine.check(rules).map_err(|cause| format!("--weights: {cause}"))?;
        self.settings.apply(&mut self.engine, self.program, level)
    }

    fn dialect(&self) -> Dialect {
        self.settings.manager.dialect
    }

    fn forbidden(&self) -> Answer {
        let game = || self.stones.as_ref()?.game_for_black(self.rules().ok()?).ok();
        let fouls = game().map_or(vec![], |game| {
            let fouls = game.board().empty_points().filter(|&point| game.ban(point).is_some());
            fouls.map(|point| self.dialect().pair(point, game.rules().size())).collect()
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
        self.dialect().point(pair, self.stones()?.size).map_err(|cause| cause.to_string())
    }

    fn stones(&self) -> Result<&Stones, String> {
        self.stones.as_ref().ok_or_else(|| "there is no board yet: send START first".into())
    }

    fn rules(&self) -> Result<RuleSet, String> {
        let rules = rule_set(self.settings.rule, self.settings.manager.rule_dialect());
        let rules = rules.map_err(|cause| cause.to_string())?;
        rules.with_size(self.stones()?.size).map_err(|cause| cause.to_string())
    }
}
