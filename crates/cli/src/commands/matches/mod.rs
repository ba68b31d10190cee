//! `narabe match`.

mod check;
mod config;
mod output;
mod settings;

use std::io::{Write, stdout};
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

use clap::Args;
use narabe_arena::{Arena, Ending, GameRecord, Standings, Tournament};
use narabe_cluster::Cluster;
use narabe_files::Replaces;
use narabe_rules::Opening;

use crate::failure::{Failure, Outcome, log};
use crate::progress::Progress;
use crate::ray::RayFlag;
use crate::{files, interrupt};
use settings::Settings;

/// Play matches and tournaments between engines
#[derive(Args)]
pub(crate) struct Match {
    /// A TOML file that holds the tournament; flags override it
    file: Option<PathBuf>,
    /// Play no match, but try this engine against the protocol
    #[arg(long, value_name = "CMD", conflicts_with_all = ["file", "engines", "resume", "ray"])]
    check: Option<String>,
    #[command(flatten)]
    settings: Settings,
    /// Go on with the games that the output file holds
    #[arg(long)]
    resume: bool,
    /// Overwrite the file of --report or --log even if it is no report or log
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    ray: RayFlag,
    /// Print one JSON object for each game, and last the result for the first engine
    #[arg(long)]
    json: bool,
}

impl Match {
    pub(crate) fn run(self) -> Outcome {
        if let Some(command) = &self.check {
            return check::run(command, self.settings.log.as_deref(), self.force, self.json);
        }
        let settings = match &self.file {
            Some(path) => self.settings.or(config::read(path)?),
            None => self.settings,
        };
        let tournament = settings.tournament()?;
        let cluster = self.ray.cluster()?;
        if cluster.is_some() && settings.log.is_some() {
            return Err(Failure::bad_input("--log: engines on a cluster cannot be logged"));
        }
        let games =
            settings.output.clone().unwrap_or_else(|| default_output(&tournament, self.resume));
        let engines = tournament.players.iter().flat_map(|player| player.launch.files());
        let inputs = engines.chain(self.file).chain(settings.openings);
        let mut plan = files::plan(self.force, inputs);
        let file = plan.append(&games)?;
        let report =
            settings.report.map(|path| plan.output(&path, Replaces::Report)).transpose()?;
        let log_file = settings.log.as_deref();
        let mut arena = interrupt::watch(|stop| {
            Arena::open(&tournament, file, self.resume, log_file, &mut plan, stop)
        })?;
        if interrupt::was_pressed() {
            return Err(Failure::Failed("interrupted before the first game".into()));
        }

        let openings = tournament.openings.len();
        if tournament.opening == Opening::NONE && 2 * openings.max(1) < tournament.games as usize {
            let hint =
                "repeated games make the error bars too narrow; `narabe openings` makes more";
            log(format_args!(
                "note: {} games share {} opening(s): {hint}",
                tournament.games,
                openings.max(1)
            ));
        }
        log(format_args!("Games are saved in {}", games.display()));
        let ending = play(&mut arena, &tournament, cluster, self.json)?;
        if let Some(report) = report {
            report.write(arena.report()?)?;
        }
        if self.json {
            writeln!(
                stdout(),
                "{}",
                output::result_json(&tournament, arena.standings(), ending, &games)
            )?;
        } else {
            write!(stdout(), "{}", output::table(&tournament, arena.standings()))?;
        }
        match ending {
            Ending::Interrupted => {
                Err(Failure::Failed("interrupted; add --resume to go on".into()))
            }
            _ => Ok(()),
        }
    }
}

fn play(
    arena: &mut Arena,
    tournament: &Tournament,
    cluster: Option<Cluster>,
    json: bool,
) -> Outcome<Ending> {
    let mut progress = Progress::new(tournament.total_games(), "games");
    progress.show_table(|| output::table(tournament, arena.standings()));
    progress.show(arena.standings().games(), String::new());
    let mut written = Ok(());
    let ending = interrupt::watch(|stop| {
        let finished = |game: &GameRecord, standings: &Standings| {
            if game.reason.is_forfeit() {
                progress.note(format_args!("game {}: {}", game.number, game.detail));
            }
            if json && written.is_ok() {
                written = progress
                    .aside(|| writeln!(stdout(), "{}", output::game_json(tournament, game)));
                stop.fetch_or(written.is_err(), Relaxed);
            }
            progress.show_table(|| output::table(tournament, standings));
            progress.show(standings.games(), output::record(standings.total(0)));
        };
        match cluster {
            Some(cluster) => Outcome::Ok(cluster.play(arena, stop, finished)?),
            None => Ok(arena.run(stop, finished)?),
        }
    })?;
    Ok(written.map(|()| ending)?)
}

/// A name made from the tournament, so that `--resume` finds it: the first free one, or the last used.
fn default_output(tournament: &Tournament, resume: bool) -> PathBuf {
    let name = |run: usize| PathBuf::from(format!("match-{:08x}-{run}.sgf", tournament.checksum()));
    let used = (1..).take_while(|&run| name(run).exists()).count();
    name(if resume { used.max(1) } else { used + 1 })
}
