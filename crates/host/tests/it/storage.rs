//! Restarts, and the data folder. Never write the files in `stored/` again.

use std::path::Path;

use narabe_host::{Host, Settings};
use rusqlite::Connection;
use serde_json::{Value, json};

use crate::support::{Bench, DAY, play};

fn database(bench: &Bench) -> Connection {
    Connection::open(bench.settings.data.join("host.db")).unwrap()
}

#[test]
fn a_game_goes_on_after_a_restart_and_the_time_down_is_charged_to_nobody() {
    let mut bench = Bench::new();
    let mut pages = bench.game();
    play(&mut pages, "h8 h9");
    pages[1].say("offer take_back").unwrap();
    bench.pass(10_300);
    // It writes nothing itself, but the referee has by then stored the time.
    pages[0].sgf();
    bench.restart_after(30 * DAY);
    let mut pages = pages.map(|page| bench.watch(&page.id(), &page.secret));
    let view = pages[0].game();
    assert_eq!(view["clocks"], json!({ "milliseconds": [50_000, 62_000], "running": 0 }));
    assert_eq!(view["offers"]["take_back"], 1);
    pages[1].act_at(json!(1), json!({ "kind": "play", "action": "h9" })).unwrap();
    assert_eq!(pages[0].moves(), "h8 h9");
    bench.pass(50_001);
    pages[1].await_view(|view| view["game"]["outcome"]["winner"] == 1);
}

#[test]
fn a_move_that_cannot_be_stored_is_neither_accepted_nor_shown() {
    let bench = Bench::new();
    let mut pages = bench.game();
    // A deferred constraint fails only at the commit.
    let trap = "CREATE TABLE trap (player REFERENCES players DEFERRABLE INITIALLY DEFERRED);
                CREATE TRIGGER spring AFTER UPDATE ON games BEGIN INSERT INTO trap VALUES (-1); END";
    database(&bench).execute_batch(trap).unwrap();
    assert_eq!(pages[0].play("h8"), Err("failed".into()));
    assert_eq!(pages[1].moves(), "");
    database(&bench).execute_batch("DROP TRIGGER spring").unwrap();
    play(&mut pages, "h8");
    let stored =
        database(&bench).query_row("SELECT state ->> 'moves' FROM games", [], |row| row.get(0));
    assert_eq!(stored, Ok(pages[1].moves()));
}

#[test]
fn clocks_stand_while_another_program_holds_the_database() {
    let bench = Bench::new();
    let mut pages = bench.game();
    play(&mut pages, "h8");
    let other = database(&bench);
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    assert_eq!(pages[1].play("h9"), Err("failed".into()));
    bench.pass(100_000);
    other.execute_batch("COMMIT").unwrap();
    play(&mut pages, "h9");
    assert_eq!(pages[0].game()["clocks"]["milliseconds"], json!([60_000, 62_000]));
}

#[test]
fn a_damaged_game_stops_no_other_clock() {
    let bench = Bench::new();
    play(&mut bench.game(), "h8");
    database(&bench).execute_batch("UPDATE games SET state = '{}'").unwrap();
    bench.pass(1000);
    let mut pages = bench.game();
    play(&mut pages, "h8");
    bench.pass(61_000);
    pages[0].await_view(|view| view["game"]["outcome"]["winner"] == 0);
}

#[test]
fn a_folder_that_cannot_be_used_is_refused_with_the_cause() {
    let mut bench = Bench::new();
    let refusal = |settings: Settings| Host::start(settings).err().unwrap().to_string();
    let settings = bench.settings.clone();
    assert!(refusal(settings.clone()).ends_with("data: another host is using it"));
    bench.host = None;
    let site = settings.data.parent().map(Path::to_owned);
    let with_site = Settings { site: site.clone(), ..settings.clone() };
    assert!(refusal(with_site.clone()).contains("no index.html"));
    std::fs::write(site.unwrap().join("index.html"), "").unwrap();
    assert!(refusal(with_site).contains("holds the data folder"));
    database(&bench).execute_batch("PRAGMA user_version = 2").unwrap();
    assert!(refusal(settings.clone()).contains("newer narabe"));
    database(&bench).execute_batch("PRAGMA application_id = 0").unwrap();
    assert!(refusal(settings).contains("not a host's database"));
}

#[test]
fn a_database_of_format_1_opens_whole() {
    let bench = Bench::with(|settings| {
        std::fs::create_dir(&settings.data).unwrap();
        std::fs::copy("tests/stored/host-1.db", settings.data.join("host.db")).unwrap();
    });
    let secret = json!("cL899UXsp9U_GPMnFz0YYXVJ-8csNM8k");
    let mut finished = bench.watch(&json!("mI-juiCYiCyrFPXG"), &secret);
    assert_eq!(finished.game()["outcome"]["winner"], 0);
    let mut rematch = bench.watch(&finished.game()["rematch"], &secret);
    assert_eq!(rematch.moves(), "h8 h9 j10 black");
    let view = rematch.game();
    assert_eq!(view["clocks"], json!({ "milliseconds": [62_000, 57_000], "running": 0 }));
    assert_eq!((&view["names"], &view["score"]), (&json!(["two", "one"]), &json!([0.0, 1.0])));
    rematch.say("accept take_back").unwrap();
    let mut organiser = bench.page();
    let mut club =
        json!({ "club": "F-oep2Me1ddG-CTU", "secret": "JwdNsDAXCI18AX9fTRtvKqWzqtW8AIO2" });
    organiser.watch("watchClub", club.clone());
    club["command"] = json!({ "kind": "start", "round": 2 });
    assert_eq!(organiser.call("organise", club), Ok(Value::Null));
    assert_eq!(organiser.view["club"]["standings"][0]["player"], 2);
}
