use std::io::{Write, stdout};
use std::net::IpAddr;
use std::path::PathBuf;

use clap::Args;
use narabe_server::{CannotServe, Server, Settings};

use crate::engines::{self, Entry};
use crate::failure::{Failure, Outcome, log};
use crate::files;
use crate::flags::parse_host;

/// Open the app in a browser: play, analyse, review, prove, solve puzzles
#[derive(Args)]
pub(crate) struct Serve {
    /// If it is in use, the next free one; 0 for any
    #[arg(long, default_value_t = 5555)]
    port: u16,
    /// The address to listen on. Beyond loopback, the link that is printed holds a secret token
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1", value_parser = parse_host)]
    host: IpAddr,
    /// The address on which "Invite a friend" listens [default: this machine's on the local network]
    #[arg(long, value_name = "ADDRESS", value_parser = parse_host)]
    invite_host: Option<IpAddr>,
    /// Only print the link
    #[arg(long)]
    no_open: bool,
    /// The library: games, studies, analysis and progress
    #[arg(long, value_name = "FILE", default_value_os_t = files::usual_library())]
    db: PathBuf,
    /// Another engine for the app to use, as `match --engine` takes it; repeat it for more
    #[arg(long = "engine", value_name = "COMMAND", value_parser = Entry::parse)]
    engines: Vec<Entry>,
    /// A file with such an engine on each line [default: narabe/engines.txt in the user's folder of settings, if it is there]
    #[arg(long = "engines", value_name = "FILE")]
    engines_file: Option<PathBuf>,
}

impl Serve {
    pub(crate) fn run(self) -> Outcome {
        let library = self.db;
        files::prepare_library(&library)?;
        let usual = dirs::config_dir().map(|folder| folder.join("narabe").join("engines.txt"));
        let file = self.engines_file.or(usual.filter(|path| path.exists()));
        let server = Server::bind(Settings {
            engines: engines::others(file.as_deref(), &self.engines)?,
            host: self.host,
            port: self.port,
            invite_host: self.invite_host,
            library: library.clone(),
        });
        let server = server.map_err(|cause| match cause {
            CannotServe::Library(cause) => Failure::bad_file(&library, cause),
            other => Failure::Failed(other.to_string()),
        })?;
        let link = server.link();
        log(format_args!("Your library is {}. Ctrl-C ends narabe.", library.display()));
        if let Some(link) = server.resume_invitations() {
            log(format_args!("Your games with friends go on at {link}"));
        }
        writeln!(stdout(), "{link}")?;
        if !self.no_open {
            // On a thread, since some browsers do not return until they are closed.
            std::thread::spawn(move || {
                open::that(link).unwrap_or_else(|_| log("Open the link above in a browser."))
            });
        }
        server.run().map_err(|cause| Failure::Failed(cause.to_string()))
    }
}
