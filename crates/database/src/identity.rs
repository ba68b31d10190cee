//! Which records are the same game.

use narabe_formats::{Record, tag};
use narabe_rules::Color;
use xxhash_rust::xxh3::xxh3_128;

/// Two records are one game if their kinds of game, their trees of stones and these facts agree. Comments,
/// times and the exact rule set are left out, since they depend on the format that a game came in.
pub(crate) fn hash(record: &Record, facts: &[String]) -> [u8; 16] {
    let tree = &record.tree;
    let mut bytes: Vec<u8> = crate::schema::kind(&record.rules)
        .into_iter()
        .flat_map(|part| (part as u16).to_le_bytes())
        .collect();
    for fact in
        facts.iter().map(String::as_str).chain([record.tags.get(tag::ROUND).unwrap_or_default()])
    {
        bytes.extend(fact.bytes().chain([0]));
    }
    let mut add =
        |kind: usize, index: usize| bytes.extend(((kind << 10 | index) as u16).to_le_bytes());
    for visit in tree.walk() {
        match visit {
            narabe_formats::Visit::Enter(id) => {
                for (point, stone) in
                    tree[id].notes().set_up.iter().flat_map(|set_up| &set_up.points)
                {
                    add(2 + stone.map_or(2, Color::index), point.index());
                }
                if let Some((played, color)) = tree[id].as_move() {
                    add(color.index(), played.point().map_or(1023, |point| point.index()));
                }
            }
            narabe_formats::Visit::Leave(id) if tree[id].as_move().is_some() => add(5, 0),
            narabe_formats::Visit::Leave(_) => {}
        }
    }
    xxh3_128(&bytes).to_le_bytes()
}
