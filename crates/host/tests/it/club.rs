//! Round robins.

use serde_json::{Value, json};

use crate::support::{Answer, Bench, DAY, Page, new_game, play, refused};

struct Club<'a> {
    bench: &'a Bench,
    id: Value,
    organiser: Page,
    secrets: Vec<Value>,
}

impl Club<'_> {
    fn new(bench: &Bench, players: usize) -> Club<'_> {
        let mut with = new_game("standard", "none");
        with["title"] = json!("Tuesday");
        let mut organiser = bench.page();
        let created = organiser.call("createClub", with).unwrap();
        organiser.secret = created["secret"].clone();
        let id = created["club"].clone();
        organiser.watch("watchClub", created);
        let mut club = Club { bench, id, organiser, secrets: vec![] };
        for player in 0..players {
            let joined = club.join(&format!("p{player}"), &Value::Null).unwrap();
            club.secrets.push(joined["secret"].clone());
        }
        club
    }

    fn join(&self, name: &str, secret: &Value) -> Answer {
        self.bench
            .page()
            .call("joinClub", json!({ "club": self.id, "name": name, "secret": secret }))
    }

    fn order(&mut self, command: Value) -> Answer {
        let with = json!({ "club": self.id, "secret": self.organiser.secret, "command": command });
        self.organiser.call("organise", with)
    }

    fn view(&mut self) -> &Value {
        &self.organiser.latest()["club"]
    }

    /// Gives its pairings.
    fn start(&mut self, round: usize) -> Vec<Value> {
        self.order(json!({ "kind": "start", "round": round })).unwrap();
        self.view()["rounds"][round - 1]["pairings"].as_array().unwrap().clone()
    }

    fn sit(&self, pairing: &Value) -> [Page; 2] {
        players(pairing).map(|player| self.bench.watch(&pairing["game"], &self.secrets[player]))
    }

    fn column(&mut self, name: &str) -> Value {
        self.view()["standings"].as_array().unwrap().iter().map(|row| row[name].clone()).collect()
    }
}

fn players(pairing: &Value) -> [usize; 2] {
    serde_json::from_value(pairing["players"].clone()).unwrap()
}

#[test]
fn three_play_three_rounds_with_a_bye_each() {
    let bench = Bench::new();
    let mut club = Club::new(&bench, 3);
    for round in 1..=3 {
        let pairing = club.start(round).remove(0);
        assert_eq!(club.order(json!({ "kind": "start", "round": round })), refused("stale"));
        assert_eq!(club.order(json!({ "kind": "start", "round": round + 1 })), refused("not-now"));
        let mut pages = club.sit(&pairing);
        assert_eq!(pages[0].say("abort"), refused("not-now"));
        let [first, second] = players(&pairing);
        pages[usize::from(second < first)].say("resign").unwrap();
        assert_eq!(pages[0].say("offer rematch"), refused("not-now"));
        assert_eq!(club.view()["rounds"][round - 1]["bye"], 3 - first - second);
        assert!(pages[0].sgf().contains("EV[Tuesday]"));
    }
    assert_eq!(
        (club.column("player"), club.column("points")),
        (json!([2, 1, 0]), json!([2.0, 1.0, 0.0]))
    );
    assert_eq!(club.view()["is_over"], true);
    assert_eq!(club.join("late", &Value::Null), refused("no-seat"));
}

#[test]
fn the_sonneborn_berger_score_breaks_ties() {
    let bench = Bench::new();
    let mut club = Club::new(&bench, 4);
    let wins = [[3, 2], [3, 1], [2, 1], [2, 0], [1, 0], [0, 3]];
    for round in 1..=3 {
        for pairing in club.start(round) {
            let verdict = if wins.contains(&players(&pairing)) { "first" } else { "second" };
            club.order(
                json!({ "kind": "adjudicate", "game": pairing["game"], "verdict": verdict }),
            )
            .unwrap();
        }
    }
    assert_eq!(club.column("player"), json!([3, 2, 0, 1]));
    assert_eq!(club.column("sonneborn_berger"), json!([3.0, 2.0, 2.0, 1.0]));
    assert_eq!(club.column("rank"), json!([1, 2, 3, 4]));
}

#[test]
fn a_flag_that_nobody_watches_reaches_the_standings() {
    let bench = Bench::new();
    let mut club = Club::new(&bench, 2);
    let pairing = club.start(1).remove(0);
    play(&mut club.sit(&pairing), "h8");
    bench.pass(61_000);
    club.organiser.await_view(|view| view["club"]["is_over"] == true);
    assert_eq!(club.view()["rounds"][0]["pairings"][0]["points"], json!([1.0, 0.0]));
}

#[test]
fn a_player_who_has_gone_home_holds_up_no_round() {
    let bench = Bench::new();
    let mut club = Club::new(&bench, 3);
    let pairing = club.start(1).remove(0);
    assert_eq!(players(&pairing), [1, 2]);
    let verdict = json!({ "kind": "adjudicate", "game": pairing["game"], "verdict": "second" });
    club.order(verdict).unwrap();
    let [mut absent, _] = club.sit(&pairing);
    assert_eq!(absent.play("h8"), refused("game-over"));
    assert_eq!(absent.game()["outcome"]["how"], "adjudicated");
    club.order(json!({ "kind": "withdraw", "name": "p1" })).unwrap();
    let pairing = club.start(2).remove(0);
    club.order(json!({ "kind": "adjudicate", "game": pairing["game"], "verdict": "neither" }))
        .unwrap();
    assert_eq!(club.start(3), [json!({ "players": [0, 1], "game": null, "points": [1.0, 0.0] })]);
    assert_eq!(club.view()["is_over"], true);
}

#[test]
fn the_organiser_corrects_a_result_and_a_withdrawal_and_gives_a_lost_place_back() {
    let bench = Bench::new();
    let mut club = Club::new(&bench, 3);
    let pairing = club.start(1).remove(0);
    let mut pages = club.sit(&pairing);
    pages[0].say("resign").unwrap();
    club.order(json!({ "kind": "adjudicate", "game": pairing["game"], "verdict": "draw" }))
        .unwrap();
    assert_eq!(club.column("points"), json!([0.5, 0.5, 0.0]));
    assert!(pages[0].sgf().contains("RE[0]"));
    for kind in ["withdraw", "reinstate"] {
        club.order(json!({ "kind": kind, "name": "p0" })).unwrap();
    }
    let game = &club.start(2)[0]["game"];
    let code_by = |secret: &Value| {
        let player = json!({ "club": club.id, "name": "p0" });
        bench.page().call("moveSeat", json!({ "secret": secret, "player": player }))
    };
    assert_eq!(code_by(&club.secrets[1]), refused("not-yours"));
    let claimed = bench.page().call("claimSeat", code_by(&club.organiser.secret).unwrap()).unwrap();
    bench.watch(game, &claimed["secret"]).say("resign").unwrap();
}

#[test]
fn only_the_organiser_organises_and_only_their_own_games() {
    let bench = Bench::new();
    let mut club = Club::new(&bench, 2);
    let mut other = Club::new(&bench, 2);
    for secret in [&club.secrets[0], &other.organiser.secret] {
        let with = json!({ "club": club.id, "secret": secret, "command": { "kind": "start", "round": 1 } });
        assert_eq!(bench.page().call("organise", with), refused("not-yours"));
    }
    let game = club.start(1)[0]["game"].clone();
    assert_eq!(
        other.order(json!({ "kind": "adjudicate", "game": game, "verdict": "draw" })),
        refused("missing")
    );
    assert_eq!(bench.watch(&game, &club.organiser.secret).say("resign"), refused("not-yours"));
}

#[test]
fn the_list_changes_until_the_first_round_and_expires_without_one() {
    let bench = Bench::new();
    let mut club = Club::new(&bench, 2);
    let own = club.organiser.secret.clone();
    assert_eq!(club.join("P0", &Value::Null), refused("name-taken"));
    for _ in 0..2 {
        assert_eq!(club.join("chair", &own).unwrap()["secret"], own);
    }
    club.order(json!({ "kind": "withdraw", "name": "p0" })).unwrap();
    assert_eq!(club.view()["players"].as_array().unwrap().len(), 2);
    assert_eq!(
        (&club.organiser.view["player"], &club.organiser.view["is_organiser"]),
        (&json!(1), &json!(true))
    );
    bench.pass(7 * DAY + 1);
    assert_eq!(club.organiser.read()["problem"]["code"], "missing");
}

#[test]
fn forty_behind_one_address_are_within_the_limits() {
    let bench = Bench::new();
    let mut club = Club::new(&bench, 40);
    let mut tables: Vec<[Page; 2]> =
        club.start(1).iter().map(|pairing| club.sit(pairing)).collect();
    for pages in &mut tables {
        play(pages, "h8");
        pages[1].say("resign").unwrap();
    }
    assert_eq!(club.start(2).len(), 20);
}
