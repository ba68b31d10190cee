//! "Invite a friend": a host for the local network. It has its own port and its own folder, and
//! shares nothing with the app.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use narabe_app::{Code, Problem};
use narabe_host::{CannotHost, Host, Settings};

/// Links hold the port, and browsers keep their secrets by it.
const PORT_FILE: &str = "port";
/// The interfaces of containers and virtual machines, which no friend can reach.
const VIRTUAL: [&str; 7] = ["docker", "br-", "bridge", "veth", "virbr", "vmnet", "vboxnet"];

pub(crate) struct Invitations {
    data: PathBuf,
    ip: Option<IpAddr>,
    host: Mutex<Option<Host>>,
}

impl Invitations {
    pub(crate) fn new(library: &Path, ip: Option<IpAddr>) -> Invitations {
        Invitations { data: library.with_added_extension("host"), ip, host: Mutex::default() }
    }

    pub(crate) fn resume(&self) -> Option<String> {
        Host::has_games_under_way(&self.data).then(|| self.link().ok())?
    }

    /// Starts the host, unless it runs. If this machine has moved to another network, so does the host.
    pub(crate) fn link(&self) -> Result<String, Problem> {
        let ip = self.ip.map_or_else(local_address, Ok)?;
        let shown = if ip.is_unspecified() { local_address()? } else { ip };
        let mut slot = self.host.lock().unwrap_or_else(PoisonError::into_inner);
        let running = slot.take().filter(|host| host.address().ip() == ip);
        let host = running.map_or_else(|| self.start(ip), Ok).map_err(Problem::failed)?;
        Ok(format!("http://{}/", SocketAddr::new(shown, slot.insert(host).address().port())))
    }

    fn start(&self, ip: IpAddr) -> Result<Host, CannotHost> {
        let file = self.data.join(PORT_FILE);
        let last = std::fs::read_to_string(&file).ok().and_then(|text| text.trim().parse().ok());
        let start = |port| Host::start(Settings::new(SocketAddr::new(ip, port), self.data.clone()));
        let host = match start(last.unwrap_or(0)) {
            Err(CannotHost::Address(..)) if last.is_some() => start(0),
            other => other,
        }?;
        if last != Some(host.address().port()) {
            std::fs::write(file, host.address().port().to_string())?;
        }
        Ok(host)
    }
}

/// Only a private address, so that an invitation never opens a port to the internet.
fn local_address() -> Result<IpAddr, Problem> {
    let interfaces = if_addrs::get_if_addrs().map_err(Problem::failed)?;
    let candidates = interfaces.iter().filter_map(|interface| {
        let IpAddr::V4(ip) = interface.ip() else { return None };
        let name = interface.name.to_lowercase();
        let is_virtual = interface.is_p2p() || VIRTUAL.iter().any(|it| name.starts_with(it));
        (interface.is_oper_up() && ip.is_private()).then_some((is_virtual, rarity(ip), ip))
    });
    let message =
        "this machine is on no local network; `narabe serve --invite-host` names an address";
    Ok(candidates.min().ok_or_else(|| Problem::new(Code::Missing, message))?.2.into())
}

/// Of its range, in homes and clubs.
fn rarity(ip: Ipv4Addr) -> u8 {
    match ip.octets()[0] {
        192 => 0,
        10 => 1,
        _ => 2,
    }
}
