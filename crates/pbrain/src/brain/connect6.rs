//! The Connect6 protocol.

use narabe_engine::Level;
use narabe_protocol::connect6::{self, Turn};
use narabe_protocol::{Info, Reply};
use narabe_rules::{Color, Game, RuleSet, Standing};

use super::decision::stones;
use super::{Answer, Brain};
use crate::stones::with_last_move;

impl Brain {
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
        let game = game.map_err(|cause| cause.to_string())?;
        let last = self.connect6_stones.last().filter(|_| self.level != Level::FULL);
        let game = last.and_then(|&(point, _)| with_last_move(&game, point)).unwrap_or(game);
        let Some(actions) = self.decide(&game)? else { return Ok(None) };
        let mut points = stones(&actions);
        let turn = Turn(points.next().expect("Connect6 has no passes"), points.next());
        self.put_connect6(color, turn)?;
        Ok(Some(Reply::Connect6(connect6::Reply::Move(turn))))
    }
}
