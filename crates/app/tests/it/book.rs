//! The book, the repertoire, and another engine.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use narabe_app::{
    Adviser, Analyst, App, Capacity, Code, Event, Job, LibraryPlatform, Machine, Platform, Player,
    SearchPlatform,
};
use narabe_book::{Eval, Opinion};
use narabe_database::Database;
use serde_json::{Value, json};

use crate::bench::{Bench, Fake, each, moves, position, standard, terms};

/// With an engine that takes the first legal point so many times, and then crashes.
struct WithEngine(Arc<Fake>, Arc<AtomicUsize>);

impl Machine for WithEngine {
    fn steady(&self) -> Duration {
        self.0.steady()
    }

    fn capacity(&self) -> Capacity {
        self.0.capacity()
    }

    fn engines(&self) -> Vec<String> {
        vec!["other".into()]
    }
}

impl LibraryPlatform for WithEngine {
    fn now(&self) -> Duration {
        self.0.now()
    }

    fn open_library(&self) -> Result<Database, narabe_database::Error> {
        self.0.open_library()
    }

    fn notify(&self, event: Event) {
        self.0.notify(event);
    }
}

impl SearchPlatform for WithEngine {
    fn seed(&self) -> u64 {
        self.0.seed()
    }

    fn threads(&self) -> usize {
        self.0.threads()
    }

    fn analyst(&self) -> Analyst {
        self.0.analyst()
    }

    fn player(&self) -> Box<dyn Player> {
        self.0.player()
    }

    fn adviser<'a>(&self, name: &str, _: &'a AtomicBool) -> Option<Adviser<'a>> {
        let left = self.1.clone();
        let advise = move |game: &narabe_rules::Game, _| {
            left.store(left.load(Relaxed).checked_sub(1).ok_or("other crashed")?, Relaxed);
            let actions = game.legal_actions()[..1].to_vec();
            Ok(Opinion { line: actions.clone(), actions, eval: Some(Eval::Points(0)) })
        };
        (name == "other").then(|| Box::new(advise) as Adviser)
    }
}

impl Platform for WithEngine {
    fn spawn(&self, job: Job) {
        self.0.spawn(job);
    }
}

fn with_engine(answers: usize) -> Bench {
    let Bench { fake, .. } = Bench::new();
    let platform = WithEngine(fake.clone(), Arc::new(answers.into()));
    Bench { app: App::new(Arc::new(platform)).unwrap(), fake }
}

fn book(bench: &Bench, position: &Value) -> Value {
    bench.call("book", json!({ "position": position }))
}

fn grow(bench: &Bench, position: &Value, engine: Option<&str>) -> Result<Value, Code> {
    let job = json!({ "position": position, "nodes": 1000, "engine": engine });
    bench.attempt("growBook", json!({ "job": job }))
}

#[test]
fn growth_needs_no_tab_and_goes_on_after_a_restart_until_its_position_is_solved() {
    let mut bench = Bench::new();
    let root = position("mnk:3,3,3", "none", "b2 a1 c3");
    grow(&bench, &root, None).unwrap();
    bench.restart(1000);
    assert_eq!(book(&bench, &root)["growth"]["is_running"], true);
    bench.wait(100);
    bench.run_jobs();
    assert!(bench.take_events().contains(&Event::Book));
    let view = book(&bench, &root);
    assert_eq!(view["known"]["win_rate"], 0.5, "{view}");
    assert_eq!(
        (&view["growth"]["is_running"], &view["growth"]["fault"]),
        (&json!(false), &Value::Null)
    );
    bench.restart(1000);
    assert_eq!(book(&bench, &root)["growth"], Value::Null);
}

#[test]
fn growth_that_is_stopped_searches_no_more() {
    let bench = Bench::new();
    let root = standard("h8 a1 a2");
    grow(&bench, &root, None).unwrap();
    bench.call("growBook", json!({ "job": null }));
    bench.wait(2000);
    bench.run_jobs();
    let view = book(&bench, &root);
    assert_eq!([&view["known"], &view["growth"]], [&Value::Null; 2]);
    assert_eq!(grow(&bench, &root, Some("/bin/sh")), Err(Code::Missing));
}

#[test]
fn a_book_goes_out_and_in_and_the_opponent_plays_from_it() {
    let [first, second] = [(); 2].map(|()| Bench::new());
    let import = |bench: &Bench, name: &str, base64: &Value| {
        bench.attempt("importBook", json!({ "name": name, "base64": base64, "like": standard("") }))
    };
    // (;B[hh];W[aa]C[book: Black loses])
    let tree = json!("KDtCW2hoXTtXW2FhXUNbYm9vazogQmxhY2sgbG9zZXNdKQ==");
    assert_eq!(import(&first, "a.sgf", &tree), Ok(json!(3)));
    let file = first.call("exportBook", json!({ "position": standard(""), "extension": "db" }));
    assert_eq!(import(&second, "book.db", &file["base64"]), Ok(json!(3)));
    assert_eq!(import(&second, "book.db", &tree), Err(Code::BadInput));
    assert_eq!(book(&second, &standard("h8"))["moves"][0]["claim"], 1.0);

    let game = json!({
        "terms": terms("standard", "none"), "level": 1, "engine_begins": false, "clock": null,
        "names": ["", ""], "uses_book": true
    });
    let view = second.commands(&second.call("newGame", game), "h8");
    second.run_jobs();
    let view = second.game(&view["id"]);
    assert!(["h8 a1", "h8 a15", "h8 o1", "h8 o15"].contains(&moves(&view)), "{}", moves(&view));
}

#[test]
fn a_missed_line_comes_back_sooner_than_a_known_one() {
    let bench = Bench::new();
    let lines = |change: Value| bench.call("repertoire", json!({ "change": change }));
    for line in ["h8 h9 j10 i9 g9", "h8 i9 j10"] {
        lines(json!({ "kind": "mark", "position": standard(line), "seat": 0 }));
    }
    let step = |view: &Value, action: &str| {
        let step = json!({ "done": view["done"], "action": action, "is_clean": true });
        bench.call("drill", json!({ "id": view["id"], "step": step }))
    };
    let start = |id: u8| step(&bench.call("drill", json!({ "id": id, "step": null })), "h8");
    let asked = step(&start(1), "f10");
    assert_eq!((moves(&asked), &asked["progress"]), ("h8 h9 j10 i9", &json!("asks")));
    assert_eq!(step(&asked, "g9")["progress"], "ended");
    let missed = step(&start(2), "a1");
    assert_eq!((&missed["progress"], &missed["expected"]), (&json!("wrong"), &json!(["j10"])));

    let due = || json!([each(&lines(Value::Null), "id"), each(&lines(Value::Null), "is_due")]);
    assert_eq!(due(), json!([[2, 1], [false, false]]));
    bench.skip(3_600_000);
    assert_eq!(due(), json!([[2, 1], [true, false]]));

    let source = json!({ "from": "position", "position": standard("h8 h9 j10 i9 a1 a2") });
    let left = &bench.call("departures", json!({ "source": source }))[0];
    assert_eq!(json!([left["number"], left["is_own"], left["expected"]]), json!([5, true, "g9"]));
    assert_eq!(each(&lines(json!({ "kind": "remove", "id": 2 })), "id"), [1]);
}

#[test]
fn another_engine_analyses_until_its_fault() {
    let bench = with_engine(3);
    let updates = AtomicUsize::new(0);
    let ask = json!({ "engine": "other", "position": standard("h8") });
    let outcome = bench.watch("consult", ask, |opinion| {
        updates.fetch_add(1, Relaxed);
        opinion["rate"]["win_rate"] == 0.5
    });
    assert_eq!((outcome, updates.into_inner()), (Err(Code::EngineFault), 3));
    let unknown = json!({ "engine": "/bin/sh", "position": standard("h8") });
    assert_eq!(bench.attempt("consult", unknown), Err(Code::Missing));
}

#[test]
fn another_engine_grows_the_book_until_its_fault() {
    let bench = with_engine(3);
    let root = standard("b8 c6 b6 b7 c7");
    grow(&bench, &root, Some("other")).unwrap();
    bench.wait(100);
    bench.run_jobs();
    let view = book(&bench, &root);
    assert_eq!(view["growth"]["fault"], "other crashed");
    assert_eq!(view["moves"][0]["known"]["win_rate"], 0.5);
}

#[test]
fn another_engine_plays_and_resigns_at_its_fault() {
    let bench = with_engine(1);
    let game = json!({
        "terms": terms("standard", "none"), "level": 8, "engine_begins": false, "clock": null,
        "names": ["", ""], "engine": "other"
    });
    let mut view = bench.call("newGame", game);
    for stone in ["h8", "h9"] {
        bench.commands(&view, stone);
        bench.run_jobs();
        view = bench.game(&view["id"]);
    }
    assert_eq!(
        (moves(&view).split(' ').count(), &view["engine_fault"]),
        (3, &json!("other crashed"))
    );
}
