//! A server for games between people, by link. It has no engine and no library.
//!
//! One thread passes messages. Another, the referee, runs each call against SQLite. A third shows
//! what has changed, once it is committed.
//!
//! It is a part of narabe's programs, and its API may change in any version.

mod address;
mod audience;
mod calls;
mod club;
mod club_view;
mod context;
mod game;
mod game_view;
mod limits;
mod listener;
mod outbox;
mod publisher;
mod referee;
mod round_robin;
mod routes;
mod secret;
mod socket;
mod store;

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tokio::sync::{Semaphore, oneshot};

use limits::Limiter;
pub use limits::{Cap, Limits, Rate, Rates};
use referee::{Referee, Request};
use store::Store;

/// A steady time, from any origin.
pub type Clock = Arc<dyn Fn() -> Duration + Send + Sync>;

/// Where to listen, and what to keep games in.
#[derive(Clone)]
pub struct Settings {
    /// With port 0 for any.
    pub address: SocketAddr,
    /// The folder of the database, which is made if it is not there.
    pub data: PathBuf,
    /// The static app, to serve under `/app/`.
    pub site: Option<PathBuf>,
    /// The only peers whose `X-Forwarded-For` counts.
    pub proxies: Vec<IpAddr>,
    /// What one address, and all together, may do.
    pub limits: Limits,
    /// What the games' clocks run by.
    pub clock: Clock,
}

impl Settings {
    /// With the usual limits, the system's clock, no site and no proxy.
    pub fn new(address: SocketAddr, data: PathBuf) -> Settings {
        let start = Instant::now();
        let clock = Arc::new(move || start.elapsed());
        Settings { address, data, site: None, proxies: vec![], limits: Limits::default(), clock }
    }
}

/// Why the host does not start, or has ended.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CannotHost {
    /// A folder of the settings cannot be used.
    #[error("{}: {}", .0.display(), .1)]
    Folder(PathBuf, String),
    /// The address cannot be listened on.
    #[error("cannot listen on {0}: {1}")]
    Address(SocketAddr, io::Error),
    /// The system refuses something else.
    #[error(transparent)]
    System(#[from] io::Error),
}

/// What all connections share.
struct Shared {
    referee: mpsc::Sender<Request>,
    limiter: Limiter,
    proxies: Vec<IpAddr>,
    site: Option<PathBuf>,
    /// A visitor's own positions are drawn one at a time, so that they take at most one core.
    drawing: Semaphore,
}

/// A running host. Dropping it stops it.
pub struct Host {
    address: SocketAddr,
    stop: Option<oneshot::Sender<()>>,
    /// The referee's first. It ends after the network's, unless it has failed.
    threads: Vec<JoinHandle<()>>,
}

impl Host {
    /// Opens the database, takes the port, and serves on threads of its own.
    pub fn start(settings: Settings) -> Result<Host, CannotHost> {
        let Settings { address, data, site, proxies, limits, clock } = settings;
        let store = Store::open(&data).map_err(|cause| bad_folder(&data, cause))?;
        site.as_deref().map(|site| check_site(site, &data)).transpose()?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(4)
            .build()?;
        let listener = runtime
            .block_on(async { listener::bind(address) })
            .map_err(|cause| CannotHost::Address(address, cause))?;
        let address = listener.local_addr()?;
        let referee = Referee::new(store, clock, limits.unfinished_games)
            .map_err(|cause| bad_folder(&data, cause))?;
        let (requests, queue) = mpsc::channel();
        let shared = Arc::new(Shared {
            referee: requests,
            limiter: Limiter::new(&limits),
            proxies,
            site,
            drawing: Semaphore::new(1),
        });
        let (stop, stopped) = oneshot::channel();
        let network = move || {
            runtime.block_on(async {
                tokio::spawn(listener::serve(listener, shared));
                let _ = stopped.await;
            })
        };
        // Short, so that the referee makes larger batches when drawing falls behind.
        let (publisher, news) = mpsc::sync_channel(2);
        let threads = vec![
            thread::Builder::new()
                .name("referee".into())
                .spawn(move || referee.run(queue, publisher))?,
            thread::Builder::new().name("publisher".into()).spawn(move || publisher::run(news))?,
            thread::Builder::new().name("network".into()).spawn(network)?,
        ];
        Ok(Host { address, stop: Some(stop), threads })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until the process ends. It returns only after a fault.
    pub fn wait(mut self) -> CannotHost {
        let _ = self.threads.remove(0).join();
        io::Error::other("the host has stopped, by a fault in narabe").into()
    }

    /// Whether a data folder holds an unfinished game, or a tournament that has not begun.
    pub fn has_games_under_way(data: &Path) -> bool {
        data.join(store::FILE).exists()
            && Store::open(data).is_ok_and(|store| store.has_games_under_way().unwrap_or(false))
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.stop = None;
        self.threads.drain(..).for_each(|thread| _ = thread.join());
    }
}

fn bad_folder(path: &Path, cause: impl ToString) -> CannotHost {
    CannotHost::Folder(path.into(), cause.to_string())
}

fn check_site(site: &Path, data: &Path) -> Result<(), CannotHost> {
    if !site.join("index.html").is_file() {
        return Err(bad_folder(site, "it has no index.html; `scripts/site DIR` builds the app"));
    }
    if data.canonicalize()?.starts_with(site.canonicalize()?) {
        return Err(bad_folder(site, "it holds the data folder, which would be served to all"));
    }
    Ok(())
}
