//! A load test on loopback, for Linux: `load GAMES SECONDS`.
//!
//! It starts a host with the usual limits in a process of its own. Each game comes from its own
//! address in 127/8 and has a move every two seconds, while one client floods and one never reads.
//! At the end it kills the host, and counts the moves in its database.

mod client;

use std::error::Error;
use std::io::{BufRead, BufReader, Read};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use narabe_host::{Host, Settings};
use tokio::time::{Instant, sleep_until, timeout_at};

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

const BETWEEN_MOVES: Duration = Duration::from_secs(2);
const BETWEEN_ARRIVALS: Duration = Duration::from_millis(4);
/// A move that has not arrived so long after the end is lost.
const GRACE: Duration = Duration::from_secs(10);
const USAGE: &str = "give GAMES, from 1 to 4000, and SECONDS, from 2 to 100";

fn main() -> Outcome<()> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [first, second] = &arguments[..] else { return Err(USAGE.into()) };
    if first == "serve" {
        return serve(second.as_ref());
    }
    let (Ok(games @ 1..=4000), Ok(seconds @ 2..=100)) = (first.parse(), second.parse()) else {
        return Err(USAGE.into());
    };
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        let Rlimit { maximum, .. } = getrlimit(Resource::Nofile);
        setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum })?;
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(measure(games, seconds / 2))
}

/// Until the other process closes its pipe, so that this one never outlives it.
fn serve(data: &Path) -> Outcome<()> {
    let host = Host::start(Settings::new((Ipv4Addr::LOCALHOST, 0).into(), data.into()))?;
    println!("{}", host.address());
    std::io::stdin().read_to_end(&mut vec![])?;
    Ok(())
}

async fn measure(games: u32, moves: u32) -> Outcome<()> {
    let data = tempfile::tempdir()?;
    let mut command = Command::new(std::env::current_exe()?);
    command.arg("serve").arg(data.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut host = command.spawn()?;
    let line = BufReader::new(host.stdout.take().ok_or("no pipe")?).lines().next();
    let address: SocketAddr = line.ok_or("the host did not start")??.parse()?;

    let launch = Instant::now();
    let start = launch + BETWEEN_ARRIVALS * games + BETWEEN_MOVES;
    let end = start + BETWEEN_MOVES * moves;
    let (ids, first_ids) = tokio::sync::mpsc::unbounded_channel();
    let tables = Vec::from_iter((0..games).map(|number| {
        let ids = ids.clone();
        tokio::spawn(timeout_at(end + GRACE, async move {
            sleep_until(launch + BETWEEN_ARRIVALS * number).await;
            let table = client::Table::open(address, number).await?;
            let _ = ids.send(table.id.clone());
            table.play(start + BETWEEN_MOVES * number / games, moves).await
        }))
    }));
    sleep_until(start).await;
    let processor_before = processor_seconds(host.id())?;
    let flooder = tokio::spawn(client::flood(address, end));
    let _deaf = client::watch_without_reading(address, first_ids).await?;

    let mut latencies = vec![];
    let mut sockets = vec![];
    for table in tables {
        match table.await?.unwrap_or_else(|late| Err(late.into())) {
            Ok((own, table)) => {
                latencies.extend(own);
                sockets.push(table);
            }
            Err(cause) => eprintln!("a game failed: {cause}"),
        }
    }
    let processor = processor_seconds(host.id())? - processor_before;
    let megabytes = peak_megabytes(host.id())?;
    let (flooded, answered) = flooder.await??;
    host.kill()?;
    host.wait()?;

    let planned = (games * moves) as usize;
    let stored = stored_moves(data.path())?;
    let lost = planned.saturating_sub(stored.min(latencies.len()));
    latencies.sort();
    let percentile = |percent: usize| {
        let rank = (latencies.len() * percent).div_ceil(100).saturating_sub(1);
        latencies.get(rank).map_or(f64::NAN, |latency| latency.as_secs_f64() * 1e3)
    };
    let [median, p99, most] = [50, 99, 100].map(percentile);
    println!("games      {games}, for {} s", moves * 2);
    println!(
        "moves      {planned} planned, {} seen, {stored} stored, {lost} lost",
        latencies.len()
    );
    println!("latency    median {median:.1} ms, p99 {p99:.1} ms, most {most:.1} ms");
    println!("memory     {megabytes:.0} MB at its peak");
    println!("processor  {processor:.2} s, {:.0} µs a move", processor * 1e6 / planned as f64);
    println!("flooder    {flooded} messages sent, {answered} answered");
    if lost > 0 { Err("moves were lost".into()) } else { Ok(()) }
}

fn processor_seconds(process: u32) -> Outcome<f64> {
    let stat = std::fs::read_to_string(format!("/proc/{process}/stat"))?;
    let after_name = stat.rsplit(')').next().unwrap_or_default();
    // `utime` and `stime`, in hundredths.
    let times = after_name.split_whitespace().skip(11).take(2).map(str::parse::<f64>);
    Ok(times.sum::<Result<f64, _>>()? / 100.0)
}

fn peak_megabytes(process: u32) -> Outcome<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status"))?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no VmHWM")?;
    Ok(peak.trim_end_matches("kB").trim().parse::<f64>()? * 1024.0 / 1e6)
}

fn stored_moves(data: &Path) -> Outcome<usize> {
    let database = rusqlite::Connection::open(data.join("host.db"))?;
    let mut games = database.prepare("SELECT state ->> 'moves' FROM games")?;
    let counts =
        games.query_map([], |row| Ok(row.get::<_, String>(0)?.split_whitespace().count()))?;
    Ok(counts.sum::<Result<_, _>>()?)
}
