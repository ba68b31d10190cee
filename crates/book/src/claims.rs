//! Results that other programs' files claim, and what the solver makes of them.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, mpsc};

use narabe_database::{Error, Place, Source};
use narabe_engine::Evaluation;
use narabe_rules::{Game, Move, RuleSet, Status};
use narabe_solver::{Limits, Method, Options, Solver, Verdict};

use crate::Book;

const MEMORY: usize = 256 << 20;
/// The results that may wait to be stored.
const BATCH: usize = 256;

/// A result that a file claims.
#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    /// The position.
    pub place: Place,
    /// For the side to move: 0, 0.5 or 1.
    pub win_rate: f64,
    /// The result that a proof has given it, if one has.
    pub proved: Option<f64>,
}

/// A proved result for the side to move, and its first move.
type Checked = (f64, Option<Move>);

impl Book<'_> {
    /// Of the positions in which the game goes on. Those with the most stones come first: they are
    /// the easiest, and the solver can use them for the others.
    pub fn claims(self) -> Result<Vec<Claim>, Error> {
        let mut claims = vec![];
        self.0.for_each_position(|place, entry, note| {
            let goes_on = || {
                place
                    .game()
                    .is_ok_and(|game| game.status() == Status::Ongoing && !game.is_in_opening())
            };
            if let Some(win_rate) = note.and_then(|note| note.mark.claim()).filter(|_| goes_on()) {
                let proved =
                    entry.filter(|entry| entry.source == Source::Proof).map(|entry| entry.win_rate);
                claims.push(Claim { place, win_rate, proved });
            }
        })?;
        claims.sort_by_cached_key(|claim| {
            let Place { rules, text, .. } = &claim.place;
            (format!("{rules} {}", rules.size()), Reverse(text.matches(',').count()))
        });
        Ok(claims)
    }

    /// Gives the solver so many nodes for each claim that has no proof yet, and stores each result as it
    /// comes. `report` is told how many have been tried.
    pub fn check(
        self,
        claims: &mut [Claim],
        nodes: u64,
        threads: usize,
        stop: &AtomicBool,
        mut report: impl FnMut(u64),
    ) -> Result<(), Error> {
        let open = &Mutex::new(claims.iter_mut().filter(|claim| claim.proved.is_none()));
        let (done, results) = mpsc::sync_channel(BATCH);
        std::thread::scope(|scope| {
            for done in vec![done; threads] {
                let work = move || {
                    let mut referee = Referee::new(&Evaluation::Shipped);
                    while !stop.load(Relaxed)
                        && let Some(claim) = open.lock().ok().and_then(|mut open| open.next())
                        && let Ok(game) = claim.place.game()
                    {
                        let (solved, _) = referee.solve(&game, nodes, stop);
                        claim.proved = solved.map(|(win_rate, _)| win_rate);
                        if done.send((game, solved)).is_err() {
                            break;
                        }
                    }
                };
                // If the system has no more threads to give, the work goes on with fewer.
                let _ = std::thread::Builder::new()
                    .stack_size(narabe_proof::STACK_BYTES)
                    .spawn_scoped(scope, work);
            }
            // It is moved here so that the workers end if the library fails.
            let results: mpsc::Receiver<(Game, Option<Checked>)> = results;
            let mut tried = 0;
            while let Ok(first) = results.recv() {
                // Most claims take less time than a write to the disk, so all that wait share one.
                let batch =
                    Vec::from_iter([first].into_iter().chain(results.try_iter().take(BATCH)));
                self.0.write_transaction(|| {
                    batch.iter().try_for_each(|(game, solved)| {
                        solved.map_or(Ok(()), |(rate, first)| self.store_proof(game, rate, first))
                    })
                })?;
                tried += batch.len() as u64;
                report(tried);
            }
            Ok(())
        })
    }
}

/// A solver for positions of any rule set. Its thread needs a [deep stack](narabe_proof::STACK_BYTES).
pub(crate) struct Referee {
    evaluation: Evaluation,
    solver: Option<(RuleSet, Solver)>,
}

impl Referee {
    /// It takes no memory until it is asked.
    pub(crate) fn new(evaluation: &Evaluation) -> Referee {
        Referee { evaluation: evaluation.clone(), solver: None }
    }

    /// The result of a position of free play, if so many nodes prove it; and the nodes that it took.
    pub(crate) fn solve(
        &mut self,
        game: &Game,
        nodes: u64,
        stop: &AtomicBool,
    ) -> (Option<Checked>, u64) {
        let rules = *game.rules();
        self.solver.take_if(|(own, solver)| *own != rules || solver.is_full());
        let (_, solver) = self.solver.get_or_insert_with(|| {
            let options = Options {
                memory: MEMORY,
                evaluation: self.evaluation.clone(),
                ..Options::default()
            };
            (
                rules,
                Solver::new(&Game::new(rules), Method::Full, options)
                    .expect("any free play can be solved"),
            )
        });
        let before = solver.nodes();
        let limits = Limits { nodes: Some(before.saturating_add(nodes)), stop, ..Limits::NONE };
        let found = solver.solve(game, &limits, &mut |_| {});
        let win_rate = match found.verdict {
            Verdict::Win => Some(1.0),
            Verdict::Draw => Some(0.5),
            Verdict::Loss => Some(0.0),
            Verdict::None | Verdict::Unknown => None,
        };
        (win_rate.map(|win_rate| (win_rate, found.line.first().copied())), solver.nodes() - before)
    }
}
