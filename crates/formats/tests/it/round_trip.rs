//! Write, then read: the same record, less exactly what the writer said that it dropped.

use fastrand::Rng;
use narabe_formats::{
    Format, Loss, Mark, NodeId, Record, SetUp, Step, Tree, Writer, tag, write_one,
};
use narabe_rules::{Action, Color, Game, Move, Opening, RuleSet, Status, Task};

use crate::{only, read};

const TERMS: [(&str, &str, &str); 14] = [
    ("standard", "15", "none"),
    ("renju", "15", "none"),
    ("freestyle", "20", "none"),
    ("standard", "19", "none"),
    ("standard", "15", "swap2"),
    ("freestyle", "20", "swap:4,1,2"),
    ("renju", "15", "taraguchi-10"),
    ("renju", "15", "soosyrv-8"),
    ("pente", "19", "pro"),
    ("connect6", "19", "none"),
    ("connect4", "7x6", "none"),
    ("caro+handicap", "15", "none"),
    ("omok+no44", "26x9", "none"),
    ("connect:9,9,5,3,2", "9", "none"),
];
const TEXTS: [&str; 12] = [
    "plain",
    "two words",
    "a]b\\c:d",
    "=1+1",
    "<script>&\"'",
    "Dvořák",
    "Иванов Пётр",
    "中村 茂",
    "two\nlines",
    "1,2",
    "(;GM[4]",
    "[team]name",
];

fn random_action(game: &Game, random: &mut Rng) -> Action {
    let centre = game.rules().size().centre();
    let mut points: Vec<_> = game.legal_points().collect();
    points.sort_by_key(|point| {
        point.column().abs_diff(centre.column()).max(point.row().abs_diff(centre.row()))
    });
    match game.task() {
        Task::Choose { or_add: 1.., .. } if random.bool() => Action::Add,
        Task::Choose { .. } => Action::Choose(Color::ALL[random.usize(..2)]),
        Task::Declare { .. } => Action::Declare(random.u16(1..4)),
        _ if points.is_empty() || random.u8(..30) == 0 && game.check(Move::Pass).is_ok() => {
            Move::Pass.into()
        }
        _ => game.action_on(points[random.usize(..points.len().min(12))]),
    }
}

fn grow(record: &mut Record, mut id: NodeId, mut game: Game, depth: usize, random: &mut Rng) {
    for _ in 0..random.usize(1..60 >> (2 * depth.min(2))) {
        if game.status() != Status::Ongoing {
            break;
        }
        let (before, parent, action) = (game.clone(), id, random_action(&game, random));
        let step = Some(Step::new(action, game.to_move()));
        if record.tree.children(id).any(|child| record.tree[child].step == step) {
            break;
        }
        id = record.tree.add(id, step);
        game.play(action).unwrap();
        if depth < 2 && !before.is_in_opening() && random.u8(..40) == 0 {
            grow(record, parent, before, depth + 1, random);
        }
    }
    if depth == 0 {
        record.result = game.status();
    }
}

pub fn random_record(random: &mut Rng) -> Record {
    let (rules, size, opening) =
        TERMS[random.usize(..TERMS.len()).saturating_sub(random.usize(..4))];
    let rules = rules.parse::<RuleSet>().unwrap().with_size(size.parse().unwrap()).unwrap();
    let mut record = Record::new(rules, opening.parse().unwrap());
    let mut game = record.empty_board();
    if record.opening == Opening::NONE && !rules.has_gravity() && random.u8(..8) == 0 {
        game =
            Game::parse(rules, ["b2,d4/c2/w", "b2,d4/c2,e5/b", "b2,c3,d4/c2/b"][random.usize(..3)])
                .unwrap();
        record = Record::from_game(&game);
    }
    grow(&mut record, NodeId::ROOT, game, 0, random);
    if record.result == Status::Ongoing {
        record.result =
            [Status::Ongoing, Status::Draw, Status::Won(Color::White)][random.usize(..3)];
    }
    let text =
        |random: &mut Rng| TEXTS[random.usize(..TEXTS.len()).saturating_sub(random.usize(..6))];
    for name in [
        tag::PLAYERS[0],
        tag::PLAYERS[1],
        tag::EVENT,
        tag::PLACE,
        tag::ROUND,
        tag::SUMMARY,
        tag::REASON,
        "Rated",
        "a:b",
    ] {
        if random.u8(..3) == 0 {
            record.tags.set(name, text(random));
        }
    }
    record.tags.set(tag::DATE, ["", "2019-08-05", "2019-08", "2019", "spring"][random.usize(..5)]);
    let (line, share) = (record.tree.main_line().collect::<Vec<_>>(), random.u8(..3));
    for id in line {
        let (has_stone, point) = (
            record.tree[id].point().is_some(),
            record.tree[id].point().unwrap_or(rules.size().centre()),
        );
        let notes = record.tree[id].notes_mut();
        match random.u8(..40).checked_div(share) {
            Some(0) => notes.comment = text(random).into(),
            Some(1) => {
                notes.marks =
                    vec![(point, [Mark::Triangle, Mark::Circle][random.usize(..2)].clone())]
            }
            Some(2) => {
                notes.marks = vec![("a1".parse().unwrap(), Mark::Label(text(random).into()))]
            }
            Some(3) if has_stone => notes.milliseconds = Some(random.u32(1..)),
            Some(4) => notes.other = vec![("N".into(), text(random).into())],
            _ => {}
        }
    }
    record
}

/// Everything of a record that these losses do not name.
fn kept(record: &Record, losses: &[Loss], moves: usize) -> String {
    let is_kept = |loss: Loss| !losses.contains(&loss);
    let tags: Vec<_> = record.tags.iter().filter(|tag| is_kept(Loss::Tag(tag.0.into()))).collect();
    let mut parts = vec![format!("{} {tags:?}", record.rules.size())];
    parts.extend(is_kept(Loss::Rules).then(|| record.rules.to_string()));
    parts.extend(is_kept(Loss::Opening).then(|| record.opening.to_string()));
    let set_up =
        record.tree[NodeId::ROOT].notes().set_up.iter().flat_map(|set_up: &SetUp| &set_up.points);
    let main_line = record.tree.main_line().filter_map(|id| record.tree[id].as_move());
    let mut stones: Vec<_> = set_up
        .map(|&(point, color)| (point.into(), color.unwrap()))
        .chain(main_line)
        .take(moves)
        .collect();
    if !is_kept(Loss::SetUp) {
        stones.sort_by_key(|stone| stone.0.point());
    }
    parts.push(format!("{stones:?}"));
    for node in record.tree.nodes() {
        let notes = node.notes();
        let is_whole =
            is_kept(Loss::Variations) && is_kept(Loss::LaterMoves) && is_kept(Loss::SetUp);
        let step = node.step.filter(|_| is_kept(Loss::Opening)).map(|step| step.action());
        parts.extend(
            is_whole
                .then_some(node.as_move())
                .flatten()
                .map(|played| format!("{played:?} {step:?}")),
        );
        parts.extend(
            (is_kept(Loss::Comments) && !notes.comment.is_empty()).then(|| notes.comment.clone()),
        );
        parts.extend(
            notes.marks.iter().filter(|_| is_kept(Loss::Marks)).map(|mark| format!("{mark:?}")),
        );
        parts.extend(
            notes.milliseconds.filter(|_| is_kept(Loss::Times)).map(|time| time.to_string()),
        );
        parts.extend(
            notes
                .other
                .iter()
                .filter(|_| is_kept(Loss::Properties))
                .map(|other| format!("{other:?}")),
        );
    }
    parts.join("\n")
}

fn length(tree: &Tree) -> usize {
    tree.moves().count()
        + tree[NodeId::ROOT].notes().set_up.as_ref().map_or(0, |set_up| set_up.points.len())
}

/// What `docs/formats.md` promises of each format, for text that is plain.
fn must_keep(format: Format, record: &Record) -> Vec<Loss> {
    let is_plain = |name: &&str| {
        record
            .tags
            .get(name)
            .is_some_and(|text| text.chars().all(|c| c.is_alphabetic() || c == ' '))
    };
    let tags = |names: &[&str]| {
        names
            .iter()
            .copied()
            .filter(is_plain)
            .map(|name| Loss::Tag(name.into()))
            .collect::<Vec<_>>()
    };
    let all_tags = tags(&[tag::PLAYERS[0], tag::PLAYERS[1], tag::EVENT, tag::PLACE, tag::ROUND]);
    let alternates = record.rules.plays_like(&RuleSet::RENJU)
        && record.tree[NodeId::ROOT].notes().set_up.is_none();
    match format {
        Format::Moves => vec![Loss::Rules, Loss::Opening],
        Format::PlayOk | Format::Pente | Format::Rif => [all_tags, vec![Loss::Result]].concat(),
        Format::Psq | Format::Rec => tags(&tag::PLAYERS),
        Format::Lib if alternates && record.opening == Opening::NONE => {
            vec![Loss::Variations, Loss::Comments, Loss::LaterMoves]
        }
        Format::Pos if alternates => vec![Loss::LaterMoves],
        _ => vec![],
    }
}

#[test]
fn every_format_keeps_all_that_it_does_not_say_it_drops() {
    write_and_read_random_records(120);
}

#[test]
#[ignore = "slow: `.ci/slow` runs it"]
fn every_format_keeps_many_random_records() {
    write_and_read_random_records(1000);
}

fn write_and_read_random_records(records: usize) {
    for format in Format::ALL {
        let (mut random, mut written, name) =
            (Rng::with_seed(6), 0, format!("game.{}", format.extension()));
        for _ in 0..records {
            let record = random_record(&mut random);
            let Ok((bytes, losses)) = write_one(&record, format, &name).inspect_err(|cause| {
                assert!(
                    format != Format::Sgf && !cause.to_string().contains("read back"),
                    "{cause}\n{}",
                    record.to_sgf()
                );
            }) else {
                continue;
            };
            let (back, context) =
                (only(&bytes, &name), format!("{format} {losses:?}\n{}", record.to_sgf()));
            let moves =
                if losses.contains(&Loss::LaterMoves) { length(&back.tree) } else { usize::MAX };
            assert_eq!(kept(&back, &losses, moves), kept(&record, &losses, moves), "{context}");
            assert!(
                losses.contains(&Loss::Result)
                    || [back.result, Status::Ongoing].contains(&record.result),
                "{context}"
            );
            assert!(
                must_keep(format, &record).iter().all(|loss| !losses.contains(loss)),
                "{context}"
            );
            // No loss is named in vain.
            for at in (0..losses.len())
                .filter(|&at| ![Loss::Result, Loss::SetUp, Loss::LaterMoves].contains(&losses[at]))
            {
                let others = [&losses[..at], &losses[at + 1..]].concat();
                let is_hidden = losses[at] == Loss::Variations
                    && losses.iter().any(|loss| [Loss::SetUp, Loss::LaterMoves].contains(loss));
                // A comment on a step of the opening goes with that step.
                let is_hidden =
                    is_hidden || losses[at] == Loss::Comments && losses.contains(&Loss::Opening);
                assert!(
                    is_hidden || kept(&back, &others, moves) != kept(&record, &others, moves),
                    "{context}"
                );
            }
            if format == Format::Sgf {
                assert_eq!((back, losses), (record, vec![]));
            }
            written += 1;
        }
        assert!(written >= records * 3 / 40, "{format} held only {written}");
    }
}

#[test]
fn a_collection_reads_as_its_games_do_alone() {
    for format in Format::ALL.into_iter().filter(|format| format.holds_many()) {
        let mut random = Rng::with_seed(7);
        for games in (0..24).map(|round| 2 + round % 4) {
            let (mut writer, mut bytes, mut alone) = (Writer::new(format, "all"), vec![], vec![]);
            while alone.len() < games {
                let record = random_record(&mut random);
                if let Ok((more, _)) = writer.add(&record) {
                    bytes.extend(more);
                    alone.push(Ok(only(write_one(&record, format, "one").unwrap().0, "one")));
                }
            }
            bytes.extend(writer.finish());
            assert!(read(&bytes, "all") == alone, "{}", String::from_utf8_lossy(&bytes));
        }
    }
}
