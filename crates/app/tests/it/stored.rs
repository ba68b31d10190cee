//! Games as releases have stored them.

use narabe_app::LibraryPlatform;
use narabe_formats::Record;
use serde_json::{Value, json};

use crate::bench::{Bench, moves};

const RESIGNED: &str = "(;FF[4]GM[4]XV[1]SZ[15]RU[standard]PB[ann]PW[bob]RE[B+R]RO[07:25:55Z]DT[2026-12-26];B[hh];W[ig];B[jf])";

/// A library with that game, and with this state.
fn with_game(state: &str) -> (Bench, Value) {
    let bench = Bench::new();
    let database = bench.fake.open_library().unwrap();
    let record = Record::from_sgf(RESIGNED).unwrap();
    database.add_game(&record).unwrap();
    // The same moves, begun at another time of that day.
    database.add_game(&Record::from_sgf(&RESIGNED.replace("07:25", "08:00")).unwrap()).unwrap();
    let id = database.add_study(&record, "game", state).unwrap().id;
    let view = bench.game(&json!(id));
    (bench, view)
}

#[test]
fn a_resignation_of_each_format_is_shown_and_taken_back() {
    for state in [include_str!("../game-1.json"), include_str!("../game-2.json")] {
        let (bench, view) = with_game(state);
        let ending = json!({ "winner": "black", "reason": "resignation" });
        assert_eq!(view["board"]["due"]["ending"], ending);
        let view = bench.commands(&view, "undo");
        assert_eq!(moves(&view), "h8 i9 j10");
        assert_eq!(view["clocks"], json!({ "milliseconds": [301_500, 290_250], "running": 1 }));
        assert_eq!(bench.results().len(), 1);
    }
}

#[test]
fn a_library_of_the_first_release_opens_whole() {
    let bench = Bench::with_library(include_bytes!("../../../cli/tests/stored/library-1.db"));
    bench.wait(1000);
    let game = bench.game(&json!(2));
    assert_eq!(game["clocks"], json!({ "milliseconds": [300_000, 302_750], "running": 0 }));
    assert_eq!(moves(&bench.commands(&game, "j10")), "h8 i9 j10");
    let study = |id| json!({ "source": { "from": "study", "id": id } });
    let reviewed = bench.node(&study(3), &json!(8));
    assert_eq!(reviewed["review"]["moves"].as_array().unwrap().len(), 8);
    let proved = bench.node(&study(4), &json!(20));
    assert_eq!(proved["known"], json!({ "win_rate": 1.0, "source": "mate" }));
    assert_eq!((&proved["comment"], &proved["proof"]), (&json!("Too late. 太晚了"), &json!(1)));
}
