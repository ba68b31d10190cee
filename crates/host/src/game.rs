//! A hosted game: a session, and who plays it.

use std::time::{Duration, SystemTime};

use narabe_rules::{Seat, Status, write_actions};
use narabe_session::{Occupant, Session, State};
use narabe_view::position::Terms;
use narabe_view::{Answer, Problem, TimeControl};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::secret::new_id;
use crate::store::{PlayerId, Store, Table};

pub(crate) const SEATS: [Seat; 2] = [Seat::A, Seat::B];
const LAG_ALLOWANCE: Duration = Duration::from_millis(300);
const DAY: Duration = Duration::from_secs(24 * 3600);
/// How long a free seat waits.
const INVITATION_LIFETIME: Duration = DAY;
/// How long a game with no running clock waits for an action, and a tournament for its first round.
pub(crate) const IDLE_LIFETIME: Duration = DAY.saturating_mul(7);
const MAX_INCREMENT_SECONDS: u32 = 3600;

/// Half points, by seat.
pub(crate) type HalfPoints = [u32; 2];

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Player {
    pub(crate) id: PlayerId,
    pub(crate) name: String,
}

/// What a game, or each game of a tournament, is played under.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Conditions {
    pub(crate) terms: Terms,
    pub(crate) clock: Option<TimeControl>,
}

impl Conditions {
    pub(crate) fn new(terms: &Terms, clock: Option<TimeControl>) -> Answer<Conditions> {
        let is_sane = |TimeControl { seconds, increment }| {
            (1..=DAY.as_secs()).contains(&seconds.into()) && increment <= MAX_INCREMENT_SECONDS
        };
        if !clock.is_none_or(is_sane) {
            return Err(Problem::bad_input(
                "a clock has from a second to a day, and an increment of at most an hour",
            ));
        }
        let start = terms.game("")?;
        Ok(Conditions { terms: Terms::new(start.rules(), start.opening()), clock })
    }
}

/// An organiser's result for a game that was not played out. `first` is a win for seat 0, `second`
/// for seat 1, and with `neither` nobody scores.
#[derive(Clone, Copy, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    First,
    Second,
    Draw,
    Neither,
}

/// An end that is not the session's.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Closure {
    Aborted,
    Abandoned,
    Adjudicated(Verdict),
}

/// The tournament that a game belongs to.
#[derive(Clone, Serialize, Deserialize, TS)]
pub(crate) struct Fixture {
    /// The tournament's id.
    pub(crate) id: String,
    pub(crate) title: String,
    /// From 1.
    pub(crate) round: usize,
}

/// All of a game but its session. Pairs are by seat.
#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) conditions: Conditions,
    pub(crate) players: [Option<Player>; 2],
    /// In UTC, as `YYYY-MM-DD`.
    pub(crate) date: String,
    /// The id of the game or the tournament in which the players got their secrets.
    pub(crate) series: String,
    pub(crate) fixture: Option<Fixture>,
    /// It goes up with each action and each take-back.
    pub(crate) version: u32,
    /// Each seat's last action as it was sent, with the version that it was sent for.
    pub(crate) last_sent: [Option<(u32, String)>; 2],
    /// For each seat, a version and the offers that it has made at that version.
    #[serde(default)]
    pub(crate) offers_made: [(u32, u8); 2],
    pub(crate) active_at: Duration,
    pub(crate) closure: Option<Closure>,
    /// From the games that this is a rematch of.
    pub(crate) earlier_score: HalfPoints,
    pub(crate) rematch_offer: Option<usize>,
    pub(crate) rematch: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Stored<H, S> {
    #[serde(flatten)]
    header: H,
    moves: String,
    session: S,
}

pub(crate) struct HostedGame {
    pub(crate) id: String,
    pub(crate) header: Header,
    pub(crate) session: Session,
}

impl HostedGame {
    pub(crate) fn new(
        conditions: Conditions,
        players: [Option<Player>; 2],
        now: Duration,
    ) -> Answer<HostedGame> {
        let id = new_id()?;
        let clocks = conditions.clock.map(|time| [time.clock(); 2]);
        let state = State::new([Occupant::Person; 2], clocks).with_lag_allowance(LAG_ALLOWANCE);
        let session = Session::new(conditions.terms.game("")?, state);
        let today = SystemTime::now().max(SystemTime::UNIX_EPOCH);
        let header = Header {
            conditions,
            players,
            date: humantime::format_rfc3339_seconds(today).to_string()[..10].into(),
            series: id.clone(),
            fixture: None,
            version: 0,
            last_sent: [None, None],
            offers_made: [(0, 0); 2],
            active_at: now,
            closure: None,
            earlier_score: [0; 2],
            rematch_offer: None,
            rematch: None,
        };
        Ok(HostedGame { id, header, session })
    }

    /// With its clock as it was last read.
    pub(crate) fn load(store: &Store, id: &str) -> Answer<HostedGame> {
        let Stored::<Header, State> { header, moves, session } = store.load(Table::Games, id)?;
        let session = Session::new(header.conditions.terms.game(&moves)?, session);
        Ok(HostedGame { id: id.into(), header, session })
    }

    pub(crate) fn save(&self, store: &Store) -> Answer<()> {
        let moves = write_actions(self.session.game().actions());
        let stored = Stored { header: &self.header, moves, session: self.session.state() };
        store.save(Table::Games, &self.id, &stored, self.due())
    }

    /// When its flag falls, or it expires.
    pub(crate) fn due(&self) -> Option<Duration> {
        let lifetime = if self.is_full() { IDLE_LIFETIME } else { INVITATION_LIFETIME };
        let due = self.session.deadline().unwrap_or(self.header.active_at + lifetime);
        (!self.is_over()).then_some(due)
    }

    pub(crate) fn is_full(&self) -> bool {
        self.header.players.iter().all(Option::is_some)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.header.closure.is_some() || self.session.ending().is_some()
    }

    /// A tournament's game needs a result.
    pub(crate) fn may_abort(&self) -> bool {
        !self.is_over() && self.header.fixture.is_none() && self.session.may_abort()
    }

    pub(crate) fn may_rematch(&self) -> bool {
        let Header { fixture, rematch, .. } = &self.header;
        self.is_over() && self.is_full() && fixture.is_none() && rematch.is_none()
    }

    pub(crate) fn seat_of(&self, player: PlayerId) -> Option<Seat> {
        let has = |seat: &Seat| self.player(*seat).is_some_and(|own| own.id == player);
        SEATS.into_iter().find(has)
    }

    pub(crate) fn player(&self, seat: Seat) -> Option<&Player> {
        self.header.players[seat.index()].as_ref()
    }

    /// Ends the game, unless it is over or its flag has fallen by now.
    pub(crate) fn close(&mut self, closure: Closure, now: Duration) {
        self.session.pause(now);
        if !self.is_over() {
            self.header.closure = Some(closure);
        }
    }

    /// None until it is over.
    pub(crate) fn half_points(&self) -> Option<HalfPoints> {
        let verdict = match (self.header.closure, self.session.status()) {
            (Some(Closure::Adjudicated(verdict)), _) => verdict,
            (Some(_), _) => Verdict::Neither,
            (None, Status::Ongoing) => return None,
            (None, Status::Draw) => Verdict::Draw,
            (None, Status::Won(color)) => {
                [Verdict::First, Verdict::Second][self.session.game().seat(color).index()]
            }
        };
        Some(match verdict {
            Verdict::First => [2, 0],
            Verdict::Second => [0, 2],
            Verdict::Draw => [1, 1],
            Verdict::Neither => [0, 0],
        })
    }

    pub(crate) fn winner(&self) -> Option<Seat> {
        let own = self.half_points()?;
        SEATS.into_iter().find(|seat| own[seat.index()] == 2)
    }

    /// Of this game and those before it.
    pub(crate) fn score(&self) -> HalfPoints {
        let own = self.half_points().unwrap_or_default();
        [0, 1].map(|seat| self.header.earlier_score[seat] + own[seat])
    }

    /// The next game of the series, with the seats swapped.
    pub(crate) fn rematch(&self, now: Duration) -> Answer<HostedGame> {
        let [first, second] = self.header.players.clone();
        let mut next = HostedGame::new(self.header.conditions.clone(), [second, first], now)?;
        next.header.series = self.header.series.clone();
        next.header.earlier_score = self.score();
        next.header.earlier_score.reverse();
        Ok(next)
    }
}

pub(crate) fn points(half_points: u32) -> f64 {
    f64::from(half_points) / 2.0
}
