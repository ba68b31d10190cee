//! The index, held to a search through every game.

use std::collections::HashMap;
use std::ops::ControlFlow;

use fastrand::Rng;
use narabe_database::{Database, Error, Filter};
use narabe_formats::{Record, RulesSource, tag};
use narabe_rules::{Color, Game, Move, RuleSet, Status, Symmetry};

pub(crate) fn ids(database: &Database, filter: &Filter) -> Vec<i64> {
    let mut ids = vec![];
    let found = database.search(filter, |summary| {
        ids.push(summary.id);
        ControlFlow::Continue(())
    });
    found.map(|()| ids).unwrap()
}

fn add(database: &Database, records: &[Record]) -> (u64, u64) {
    let mut import = database.import();
    records.iter().for_each(|record| import.add(record, RulesSource::Stated).unwrap());
    import.finish().map(|done| (done.added, done.duplicates)).unwrap()
}

pub(crate) fn turned(rules: RuleSet, moves: &[Move], symmetry: Symmetry) -> Game {
    let mut game = Game::new(rules);
    moves.iter().for_each(|&played| {
        game.play(narabe_rules::Action::from(played).turned(symmetry)).unwrap()
    });
    game
}

/// The same text for all images of a position.
pub(crate) fn name(game: &Game) -> String {
    Symmetry::of(game.rules())
        .map(|symmetry| turned(*game.rules(), game.moves(), symmetry).to_set_up())
        .min()
        .unwrap()
}

#[test]
fn positions_match_across_move_orders_and_symmetries() {
    for (rules, size) in
        [("renju", "5"), ("pente", "6x5"), ("connect4", "4x5"), ("connect:4,4,4,2,1", "4")]
    {
        let rules = rules.parse::<RuleSet>().unwrap().with_size(size.parse().unwrap()).unwrap();
        let (folder, mut random) = (tempfile::tempdir().unwrap(), Rng::with_seed(3));
        let database = Database::create(&folder.path().join("db")).unwrap();
        // For each position, the games that reached it, each with the position that came next.
        let (mut games, mut reached) =
            (vec![], HashMap::<String, Vec<(i64, Option<String>)>>::new());
        for batch in [400, 1, 1, 2, 30, 5, 200, 1] {
            let mut records = vec![];
            for _ in 0..batch {
                let (mut game, id) = (Game::new(rules), games.len() as i64 + 1);
                for _ in 0..random.usize(..14) {
                    let Some(point) = random.choice(game.legal_points().collect::<Vec<_>>()) else {
                        break;
                    };
                    let before = name(&game);
                    game.play(point).unwrap();
                    reached.entry(before).or_default().push((id, Some(name(&game))));
                }
                reached.entry(name(&game)).or_default().push((id, None));
                let mut record = Record {
                    result: Status::Won(Color::ALL[id as usize % 2]),
                    ..Record::from_game(&game)
                };
                record.tags.set(tag::ROUND, &id.to_string());
                records.push(record);
                games.push(game);
            }
            assert_eq!(add(&database, &[&records[..], &records[..1]].concat()), (batch, 1));
        }
        let removed: Vec<i64> = (300..=games.len() as i64).step_by(4).collect();
        assert_eq!(database.remove_games(&removed).unwrap(), removed.len() as u64);
        assert_eq!(database.remove_games(&removed).unwrap(), 0);
        reached.values_mut().for_each(|games| games.retain(|game| !removed.contains(&game.0)));
        for game in games.iter().step_by(4) {
            let symmetry = random.choice(Symmetry::of(&rules).collect::<Vec<_>>()).unwrap();
            let asked =
                [turned(rules, &game.moves()[..random.usize(..=game.moves().len())], symmetry)];
            let (wanted, found) = (&reached[&name(&asked[0])], database.explore(&asked).unwrap());
            assert_eq!(found.tally.games(), wanted.len() as u64);
            assert_eq!(
                found.tally.wins[0],
                wanted.iter().filter(|game| game.0 % 2 == 0).count() as u64
            );
            let mut played = 0;
            for next in &found.moves {
                let mut after = asked[0].clone();
                after.play(next.played).unwrap();
                let same = wanted.iter().filter(|game| game.1 == Some(name(&after))).count() as u64;
                // Two moves can reach one position by a symmetry that the position before them lacks.
                assert!((1..=same).contains(&next.tally.games()));
                played += next.tally.games();
            }
            assert_eq!(played, wanted.iter().filter(|game| game.1.is_some()).count() as u64);

            let ids =
                ids(&database, &Filter { position: Some(asked.to_vec()), ..Filter::default() });
            assert_eq!(ids, wanted.iter().map(|game| game.0).collect::<Vec<_>>());
            let last = database.game(ids[ids.len() - 1], &asked).unwrap().unwrap();
            assert_eq!(
                last.record.position_after(last.reached_at.unwrap()).unwrap().1.to_set_up(),
                asked[0].to_set_up()
            );
        }
    }
}

#[test]
fn a_game_that_is_taken_back_leaves_nothing_and_its_id_is_not_used_again() {
    let database = Database::in_memory().unwrap();
    let game = Game::parse(RuleSet::RENJU, "h8 i9").unwrap();
    let record = Record::from_game(&game);
    let games = || database.explore(std::slice::from_ref(&game)).unwrap().tally.games();
    assert_eq!([(); 2].map(|()| database.add_game(&record).unwrap()), [1, 2]);
    assert_eq!((database.remove_games(&[2, 2, 9]).unwrap(), games()), (1, 1));
    assert_eq!((database.remove_games(&[1]).unwrap(), games()), (1, 0));
    assert_eq!((database.rule_sets().unwrap(), database.game(1, &[]).unwrap()), (vec![], None));
    let failed =
        database.write_transaction(|| database.add_game(&record).and(Err::<(), _>(Error::Missing)));
    assert!(failed.is_err() && games() == 0);
    assert_eq!((database.add_game(&record).unwrap(), games()), (3, 1));
}

#[test]
fn games_are_found_by_their_tags() {
    let folder = tempfile::tempdir().unwrap();
    let database = Database::create(&folder.path().join("db")).unwrap();
    let records = [
        "(;RU[renju]PB[Пётр Первый]PW[100%]EV[World Cup]DT[2019.08.05]RE[B+];B[hh];W[hg];B[ig])",
        "(;XV[1]OP[swap2]PB[Other]PW[пётр]DT[2020];B[aa])",
        "(;SZ[19]RE[0];B[aa])",
    ];
    add(&database, &records.map(|sgf| Record::from_sgf(sgf).unwrap()));
    let (text, any) = (|text: &str| Some(text.to_owned()), Filter::default);
    for (filter, wanted) in [
        (Filter { player: text("ПЁТР"), is_newest_first: true, ..any() }, vec![2, 1]),
        (Filter { player: text("первый, пётр"), ..any() }, vec![1]),
        (Filter { players: [None, text("%")], ..any() }, vec![1]),
        (Filter { event: text("cup"), ..any() }, vec![1]),
        (Filter { event: text("' OR 1 --"), ..any() }, vec![]),
        (Filter { dates: [text("2019-08"), text("2019-08")], ..any() }, vec![1]),
        (Filter { dates: [text("2019-09"), None], ..any() }, vec![2]),
        (Filter { dates: [text("2020-01-01"), text("2020-12-31")], ..any() }, vec![2]),
        (Filter { dates: [None, text("2020")], ..any() }, vec![1, 2]),
        (Filter { result: Some(Status::Ongoing), ..any() }, vec![2]),
        (Filter { rules: text("standard"), size: "19".parse().ok(), ..any() }, vec![3]),
        (Filter { opening: text("Kagetsu"), ..any() }, vec![1]),
        (Filter { opening: text("swap2"), ..any() }, vec![2]),
    ] {
        assert_eq!(ids(&database, &filter), wanted, "{filter:?}");
    }
}

#[test]
fn a_newer_database_or_another_file_is_refused_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("db");
    assert!(matches!(Database::open(&path), Err(Error::Missing)));
    drop(Database::create(&path).unwrap());
    let ours = std::fs::read(&path).unwrap();
    let with = |at: usize, byte: u8| [&ours[..at], &[byte], &ours[at + 1..]].concat();
    for (bytes, message) in [
        (with(63, 99), "a newer narabe"),
        (with(68, 0), "not a narabe"),
        (b"h8 i9".into(), "not a narabe"),
        (b"h".into(), "not a narabe"),
    ] {
        std::fs::write(&path, &bytes).unwrap();
        assert!(Database::create(&path).err().unwrap().to_string().starts_with(message));
        assert_eq!(std::fs::read(&path).unwrap(), bytes);
    }
}
