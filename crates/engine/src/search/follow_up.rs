//! Follow-ups: moves that build on the mover's own last stones. Any other move could have been played
//! before those stones, where the search tries it too, so it may come later here. The policy cannot
//! know that, since it sees no order of moves.

use narabe_rules::Point;
use narabe_tactics::Position;

use super::Search;

/// By the difference of two indices, plus [`Point::INDICES`]: 2 if the points can be in one five,
/// and 1 more if they are within two steps.
static RELATIONS: [u8; 2 * Point::INDICES] = {
    let mut relations = [0; _];
    let mut at = 0;
    while at < 9 * 9 {
        let (across, up) = (at % 9 - 4_isize, at / 9 - 4);
        let is_on_a_line = across == 0 || up == 0 || across.abs() == up.abs();
        let is_near = across.abs() <= 2 && up.abs() <= 2;
        let index = Point::INDICES.wrapping_add_signed(across + up * Point::STRIDE as isize);
        relations[index] = 2 * is_on_a_line as u8 + is_near as u8;
        at += 1;
    }
    relations
};
static UNRELATED: [u8; Point::INDICES] = [0; _];

/// What each point's ordering score gains, for the mover's last stone and for the one before.
pub(super) struct FollowUps([(&'static [u8; Point::INDICES], i32); 2]);

impl FollowUps {
    #[inline]
    pub(super) fn bonus(&self, point: Point) -> i32 {
        self.0.iter().map(|(relations, bonus)| i32::from(relations[point.index()]) * bonus).sum()
    }
}

impl<P: Position> Search<'_, P> {
    #[inline]
    pub(super) fn follow_ups(&self, is_threatened: bool) -> FollowUps {
        let tuning = &self.tuning;
        let was_answered = self.ply > 0 && self.frames[self.ply - 1].is_under_threat;
        let bonus = if is_threatened { tuning.follow_up_defence } else { tuning.follow_up_bonus }
            + tuning.follow_up_threat * i32::from(was_answered);
        let [last, earlier] =
            self.frames[self.ply].last_stones[self.position.to_move().index()].map(relations_to);
        FollowUps([(last, bonus), (earlier, tuning.follow_up_earlier)])
    }
}

#[inline]
fn relations_to(stone: Option<Point>) -> &'static [u8; Point::INDICES] {
    let relations = stone.and_then(|it| RELATIONS[Point::INDICES - it.index()..].first_chunk());
    relations.unwrap_or(&UNRELATED)
}

#[cfg(test)]
mod tests {
    use narabe_rules::Size;
    use narabe_tactics::share_a_five;

    use super::*;

    #[test]
    fn a_relation_never_wraps_around_the_largest_board() {
        let size = Size::new(Size::MAX_SIDE, Size::MAX_SIDE).unwrap();
        for stone in size.points() {
            for point in size.points() {
                let steps = stone.column().abs_diff(point.column());
                let is_near = steps.max(stone.row().abs_diff(point.row())) <= 2;
                let expected = 2 * u8::from(share_a_five(stone, point)) + u8::from(is_near);
                assert_eq!(relations_to(Some(stone))[point.index()], expected, "{stone} {point}");
            }
        }
    }
}
