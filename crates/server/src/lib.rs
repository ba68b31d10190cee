//! The local web app: its built page, and [`narabe_app`]'s calls over a WebSocket.
//!
//! It is a part of narabe's programs, and its API may change in any version.

mod access;
mod invitations;
mod platform;
mod routes;
mod socket;

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use access::Access;
use invitations::Invitations;
use narabe_app::App;
use platform::Machine;
use socket::Shared;

const BETWEEN_TICKS: Duration = Duration::from_millis(100);
/// So many ports are tried, from the one that is asked for.
const PORTS_TO_TRY: usize = 100;

/// Where to listen, and what to keep things in.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Beyond loopback, a token is required.
    pub host: IpAddr,
    /// The first port to try; 0 for any.
    pub port: u16,
    /// Where the host of invited friends listens; `None` for this machine's address on the local network.
    pub invite_host: Option<IpAddr>,
    /// The database, which is made if it is not there.
    pub library: PathBuf,
    /// The other programs that the page may ask, by their names.
    pub engines: Vec<narabe_players::Player>,
}

/// Why the server does not start, or has ended.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CannotServe {
    /// The database cannot be used.
    #[error(transparent)]
    Library(#[from] narabe_database::Error),
    /// The address cannot be listened on.
    #[error("cannot listen on {0}: {1}")]
    Address(SocketAddr, io::Error),
    /// The system refuses something else.
    #[error(transparent)]
    System(#[from] io::Error),
}

/// A server that has its port, and is yet to run.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    access: Access,
    shared: Shared,
}

impl Server {
    /// Opens the library, and takes the first free port.
    pub fn bind(settings: Settings) -> Result<Server, CannotServe> {
        let Settings { host, port, invite_host, library, engines } = settings;
        let invitations = Invitations::new(&library, invite_host);
        let machine = Arc::new(Machine::new(library, engines));
        let app = App::new(machine.clone())?;
        let is_free = |bound: &io::Result<_>| {
            !bound.as_ref().is_err_and(|cause| cause.kind() == io::ErrorKind::AddrInUse)
        };
        let bound = (port..=u16::MAX)
            .take(PORTS_TO_TRY)
            .map(|port| TcpListener::bind((host, port)))
            .find(is_free);
        let listener = bound
            .unwrap_or(Err(io::ErrorKind::AddrInUse.into()))
            .map_err(|cause| CannotServe::Address((host, port).into(), cause))?;
        let address = listener.local_addr()?;
        let ticking = Arc::downgrade(&app);
        platform::spawn_thread(move || {
            while let Some(app) = ticking.upgrade() {
                // One game's fault must not stop the clocks of all.
                let _ = catch_unwind(AssertUnwindSafe(|| app.tick()));
                std::thread::sleep(BETWEEN_TICKS);
            }
        })?;
        let shared = Shared::new(app, machine, invitations);
        Ok(Server { listener, address, access: Access::new(address)?, shared })
    }

    /// The link that opens the app on this machine.
    pub fn link(&self) -> String {
        let mut address = self.address;
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        format!("http://{address}/{}", self.access.query())
    }

    /// Starts the host of invited friends again if a game on it is under way, and gives its link.
    /// If it cannot start, the next invitation tells why.
    pub fn resume_invitations(&self) -> Option<String> {
        self.shared.invitations.resume()
    }

    /// Serves until the process ends.
    pub fn run(self) -> Result<(), CannotServe> {
        self.listener.set_nonblocking(true)?;
        // One thread is enough: it only passes messages, and each call gets its own.
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        Ok(runtime.block_on(routes::serve(self.listener, self.access, self.shared))?)
    }
}
