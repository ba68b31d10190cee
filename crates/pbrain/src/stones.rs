//! The board as the protocol sees it: stones have owners, and colours follow from their numbers.

use narabe_protocol::Owner;
use narabe_rules::{Color, Game, Point, RuleSet, Size, Standing, Status};

#[derive(Clone)]
pub(crate) struct Stones {
    pub(crate) size: Size,
    /// In the order in which they came.
    stones: Vec<(Point, Owner)>,
    /// After `yxboard`, the engine takes whichever side the next request gives it.
    may_change_sides: bool,
}

impl Stones {
    pub(crate) fn new(size: Size) -> Stones {
        Stones { size, stones: vec![], may_change_sides: false }
    }

    /// Makes the first stone's owner Black, and the engine the side to move, for now.
    pub(crate) fn take_side_to_move(&mut self) {
        let black =
            if self.stones.len().is_multiple_of(2) { Owner::Engine } else { Owner::Opponent };
        if self.stones.first().is_some_and(|&(_, owner)| owner != black) {
            self.swap_sides();
        }
        self.may_change_sides = true;
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        self.stones.iter().map(|&(point, _)| point)
    }

    pub(crate) fn put(&mut self, point: Point, owner: Owner) -> Result<(), &'static str> {
        if self.stones.iter().any(|&(at, _)| at == point) {
            return Err("the point is taken");
        }
        if std::mem::take(&mut self.may_change_sides) && owner == Owner::Opponent {
            self.swap_sides();
        }
        self.stones.push((point, owner));
        Ok(())
    }

    pub(crate) fn lift(&mut self, point: Point) -> Result<(), &'static str> {
        let at = self.stones.iter().position(|&(at, _)| at == point).ok_or("no stone is there")?;
        self.stones.remove(at);
        Ok(())
    }

    /// The game with the engine to move. It is Black unless it has fewer stones.
    pub(crate) fn game(&self, rules: RuleSet) -> Result<Game, String> {
        let own = self.stones.iter().filter(|(_, owner)| *owner == Owner::Engine).count();
        let color = if 2 * own < self.stones.len() { Color::White } else { Color::Black };
        self.set_up(rules, color, color)
    }

    /// The same game, with the opponent's last stone as its last move.
    pub(crate) fn game_with_last_move(&self, rules: RuleSet) -> Result<Game, String> {
        let game = self.game(rules)?;
        let last = self.stones.iter().rev().find(|(_, owner)| *owner == Owner::Opponent);
        Ok(last.and_then(|&(point, _)| with_last_move(&game, point)).unwrap_or(game))
    }

    /// The game just after the engine's move.
    pub(crate) fn game_for_opponent(&self, rules: RuleSet) -> Result<Game, String> {
        let mut swapped = self.clone();
        swapped.swap_sides();
        swapped.game(rules)
    }

    /// The same stones with Black to move, when the first stone was Black's.
    pub(crate) fn game_for_black(&self, rules: RuleSet) -> Result<Game, String> {
        let began = self.stones.first().is_none_or(|&(_, owner)| owner == Owner::Engine);
        self.set_up(rules, if began { Color::Black } else { Color::White }, Color::Black)
    }

    fn set_up(&self, rules: RuleSet, engine: Color, to_move: Color) -> Result<Game, String> {
        let color = |owner| if owner == Owner::Engine { engine } else { !engine };
        let stones = self.stones.iter().map(|&(point, owner)| (point, color(owner)));
        Game::set_up(rules, stones, to_move, Standing::default()).map_err(|cause| cause.to_string())
    }

    fn swap_sides(&mut self) {
        for (_, owner) in &mut self.stones {
            *owner = if *owner == Owner::Engine { Owner::Opponent } else { Owner::Engine };
        }
    }
}

/// A set-up again, but with one stone played as a move: the weak levels never overlook that one.
/// None if the move would be refused, or be a foul.
pub(crate) fn with_last_move(set_up: &Game, last: Point) -> Option<Game> {
    let earlier = set_up.board().stones().filter(|&(point, _)| point != last);
    let standing = Standing { stones_left: Some(1), ..Standing::default() };
    let mut game = Game::set_up(*set_up.rules(), earlier, !set_up.to_move(), standing).ok()?;
    game.play(last).ok()?;
    (game.status() == Status::Ongoing && game.board() == set_up.board()).then_some(game)
}
