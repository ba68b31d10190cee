//! Short questions about a position: a hint, its threats, and the moves that balance it.

use std::time::Duration;

use narabe_engine::{Level, Step};
use narabe_study::{Laboratory, Shape, Threats, defences};
use narabe_view::board::{self, Side, Stone};
use narabe_view::position::{Position, words};
use narabe_view::{Answer, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::analysis::LineView;
use crate::api::Search;
use crate::searcher::Searching;
use crate::{Budget, Player, Request};

const HINT_TIME: Duration = Duration::from_millis(700);
const THREAT_NODES: u64 = 100_000;
/// For each move in each round; a round looks only at those that have held so far.
const DEFENCE_NODES: [u64; 3] = [3_000, 40_000, 400_000];
const MOST_BALANCING: usize = 6;
const BALANCING_NODES: u64 = 100_000;

#[derive(Deserialize, TS)]
pub(crate) struct Hint {
    position: Position,
}

impl Search for Hint {
    type Reply = Vec<String>;
    type Update = ();

    async fn run(self, context: &Searching<'_>) -> Answer<Vec<String>> {
        let request = Request {
            game: &self.position.game()?,
            level: Level::FULL,
            budget: Budget::time(HINT_TIME),
            clock: None,
            seed: context.platform().seed(),
        };
        let mut analyst = context.analyst()?;
        let choice = context.control(|_| {}, |control| analyst.act(request, control));
        Ok(words(choice.map_err(Problem::bad_input)?.actions))
    }
}

#[derive(Deserialize, TS)]
pub(crate) struct FindThreats {
    position: Position,
}

#[derive(Serialize, TS)]
pub(crate) struct ThreatsView {
    /// Where a side would make a three, a four or a five.
    shapes: Vec<(String, Side, u8)>,
    /// The opponent's win if the mover did nothing.
    line: Vec<Stone>,
    /// If there is such a line, the moves after which no forced loss is found.
    defences: Option<Vec<String>>,
}

impl Search for FindThreats {
    type Reply = ThreatsView;
    type Update = ThreatsView;

    async fn run(self, context: &Searching<'_>) -> Answer<ThreatsView> {
        let game = self.position.game()?;
        let mut analyst = context.analyst()?;
        let engine = analyst.single_engine();
        let threats = Threats::of(&game, engine, THREAT_NODES, context.caller.stop);
        let length = |shape| match shape {
            Shape::Three => 3,
            Shape::Four => 4,
            Shape::Five => 5,
        };
        let shapes = threats
            .shapes
            .iter()
            .map(|&(point, color, shape)| (point.to_string(), color.into(), length(shape)));
        let line = Threats::after_doing_nothing(&game)
            .map_or(vec![], |passed| board::line(&passed, &threats.line));
        let mut view = ThreatsView { shapes: shapes.collect(), line, defences: None };
        let mut holding: Vec<_> = game.legal_points().collect();
        for nodes in DEFENCE_NODES.into_iter().filter(|_| !threats.line.is_empty()) {
            context.caller.send(&view);
            holding = defences(&game, &holding, engine, nodes, context.caller.stop);
            context.caller.check_wanted()?;
            view.defences = Some(words(&holding));
        }
        Ok(view)
    }
}

#[derive(Deserialize, TS)]
pub(crate) struct Balance {
    position: Position,
}

impl Search for Balance {
    type Reply = ();
    type Update = Vec<LineView>;

    async fn run(self, context: &Searching<'_>) -> Answer<()> {
        let game = self.position.game()?;
        let mut analyst = context.analyst()?;
        let engine = analyst.single_engine();
        let mut free = game.clone();
        free.end_opening();
        let view = |line: Step| LineView::new(&free, &(&line).into());
        let mut laboratory =
            Laboratory { engine, nodes: BALANCING_NODES, stop: context.caller.stop };
        laboratory.even_openings(&game, false, MOST_BALANCING, |found| {
            let best = found.iter().map(|even| Step::from(&even.line));
            context.caller.send(&best.map(view).collect::<Vec<_>>());
        });
        Ok(())
    }
}
