//! What one address, and all together, may do. `docs/hosting.md` states the same numbers.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use governor::{DefaultDirectRateLimiter, DefaultKeyedRateLimiter, Quota, RateLimiter};
use narabe_view::{Answer, Code, Problem};

use crate::address::Address;

/// A token bucket.
#[derive(Clone, Copy, Debug)]
pub struct Rate(Quota);

impl Rate {
    /// So many a second, and `burst` at once. Neither may be 0.
    pub fn per_second(count: u32, burst: u32) -> Rate {
        Rate(Quota::per_second(positive(count)).allow_burst(positive(burst)))
    }

    /// So many an hour, and `burst` at once. Neither may be 0.
    pub fn per_hour(count: u32, burst: u32) -> Rate {
        Rate(Quota::per_hour(positive(count)).allow_burst(positive(burst)))
    }
}

fn positive(count: u32) -> NonZeroU32 {
    NonZeroU32::new(count).expect("a rate is at least 1")
}

/// How often something may be done.
#[derive(Clone, Copy, Debug)]
pub struct Rates {
    /// By one address.
    pub each: Rate,
    /// By all together.
    pub all: Rate,
}

/// How many may be open at once.
#[derive(Clone, Copy, Debug)]
pub struct Cap {
    /// By one address.
    pub each: usize,
    /// By all together.
    pub all: usize,
}

/// The defaults leave room for a club of 40 behind one address.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// TCP connections, of which a browser opens six to load a page.
    pub connections: Cap,
    /// Those of them that are WebSockets.
    pub sockets: Cap,
    /// HTTP requests.
    pub requests: Rates,
    /// Messages on one socket.
    pub socket_messages: Rate,
    /// Messages of any kind.
    pub messages: Rates,
    /// Moves, and all other calls that may change something.
    pub moves: Rates,
    /// Calls that only draw or write out a game.
    pub looks: Rates,
    /// New games, rematches and tournaments.
    pub new_games: Rates,
    /// Games that wait or are under way.
    pub unfinished_games: Cap,
    /// How long a socket may refuse to take what it is sent.
    pub send_timeout: Duration,
}

impl Default for Limits {
    fn default() -> Limits {
        let per_second = |each, burst, all| Rates {
            each: Rate::per_second(each, burst),
            all: Rate::per_second(all, 2 * all),
        };
        Limits {
            connections: Cap { each: 400, all: 12_000 },
            sockets: Cap { each: 160, all: 10_000 },
            requests: per_second(100, 2_000, 5_000),
            socket_messages: Rate::per_second(40, 200),
            messages: per_second(200, 600, 20_000),
            moves: per_second(60, 300, 5_000),
            looks: per_second(100, 300, 5_000),
            new_games: Rates { each: Rate::per_hour(300, 300), all: Rate::per_hour(10_000, 5_000) },
            unfinished_games: Cap { each: 500, all: 20_000 },
            send_timeout: Duration::from_secs(15),
        }
    }
}

/// One of [`Rates`], in force.
pub(crate) struct Meter {
    what: &'static str,
    each: DefaultKeyedRateLimiter<Address>,
    all: DefaultDirectRateLimiter,
}

impl Meter {
    fn new(what: &'static str, Rates { each, all }: Rates) -> Meter {
        Meter { what, each: RateLimiter::keyed(each.0), all: RateLimiter::direct(all.0) }
    }

    /// The address is asked first, so that what it is refused costs the others nothing.
    pub(crate) fn admit(&self, address: Address, count: usize) -> Answer<()> {
        let Some(count) = NonZeroU32::new(count as u32) else { return Ok(()) };
        let Ok(Ok(())) = self.each.check_key_n(&address, count) else {
            return Err(busy(format!("too many {} from your address; try later", self.what)));
        };
        let Ok(Ok(())) = self.all.check_n(count) else {
            return Err(busy(format!("too many {} on this host; try later", self.what)));
        };
        Ok(())
    }
}

pub(crate) fn busy(message: impl std::fmt::Display) -> Problem {
    Problem::new(Code::Busy, message)
}

#[derive(Default)]
struct Counts {
    each: HashMap<Address, usize>,
    all: usize,
}

/// A [`Cap`], in force.
pub(crate) struct Gate(Cap, Arc<Mutex<Counts>>);

/// One of a [`Gate`]'s places, until it is dropped.
pub(crate) struct Permit(Option<Address>, Arc<Mutex<Counts>>);

impl Gate {
    /// With no address, it counts only in all.
    pub(crate) fn enter(&self, address: Option<Address>) -> Option<Permit> {
        let Gate(cap, shared) = self;
        let mut counts = shared.lock().unwrap_or_else(PoisonError::into_inner);
        let own = address.and_then(|address| counts.each.get(&address).copied()).unwrap_or(0);
        if counts.all >= cap.all || own >= cap.each {
            return None;
        }
        counts.all += 1;
        counts.each.extend(address.map(|address| (address, own + 1)));
        Some(Permit(address, shared.clone()))
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut counts = self.1.lock().unwrap_or_else(PoisonError::into_inner);
        counts.all -= 1;
        if let Some(address) = self.0
            && let Some(own @ 2..) = counts.each.remove(&address)
        {
            counts.each.insert(address, own - 1);
        }
    }
}

/// The [`Limits`], in force.
pub(crate) struct Limiter {
    pub(crate) connections: Gate,
    pub(crate) sockets: Gate,
    pub(crate) requests: Meter,
    pub(crate) messages: Meter,
    pub(crate) moves: Meter,
    pub(crate) looks: Meter,
    pub(crate) new_games: Arc<Meter>,
    pub(crate) send_timeout: Duration,
    socket_messages: Rate,
}

impl Limiter {
    pub(crate) fn new(limits: &Limits) -> Limiter {
        Limiter {
            connections: Gate(limits.connections, Arc::default()),
            sockets: Gate(limits.sockets, Arc::default()),
            requests: Meter::new("requests", limits.requests),
            messages: Meter::new("messages", limits.messages),
            moves: Meter::new("moves", limits.moves),
            looks: Meter::new("positions", limits.looks),
            new_games: Arc::new(Meter::new("new games", limits.new_games)),
            send_timeout: limits.send_timeout,
            socket_messages: limits.socket_messages,
        }
    }

    pub(crate) fn for_socket(&self) -> DefaultDirectRateLimiter {
        RateLimiter::direct(self.socket_messages.0)
    }

    /// Forgets the addresses whose buckets are full again.
    pub(crate) fn forget_idle(&self) {
        for meter in [&self.requests, &self.messages, &self.moves, &self.looks, &self.new_games] {
            meter.each.retain_recent();
            meter.each.shrink_to_fit();
        }
    }
}
