//! One game of a batch, with its planes and its mask kept up to date.

use narabe_rules::{Game, Move, Status};
use narabe_tactics::{Position, Setup};

use crate::Encoding;
use crate::fouls::FoulDetector;

pub(crate) struct Episode {
    pub(crate) game: Game,
    /// A plane for each colour.
    pub(crate) stones: [Vec<u8>; 2],
    pub(crate) mask: Vec<u8>,
    legality: Legality,
}

/// What finds the legal points, many times as fast as the referee.
enum Legality {
    EmptyPoints,
    Gravity,
    Fouls(Box<FoulDetector>),
    FastBoard(Box<dyn Position>),
}

impl Episode {
    /// With a `setup`, the legal points come from its fast board.
    pub(crate) fn new(encoding: &Encoding, setup: Option<&Setup>) -> Episode {
        let rules = encoding.rules();
        let game = Game::new(*rules);
        let legality = match setup {
            Some(setup) => Legality::FastBoard(setup.position(&game)),
            None if rules.has_bans() => Legality::Fouls(FoulDetector::new(rules).into()),
            None if rules.has_gravity() => Legality::Gravity,
            None => Legality::EmptyPoints,
        };
        let mask = vec![1; encoding.moves().len()];
        let mut episode = Episode { game, stones: encoding.empty_planes(), mask, legality };
        episode.restrict_mask(encoding);
        episode
    }

    /// Plays an action that the mask allows. The answer is the mover's reward if the game is over.
    pub(crate) fn play(&mut self, encoding: &Encoding, action: usize) -> Option<f32> {
        let played = encoding.moves()[action];
        let mover = self.game.to_move();
        self.game.play(played).expect("the mask allows it");
        match self.game.status() {
            Status::Won(winner) => return Some(if winner == mover { 1.0 } else { -1.0 }),
            Status::Draw => return Some(0.0),
            Status::Ongoing => {}
        }
        if played != Move::Pass {
            self.stones[mover.index()][action] = 1;
            self.mask[action] = 0;
        }
        if encoding.rules().has_captures() {
            for freed in self.game.last_captures().map(|point| encoding.action(point)) {
                self.stones[(!mover).index()][freed] = 0;
                self.mask[freed] = 1;
            }
        }
        match (&mut self.legality, played) {
            (Legality::Fouls(detector), Move::Place(point)) => detector.put(point, mover),
            (Legality::FastBoard(board), _) => board.play(played),
            _ => {}
        }
        self.restrict_mask(encoding);
        None
    }

    fn restrict_mask(&mut self, encoding: &Encoding) {
        let size = encoding.rules().size();
        let [black, white] = &self.stones;
        let (points, pass) = self.mask.split_at_mut(size.area());
        match &mut self.legality {
            Legality::EmptyPoints => {}
            Legality::Gravity => {
                let is_taken = |at: usize| black[at] | white[at] != 0;
                for (at, allowed) in points.iter_mut().enumerate() {
                    let is_supported = at.checked_sub(size.width()).is_none_or(is_taken);
                    *allowed = (is_supported && !is_taken(at)).into();
                }
            }
            Legality::Fouls(detector) => {
                for ((allowed, black), white) in points.iter_mut().zip(black).zip(white) {
                    *allowed = 1 ^ black ^ white;
                }
                detector.banned(&self.game, |point| points[encoding.action(point)] = 0);
            }
            Legality::FastBoard(board) => {
                for (allowed, played) in points.iter_mut().zip(encoding.moves()) {
                    *allowed = played.point().is_some_and(|point| board.is_legal(point)).into();
                }
            }
        }
        if let [pass] = pass {
            let may_choose = encoding.rules().allows_pass(self.game.board().stone_count());
            *pass = (may_choose || !points.contains(&1)).into();
        }
    }
}
