//! Requests about games that `BOARD` cannot hold: Swap2, Connect6, and any game by its name.

use narabe_engine::{Control, Decision};
use narabe_protocol::connect6::{self, Turn};
use narabe_protocol::{Info, Pair, Reply};
use narabe_rules::{Action, Color, Game, Opening, Point, RuleSet, Standing, write_actions};

use super::{Answer, Brain};
use crate::inbox::Activity;
use crate::{display, send};

impl Brain {
    /// `GAME`.
    pub(super) fn start_named(&mut self, rules: RuleSet, opening: Opening) -> Answer {
        Game::with_opening(rules, opening).map_err(|cause| cause.to_string())?;
        self.named_game = Some((rules, opening));
        self.new_game(&rules);
        Ok(Some(Reply::Ok))
    }

    /// `POSITION`.
    pub(super) fn act(&mut self, position: &str) -> Answer {
        let (rules, opening) = self.named_game.ok_or("there is no game yet: send GAME first")?;
        let game = Game::parse_with_opening(rules, opening, position);
        let actions = self.decide(&game.map_err(|cause| cause.to_string())?)?;
        Ok(actions.map(|actions| Reply::Actions(write_actions(actions))))
    }

    /// `SWAP2BOARD`. The manager sends `BOARD` afterwards, so nothing is kept.
    pub(super) fn swap2(&mut self, listed: &[Pair]) -> Answer {
        let size = self.stones()?.size;
        let Some(actions) = self.decide_swap2(&self.points(listed)?)? else { return Ok(None) };
        let pairs = stones(&actions).map(|point| self.dialect.pair(point, size));
        Ok(Some(match actions[0] {
            Action::Choose(Color::Black) => Reply::Swap,
            _ => Reply::Moves(pairs.collect()),
        }))
    }

    /// `yxswap2step1` to `3`, which answer in messages.
    pub(super) fn yixin_swap2(&mut self, step: usize) -> Answer {
        let size = self.stones()?.size;
        let placed: Vec<Point> = if step == 1 { vec![] } else { self.stones()?.points().collect() };
        let Some(actions) = self.decide_swap2(&placed)? else { return Ok(None) };
        if let Action::Choose(color) = actions[0] {
            let word = if color == Color::Black { "YES" } else { "NO" };
            return Ok(Some(Reply::Message(format!("SWAP2 SWAP{} {word}", placed.len() / 2))));
        }
        for (number, point) in (placed.len() + 1..).zip(stones(&actions)) {
            let Pair(first, second) = self.dialect.pair(point, size);
            display::message(format!("SWAP2 MOVE{number} {first} {second}"));
        }
        Ok(None)
    }

    fn decide_swap2(&mut self, placed: &[Point]) -> Result<Option<Vec<Action>>, String> {
        if ![0, 3, 5].contains(&placed.len()) {
            return Err(format!("Swap2 has 0, 3 or 5 stones to decide on, not {}", placed.len()));
        }
        let game = Game::with_opening(self.rules()?, Opening::SWAP2);
        let mut game = game.map_err(|cause| cause.to_string())?;
        for (index, &point) in placed.iter().enumerate() {
            let added = if index == 3 { game.play(Action::Add) } else { Ok(()) };
            added
                .and_then(|()| game.play(point))
                .map_err(|cause| format!("stone {}: {cause}", index + 1))?;
        }
        self.decide(&game)
    }

    pub(super) fn answer_connect6(&mut self, request: connect6::Request) -> Answer {
        use connect6::Request::{Depth, Move, Name, New, Next, Put};
        let to_move = self.connect6_stones.last().map_or(Color::Black, |&(_, color)| !color);
        match request {
            Name => return Ok(Some(Reply::Connect6(connect6::Reply::Name("narabe".into())))),
            New { moves_first } => {
                self.connect6_stones.clear();
                self.new_game(&RuleSet::CONNECT6);
                if moves_first {
                    return self.move_connect6(Color::Black);
                }
            }
            Put(color, turn) => self.put_connect6(color, turn)?,
            Next => return self.move_connect6(to_move),
            Move(turn) => {
                self.put_connect6(to_move, turn)?;
                return self.move_connect6(!to_move);
            }
            Depth(turns) => self.settings.set(Info::MaxDepth(Some(2 * u64::from(turns)))),
            _ => {}
        }
        Ok(None)
    }

    fn put_connect6(&mut self, color: Color, turn: Turn) -> Result<(), String> {
        if self.connect6_stones.iter().any(|&(at, _)| turn.points().any(|point| point == at)) {
            return Err(format!("{turn}: the point is taken"));
        }
        self.connect6_stones.extend(turn.points().map(|point| (point, color)));
        Ok(())
    }

    fn move_connect6(&mut self, color: Color) -> Answer {
        let game = Game::set_up(
            RuleSet::CONNECT6,
            self.connect6_stones.clone(),
            color,
            Standing::default(),
        );
        let Some(actions) = self.decide(&game.map_err(|cause| cause.to_string())?)? else {
            return Ok(None);
        };
        let mut points = stones(&actions);
        let turn = Turn(points.next().expect("Connect6 has no passes"), points.next());
        self.put_connect6(color, turn)?;
        Ok(Some(Reply::Connect6(connect6::Reply::Move(turn))))
    }

    fn new_game(&mut self, rules: &RuleSet) {
        self.settings.start_game();
        self.engine.clear();
        self.engine.prepare(rules);
    }

    /// The engine's actions; none if `END` came meanwhile.
    fn decide(&mut self, game: &Game) -> Result<Option<Vec<Action>>, String> {
        self.bad_info.take().into_iter().for_each(|bad| send(bad.into()));
        self.settings.apply(&mut self.engine)?;
        let (limits, asked_at) = (self.limits(1), self.asked_at);
        let (elapsed, stop) = (&|| asked_at.elapsed(), self.inbox.start(Activity::Thinking));
        let control = Control { elapsed, stop, report: &mut |_| {} };
        self.seed = self.seed.wrapping_add(1);
        let decision = self.engine.decide(game, &limits, control, self.seed);
        let Decision { actions, score, depth, nodes, .. } =
            decision.map_err(|cause| cause.to_string())?;
        if self.inbox.has_ended() {
            return Ok(None);
        }
        display::show(depth, score, nodes, asked_at.elapsed(), &write_actions(actions.clone()));
        self.settings.spend(asked_at.elapsed());
        Ok(Some(actions))
    }
}

fn stones(actions: &[Action]) -> impl Iterator<Item = Point> {
    actions.iter().filter_map(|action| action.as_move()?.point())
}
