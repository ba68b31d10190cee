use std::io::{Write, stdout};
use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;

use clap::Args;
use narabe_host::{CannotHost, Settings};

use crate::failure::{Failure, Outcome, log};
use crate::files;
use crate::flags::parse_host;

/// Run a server on which people play each other by link. It has no engine and no library
#[derive(Args)]
pub(crate) struct Host {
    /// The address to listen on; 0.0.0.0 for all
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = parse_host)]
    host: IpAddr,
    /// 0 for any
    #[arg(long, value_name = "N", default_value_t = 5656)]
    port: u16,
    /// The folder in which its games are kept
    #[arg(long, value_name = "DIR", default_value_os_t = files::usual_library().with_file_name("host"))]
    data: PathBuf,
    /// Also serve the static app from this folder, to review games in
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
    /// A reverse proxy whose X-Forwarded-For is believed. It may be given several times
    #[arg(long, value_name = "ADDRESS", value_parser = parse_host)]
    proxy: Vec<IpAddr>,
}

impl Host {
    pub(crate) fn run(self) -> Outcome {
        let usual = Settings::new((self.host, self.port).into(), self.data.clone());
        let settings = Settings { site: self.site, proxies: self.proxy, ..usual };
        let host = narabe_host::Host::start(settings).map_err(failure)?;
        let mut address = host.address();
        if address.ip().is_unspecified() {
            address.set_ip(Ipv4Addr::LOCALHOST.into());
        }
        log(format_args!("The games are kept in {}. Ctrl-C ends narabe.", self.data.display()));
        writeln!(stdout(), "http://{address}/")?;
        Err(failure(host.wait()))
    }
}

fn failure(cause: CannotHost) -> Failure {
    match cause {
        CannotHost::Folder(..) => Failure::bad_input(cause),
        _ => Failure::Failed(cause.to_string()),
    }
}
