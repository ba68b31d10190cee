//! The threat network's corpus: the solver's lessons from positions of the games.

use std::path::Path;

use fastrand::Rng;
use narabe_engine::openings::point_near;
use narabe_rules::{Color, Game, Point};
use narabe_solver::{Lesson, ThreatTeacher};
use narabe_tactics::Family;

use super::{Corpus, Group, Step};
use crate::parallel::{in_parallel, random_for};
use crate::record::{Origin, Record};
use crate::{Error, Games};

/// A walk is short, and most of the time would go on replaying the game before it.
const SAMPLE_ODDS: u32 = 2;
/// A search starts where the mover stands well, if so many draws find such a position.
const DRAWS: usize = 1000;
const FEWEST_STONES: usize = 4;
/// The chance of a start within an opening, which has no win rates.
const OPENING_CHANCE: f32 = 0.3;
/// A proof must meet replies that no game has. So with this chance, in a position of up to so many
/// stones, one of the defender's last three is put near another stone instead, or far from it.
const STRAY_CHANCE: f32 = 0.4;
const STRAY_STONES: usize = 30;
const STRAY_SPREADS: [usize; 2] = [2, 6];

struct Source {
    games: Games,
    teacher: ThreatTeacher,
}

impl Corpus {
    /// Runs so many threat searches, shared evenly among the files. The lessons depend on the seed
    /// and the built-in threat network, and not on the threads.
    pub fn of_threats(
        paths: &[impl AsRef<Path>],
        searches: u32,
        seed: u64,
        threads: usize,
        mut progress: impl FnMut(u32),
    ) -> Result<Corpus, Error> {
        let sources: Vec<_> = paths.iter().map(Source::load).collect::<Result<_, _>>()?;
        let source_of = |number: u32| number as usize % sources.len();
        let numbers = 0..if sources.is_empty() { 0 } else { searches };
        let teach =
            |number| (number, sources[source_of(number)].walks(&mut random_for(seed, number)));
        let mut taught: Vec<_> = in_parallel(
            numbers,
            threads,
            || teach,
            |results| results.zip(1..).inspect(|it| progress(it.1)).map(|it| it.0).collect(),
        );
        taught.sort_unstable_by_key(|&(number, _)| number);

        let group = |source: &Source| Group::new(source.games.rules, SAMPLE_ODDS);
        let mut groups: Vec<_> = sources.iter().map(group).collect();
        let mut checksum = crc32fast::Hasher::new();
        for (number, walks) in taught {
            for walk in walks {
                for step in &walk {
                    checksum.update(&(step.point.index() as u16).to_le_bytes());
                    checksum.update(&step.value.unwrap_or(-1.0).to_le_bytes());
                }
                groups[source_of(number)].add(number / sources.len() as u32, walk);
            }
        }
        groups.retain(Group::has_a_sample);
        if groups.is_empty() {
            return Err(Error::NoPositions);
        }
        let checksum = checksum.finalize();
        Ok(Corpus { family: Family::Five, groups, checksum, is_of_threats: true })
    }
}

impl Source {
    fn load(path: impl AsRef<Path>) -> Result<Source, Error> {
        let games = Games::load(path.as_ref())?;
        let rules = games.rules;
        let teacher = ThreatTeacher::new(rules).filter(|_| Family::of(&rules).is_some());
        let refuse = || Error::bad_file(path.as_ref(), format!("{rules} has no threats to learn"));
        Ok(Source { teacher: teacher.ok_or_else(refuse)?, games })
    }

    fn walks(&self, random: &mut Rng) -> Vec<Vec<Step>> {
        let start =
            (0..DRAWS).find_map(|_| self.start(random.choice(&self.games.records)?, random));
        let Some(game) = start else { return vec![] };
        let walks = self.teacher.walks(&game, random);
        walks.iter().map(|walk| steps(&game, walk)).collect()
    }

    fn start(&self, record: &Record, random: &mut Rng) -> Option<Game> {
        let stones = random.choice(FEWEST_STONES..record.turns.len())?;
        let has_a_stray = stones < STRAY_STONES && random.f32() < STRAY_CHANCE;
        let turn = &record.turns[stones];
        let chance = match turn.origin {
            Origin::Opening => OPENING_CHANCE,
            _ => turn.expected_result().powi(if has_a_stray { 1 } else { 3 }),
        };
        (random.f32() < chance).then_some(())?;
        let stray = has_a_stray.then(|| stones - 1 - 2 * random.usize(..(stones / 2).min(3)));
        let mut game = Game::new(self.games.rules);
        for (at, turn) in record.turns[..stones].iter().enumerate() {
            let mut point = turn.point;
            if Some(at) == stray {
                let middle = record.turns[random.usize(..stones)].point;
                point = point_near(&game, middle, random.choice(STRAY_SPREADS)?, random)?;
            }
            game.play(point).ok().filter(|()| game.end().is_none())?;
        }
        Some(game)
    }
}

fn steps(start: &Game, walk: &[Lesson]) -> Vec<Step> {
    let exchanges_colors = start.to_move() == Color::White;
    let step =
        |point: Point, value, best| Step { point, value, best, is_won: false, exchanges_colors };
    let before = start.moves().iter().filter_map(|played| played.point());
    let lessons = walk.iter().enumerate().map(|(at, lesson)| {
        let for_mover = lesson.value.map(|value| if at % 2 == 0 { value } else { 1.0 - value });
        step(lesson.played, for_mover, lesson.best)
    });
    before.map(|point| step(point, None, None)).chain(lessons).collect()
}
