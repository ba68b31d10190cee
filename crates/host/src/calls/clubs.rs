//! Making a round robin, entering it and running it.

use narabe_view::position::Terms;
use narabe_view::{Answer, Code, Problem, TimeControl};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::players::{Admitted, clean_name, identify, new_player, not_yours};
use super::{Change, not_now};
use crate::club::{Club, Entrant, MAX_PLAYERS, Pairing};
use crate::context::Context;
use crate::game::{Closure, Conditions, Fixture, HostedGame, Player, Verdict};
use crate::round_robin;
use crate::secret::{Secret, new_id};

/// Makes a round robin. Its organiser plays only after `joinClub`.
#[derive(Deserialize, TS)]
pub(super) struct CreateClub {
    /// It may not be blank.
    title: String,
    terms: Terms,
    clock: Option<TimeControl>,
}

#[derive(Serialize, TS)]
pub(super) struct CreatedClub {
    /// For the link, `/#/club/ID`.
    club: String,
    /// The organiser's.
    secret: Secret,
}

impl Change for CreateClub {
    type Reply = CreatedClub;

    fn run(self, context: &mut Context) -> Answer<CreatedClub> {
        let secret = Secret::new()?;
        let club = Club {
            title: clean_name(&self.title)?,
            conditions: Conditions::new(&self.terms, self.clock)?,
            organiser: context.store.add_player(&secret)?,
            entrants: vec![],
            rounds: vec![],
            created_at: context.now,
        };
        context.admit_games(1)?;
        let id = new_id()?;
        context.save_club(&id, &club)?;
        Ok(CreatedClub { club: id, secret })
    }
}

/// Enters a tournament. The secret of the reply also holds the player's seat in each of their games.
/// It is `no-seat` once the tournament has begun or is full, and `name-taken` if another has the name.
#[derive(Deserialize, TS)]
pub(super) struct JoinClub {
    club: String,
    name: String,
    /// The one that the page holds for this tournament, or has made for it. An organiser's then serves for
    /// playing too, and a player's is not entered twice. Either comes back in the reply.
    secret: Option<Secret>,
}

impl Change for JoinClub {
    type Reply = Admitted;

    fn run(self, context: &mut Context) -> Answer<Admitted> {
        let mut club = context.club(&self.club)?;
        let secret = Secret::given_or_new(self.secret)?;
        let player = match context.store.player(&secret)? {
            Some(id) if club.place_of(id).is_some() => return Ok(Admitted { secret }),
            Some(id) if id == club.organiser => Player { id, name: clean_name(&self.name)? },
            _ => new_player(context, &self.name, &secret)?,
        };
        if !club.rounds.is_empty() || club.entrants.len() >= MAX_PLAYERS {
            return Err(Problem::new(Code::NoSeat, "this tournament has begun, or is full"));
        }
        let name = player.name.to_lowercase();
        if club.entrants.iter().any(|other| other.player.name.to_lowercase() == name) {
            return Err(Problem::new(Code::NameTaken, "another player has this name"));
        }
        club.entrants.push(Entrant { player, has_withdrawn: false });
        context.save_club(&self.club, &club)?;
        Ok(Admitted { secret })
    }
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Order {
    /// Makes the games of the next round, if `may_start_round`.
    Start {
        /// Its number, from 1, so that a second click starts no second round: that is `stale`.
        round: usize,
    },
    Adjudicate {
        /// One to which a player has not come, or one whose result is to be corrected.
        game: String,
        verdict: Verdict,
    },
    Withdraw {
        /// Before the first round the player is taken off the list. After it they forfeit the
        /// rounds that are yet to start, and a game that they are in goes on.
        name: String,
    },
    /// Takes a withdrawal back, for the rounds that are yet to start.
    Reinstate { name: String },
}

/// What the organiser does. Any other secret is `not-yours`.
#[derive(Deserialize, TS)]
pub(super) struct Organise {
    club: String,
    secret: Secret,
    command: Order,
}

impl Change for Organise {
    type Reply = ();

    fn run(self, context: &mut Context) -> Answer<()> {
        let mut club = context.club(&self.club)?;
        if identify(context, &self.secret)? != club.organiser {
            return Err(not_yours());
        }
        match self.command {
            Order::Start { round } if round != club.rounds.len() + 1 => {
                return Err(Problem::stale());
            }
            Order::Start { .. } => start_round(&self.club, &mut club, context)?,
            Order::Withdraw { name } => withdraw(&name, &mut club, context)?,
            Order::Reinstate { name } => {
                let place = club.place_named(&name)?;
                club.entrants[place].has_withdrawn = false;
            }
            Order::Adjudicate { game, verdict } => {
                return adjudicate(&game, verdict, &club, context);
            }
        }
        context.save_club(&self.club, &club)
    }
}

fn start_round(id: &str, club: &mut Club, context: &mut Context) -> Answer<()> {
    if !club.may_start_round() {
        return Err(not_now("a round needs two players, and a result for each game before it"));
    }
    let pairs = round_robin::pairs(club.entrants.len(), club.rounds.len());
    context.admit_games(pairs.len())?;
    let fixture =
        Fixture { id: id.into(), title: club.title.clone(), round: club.rounds.len() + 1 };
    let pairing = |players: [usize; 2]| {
        let entrants = players.map(|place| &club.entrants[place]);
        if entrants.iter().any(|entrant| entrant.has_withdrawn) {
            let result = entrants.map(|entrant| if entrant.has_withdrawn { 0 } else { 2 });
            return Ok(Pairing { players, game: None, result: Some(result) });
        }
        let seated = entrants.map(|entrant| Some(entrant.player.clone()));
        let mut game = HostedGame::new(club.conditions.clone(), seated, context.now)?;
        game.header.series = id.into();
        game.header.fixture = Some(fixture.clone());
        let pairing = Pairing { players, game: Some(game.id.clone()), result: None };
        context.add_game(game).map(|()| pairing)
    };
    let round = pairs.into_iter().map(pairing).collect::<Answer<_>>()?;
    club.rounds.push(round);
    Ok(())
}

fn withdraw(name: &str, club: &mut Club, context: &Context) -> Answer<()> {
    let place = club.place_named(name)?;
    if !club.rounds.is_empty() {
        club.entrants[place].has_withdrawn = true;
        return Ok(());
    }
    match club.entrants.remove(place).player.id {
        id if id == club.organiser => Ok(()),
        id => context.store.remove_player(id),
    }
}

fn adjudicate(id: &str, verdict: Verdict, club: &Club, context: &mut Context) -> Answer<()> {
    if club.pairings().all(|pairing| pairing.game.as_deref() != Some(id)) {
        return Err(Problem::missing("game in this tournament"));
    }
    let mut game = context.game(id)?;
    game.session.pause(context.now);
    game.header.closure = Some(Closure::Adjudicated(verdict));
    context.save_game(game)
}
