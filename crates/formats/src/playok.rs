//! PlayOK's text. Its tags, its result and the places of its words name seats, not colours.

use narabe_rules::{Action, Color, Game, Move, NotAPoint, Opening, Point, RuleSet, Status};

use crate::draft::{Draft, not_understood};
use crate::tagged::{self, TaggedGame, show_tag};
use crate::text::excerpt;
use crate::tokens::{MoveToken, result_word, tokens};
use crate::{CannotWrite, Record, flatten, normal_date, tag};

const TAGS: [(&str, &str); 10] = [
    ("Event", tag::EVENT),
    ("Site", tag::PLACE),
    ("Date", tag::DATE),
    ("Round", tag::ROUND),
    ("Black", tag::PLAYERS[0]),
    ("White", tag::PLAYERS[1]),
    ("BlackElo", tag::RATINGS[0]),
    ("WhiteElo", tag::RATINGS[1]),
    ("BlackRank", tag::RATINGS[0]),
    ("WhiteRank", tag::RATINGS[1]),
];

/// The numbers of the site's games of five.
const GAME_TYPES: [&str; 2] = ["60", "61"];
/// The site writes none of these, but programs that borrow its form do.
const RULE_TAGS: [&str; 4] = ["rule", "rules", "ruleset", "variant"];

pub(crate) fn read(mut game: TaggedGame) -> Result<Draft, String> {
    let game_type = game.take("GameType");
    let (mut draft, moves) = game.into_draft(&TAGS);
    if let Some(game_type) = game_type {
        read_game_type(&game_type, &mut draft)?;
    }
    let names_rules = |tag: &(&str, &str)| RULE_TAGS.contains(&&tag.0.to_ascii_lowercase()[..]);
    let stated = draft
        .tags
        .iter()
        .find(names_rules)
        .map(|(name, value)| (show_tag(name, value), value.to_owned()));
    if let Some((place, name)) = stated {
        draft.state_rules(&name, &place);
    }
    if let Some(date) = draft.tags.get(tag::DATE) {
        draft.tags.set(tag::DATE, &normal_date(date).unwrap_or_default());
    }
    // The draft has its result already.
    let moves: Vec<MoveToken> =
        tokens(&moves).filter(|word| !matches!(word, MoveToken::Result(_))).collect();
    read_moves(&moves, &mut draft)
        .map_err(|(number, word, cause)| format!("move {number} ({}): {cause}", excerpt(word)))?;
    Ok(draft)
}

/// The game's number and the board's side, as in `61,15`.
fn read_game_type(text: &str, draft: &mut Draft) -> Result<(), String> {
    let place = show_tag("GameType", text);
    let mut parts = text.split(',').map(str::trim);
    match parts.next().unwrap_or_default() {
        known if GAME_TYPES.contains(&known) => {}
        number if number.parse::<u64>().is_ok() => draft.doubt = Some(not_understood(&place)),
        name => draft.state_rules(name, &place),
    }
    let size = parts.next().map(str::parse).transpose();
    draft.size = size.map_err(|cause| format!("GameType: {cause}"))?;
    Ok(())
}

/// The number of the move, the word, and what is wrong with it.
type BadToken<'a> = (usize, &'a str, NotAPoint);

/// The slots of a game, which the two seats fill by turns.
#[derive(Default)]
struct Slots {
    /// With renju's two offered 5ths.
    moves: Vec<Move>,
    /// After how many moves which colour was chosen, and by which seat.
    choice: Option<(usize, Color, usize)>,
    /// The seat that laid the last stone, or passed.
    last_seat: usize,
    is_renju: bool,
    has_offers: bool,
}

impl Slots {
    fn read<'a>(slots: &[MoveToken<'a>]) -> Result<Slots, BadToken<'a>> {
        let points: Vec<&MoveToken> =
            slots.iter().filter(|word| matches!(word, MoveToken::Point(_))).collect();
        let is_renju = slots.get(1) == Some(&MoveToken::Skip);
        let has_offers = is_renju && points.get(6).is_some_and(|kept| points[4..6].contains(kept));
        // The kept 5th is the seventh point. A game may end before it.
        let opening_points = if has_offers || points.len() < 7 { 7 } else { 5 };
        let choice_slot = slots.iter().position(|word| matches!(word, MoveToken::Color(_)));
        let mut game = Slots { is_renju, has_offers, ..Slots::default() };
        for (at, &word) in slots.iter().enumerate() {
            let seat = at % 2;
            let count = game.moves.len();
            // In the opening `--` fills the slot of a seat that has nothing to do. Later it is a pass.
            let is_idle = match game.choice {
                _ if is_renju => {
                    count <= opening_points && at > 0 && slots[at - 1] != MoveToken::Skip
                }
                Some((_, color, chooser)) => (seat == chooser) != (color.index() == count % 2),
                None => choice_slot.is_some(),
            };
            let played = match word {
                MoveToken::Color(color) => {
                    game.choice = Some((count, color, seat));
                    continue;
                }
                MoveToken::Point(text) | MoveToken::Other(text) => {
                    text.parse::<Point>().map_err(|cause| (count + 1, text, cause))?.into()
                }
                MoveToken::Skip if is_idle => continue,
                _ => Move::Pass,
            };
            game.moves.push(played);
            game.last_seat = seat;
        }
        Ok(game)
    }
}

/// Also reads a plain list, in which each seat has its own colour.
pub(crate) fn read_moves<'a>(
    words: &[MoveToken<'a>],
    draft: &mut Draft,
) -> Result<(), BadToken<'a>> {
    let mut slots = vec![];
    // PlayOK has one choice of colours. More such words only say whose move it is.
    let has_labels = words.iter().filter(|word| matches!(word, MoveToken::Color(_))).count() > 1;
    for &word in words {
        match word {
            MoveToken::Number(_) | MoveToken::Result(Status::Ongoing) => {}
            MoveToken::Color(_) if has_labels => {}
            MoveToken::Result(result) => draft.result = result,
            MoveToken::Resignation => draft.is_conceded = true,
            _ => slots.push(word),
        }
    }
    // No game has a dash in every second slot: there it only parts the moves.
    if slots.len() > 5 && slots.iter().skip(1).step_by(2).all(|word| *word == MoveToken::Skip) {
        slots.retain(|word| *word != MoveToken::Skip);
    }
    let Slots { mut moves, choice, last_seat, is_renju, has_offers } = Slots::read(&slots)?;
    let offers: Vec<Point> =
        if has_offers { moves.drain(4..6).filter_map(Move::point).collect() } else { vec![] };
    let is_swapped = match choice {
        _ if moves.len() >= 6 => last_seat != (moves.len() - 1) % 2,
        Some((_, color, seat)) => color.index() != seat,
        None => false,
    };
    if is_swapped && (choice.is_some() || is_renju) {
        draft.exchange_players();
    }
    if is_renju {
        draft.usual_rules = &[RuleSet::RENJU];
    } else if slots.contains(&MoveToken::Skip) && moves.contains(&Move::Pass) {
        // The site's Gomoku has passes too, so this one is no sign of renju.
        draft.rules.get_or_insert(RuleSet::STANDARD);
    }
    let protocol = choice
        .and_then(|(at, color, _)| with_protocol(&moves, (at, color), &offers, is_renju, draft));
    if let Some((opening, actions)) = protocol {
        draft.opening = opening;
        actions.into_iter().for_each(|action| draft.push(action));
        return Ok(());
    }
    draft.remarks.extend(choice.map(|(at, color, _)| {
        format!("“{color}” after move {at} is no step of swap2 or rif, and is left out")
    }));
    let other = offers.iter().find(|&&offer| moves[4] != offer.into());
    other.into_iter().for_each(|other| draft.tags.set(tag::FIFTHS, &other.to_string()));
    moves.into_iter().for_each(|played| draft.push(played));
    Ok(())
}

/// The moves with the steps of Swap2 or of RIF's opening, if the referee agrees that it was that.
fn with_protocol(
    moves: &[Move],
    (at, color): (usize, Color),
    offers: &[Point],
    is_renju: bool,
    draft: &Draft,
) -> Option<(Opening, Vec<Action>)> {
    let mut actions: Vec<Action> = moves.iter().map(|&played| played.into()).collect();
    if let Some(kept) = moves.get(4).and_then(|kept| kept.point()).filter(|_| !offers.is_empty()) {
        actions.splice(4..5, offers.iter().copied().map(Action::Offer).chain([Action::Keep(kept)]));
    }
    actions.insert(at.min(actions.len()), Action::Choose(color));
    if !is_renju && at == 5 {
        actions.insert(3, Action::Add);
    }
    let (rules, opening) = if is_renju {
        (RuleSet::RENJU, "rif".parse().ok()?)
    } else {
        (RuleSet::STANDARD, Opening::SWAP2)
    };
    let mut game =
        Game::with_opening(rules.with_size(draft.size.unwrap_or(rules.size())).ok()?, opening)
            .ok()?;
    let is_step = |action: &Action| !matches!(action, Action::Move(_));
    let steps = actions.iter().rposition(is_step)? + 1;
    actions[..steps].iter().all(|&action| game.play(action).is_ok()).then_some((opening, actions))
}

pub(crate) fn write(record: &Record) -> Result<String, CannotWrite> {
    let size = record.rules.size();
    if size.width() != size.height() {
        return Err(CannotWrite::new(format!("it has only square boards, not {size}")));
    }
    let rules = flatten::standard_on(size)?;
    // As the second word, `--` would mean renju.
    let has_passes = record.tree.moves().take(2).all(|played| played != Move::Pass);
    let word =
        |(played, _): (Move, _)| played.point().map_or("--".into(), |point| point.to_string());
    let moves: Vec<String> =
        flatten::line(record, rules, has_passes)?.into_iter().map(word).collect();
    let mut tags = record.tags.clone();
    tags.set(tag::DATE, &record.date().unwrap_or_default().replace('-', "."));
    let stated = [("GameType", format!("60,{}", size.width()))];
    Ok(tagged::write(&stated, &TAGS[..8], &tags, &moves, result_word(record.result)))
}
