//! Positions as planes of bytes, and moves as numbers.

use narabe_rules::{Color, Game, Handicap, Move, Point, RuleSet};

/// What the stones do not show. Each has a plane that is filled with its value.
#[derive(Clone, Copy)]
enum GlobalFeature {
    IsBlack,
    OwnPairs,
    OtherPairs,
    StonesLeft,
    HandicapUnused,
    AfterPass,
}

impl GlobalFeature {
    fn name(self) -> &'static str {
        match self {
            Self::IsBlack => "is_black",
            Self::OwnPairs => "own_pairs",
            Self::OtherPairs => "other_pairs",
            Self::StonesLeft => "stones_left",
            Self::HandicapUnused => "handicap_unused",
            Self::AfterPass => "after_pass",
        }
    }

    fn value(self, game: &Game, viewer: Color) -> u8 {
        match self {
            Self::IsBlack => (viewer == Color::Black).into(),
            Self::OwnPairs => game.pairs(viewer) as u8,
            Self::OtherPairs => game.pairs(!viewer) as u8,
            Self::StonesLeft => game.stones_left().try_into().unwrap_or(i8::MAX) as u8,
            Self::HandicapUnused => (game.handicap() == Handicap::Unused).into(),
            Self::AfterPass => (game.moves().last() == Some(&Move::Pass)).into(),
        }
    }
}

/// The observation space and the action space of a rule set.
#[derive(Clone)]
pub struct Encoding {
    rules: RuleSet,
    features: Vec<GlobalFeature>,
    moves: Vec<Move>,
}

impl Encoding {
    /// It has only the planes that these rules need.
    pub fn new(rules: RuleSet) -> Encoding {
        let has_pass = rules.has_bans() || rules.has_handicap();
        let features = [
            (GlobalFeature::IsBlack, true),
            (GlobalFeature::OwnPairs, rules.has_captures()),
            (GlobalFeature::OtherPairs, rules.has_captures()),
            (GlobalFeature::StonesLeft, !rules.has_single_stones() || rules.has_handicap()),
            (GlobalFeature::HandicapUnused, rules.has_handicap()),
            (GlobalFeature::AfterPass, has_pass),
        ];
        let features = features.into_iter().filter_map(|(feature, has)| has.then_some(feature));
        let places = rules.size().points().map(Move::Place);
        Encoding {
            rules,
            features: features.collect(),
            moves: places.chain(has_pass.then_some(Move::Pass)).collect(),
        }
    }

    /// The rule set, with its size.
    pub fn rules(&self) -> &RuleSet {
        &self.rules
    }

    /// The name of each plane of an observation.
    pub fn planes(&self) -> Vec<&'static str> {
        let features = self.features.iter().map(|feature| feature.name());
        ["own", "other"].into_iter().chain(features).collect()
    }

    /// Each action's move: the points row by row, and a pass if the rules can call for one.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The length of an observation.
    pub fn observation_bytes(&self) -> usize {
        (2 + self.features.len()) * self.rules.size().area()
    }

    /// The planes of a game of these rules, from one colour's side.
    pub fn observe(&self, game: &Game, viewer: Color) -> Vec<u8> {
        let mut stones = self.empty_planes();
        for (point, color) in game.board().stones() {
            stones[color.index()][self.action(point)] = 1;
        }
        let mut planes = vec![0; self.observation_bytes()];
        self.write(game, &stones, viewer, &mut planes);
        planes
    }

    /// 1 for each action that is legal and no foul, by the referee.
    pub fn mask(&self, game: &Game) -> Vec<u8> {
        let mut mask = vec![0; self.moves.len()];
        game.legal_points().for_each(|point| mask[self.action(point)] = 1);
        if let Some(pass) = mask.get_mut(self.rules.size().area()) {
            *pass = game.check(Move::Pass).is_ok().into();
        }
        mask
    }

    /// The number of a move's action, if it has one.
    pub fn action_of(&self, played: Move) -> Option<usize> {
        let action = played.point().map_or(self.rules.size().area(), |point| self.action(point));
        (self.moves.get(action) == Some(&played)).then_some(action)
    }

    pub(crate) fn action(&self, point: Point) -> usize {
        point.row() * self.rules.size().width() + point.column()
    }

    pub(crate) fn empty_planes(&self) -> [Vec<u8>; 2] {
        Color::ALL.map(|_| vec![0; self.rules.size().area()])
    }

    /// `stones` has a plane for each colour.
    pub(crate) fn write(
        &self,
        game: &Game,
        stones: &[Vec<u8>; 2],
        viewer: Color,
        planes: &mut [u8],
    ) {
        let mut planes = planes.chunks_exact_mut(self.rules.size().area());
        for (color, plane) in [viewer, !viewer].into_iter().zip(&mut planes) {
            plane.copy_from_slice(&stones[color.index()]);
        }
        for (feature, plane) in self.features.iter().zip(planes) {
            plane.fill(feature.value(game, viewer));
        }
    }
}
