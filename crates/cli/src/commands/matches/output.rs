//! Results as text and as JSON.

use std::path::Path;

use narabe_arena::statistics::{Rating, Sprt, Tally};
use narabe_arena::{Ending, GameRecord, Standings, Tournament};
use serde_json::{Value, json};

pub(super) fn record(tally: Tally) -> String {
    format!("+{} -{} ={}", tally.wins, tally.losses, tally.draws)
}

/// Whole lines: the match's figures, or a tournament's cross table; then any forfeits.
pub(super) fn table(tournament: &Tournament, standings: &Standings) -> String {
    let names: Vec<&str> = tournament.players.iter().map(|player| player.name.as_str()).collect();
    let mut lines = match names[..] {
        [first, second] => match_lines(first, second, standings.total(0), tournament.sprt),
        _ => cross_table(&names, standings),
    };
    for (player, name) in
        names.iter().enumerate().filter(|&(player, _)| !standings.forfeits(player).is_empty())
    {
        let forfeits: Vec<String> = standings
            .forfeits(player)
            .iter()
            .map(|(why, count)| format!("{count} {why}"))
            .collect();
        lines.push(format!("Forfeits of {name}: {}", forfeits.join(", ")));
    }
    lines.join("\n") + "\n"
}

fn match_lines(first: &str, second: &str, tally: Tally, sprt: Option<Sprt>) -> Vec<String> {
    let rating = tally.rating();
    let superiority = 100.0 * tally.los();
    let mut lines = vec![
        format!("{first} against {second}: {} ({:.1}%)", record(tally), 100.0 * tally.score()),
        format!(
            "Elo {rating}, likelihood of superiority {superiority:.1}%, pairs {:?}",
            tally.pentanomial
        ),
    ];
    lines.extend(sprt.map(|sprt| {
        let [elo0, elo1] = sprt.elo();
        let [lower, upper] = sprt.bounds();
        let verdict = sprt
            .decision(&tally)
            .map_or("undecided".into(), |accepted| format!("{accepted:?} accepted"));
        format!(
            "SPRT {elo0},{elo1}: LLR {:.2} ({lower:.2} to {upper:.2}), {verdict}",
            sprt.llr(&tally)
        )
    }));
    lines
}

fn cross_table(names: &[&str], standings: &Standings) -> Vec<String> {
    let ranking = standings.ranking();
    let heading = ["", "Engine", "Elo", "±95%", "Score", "Games"].map(String::from);
    let mut rows = vec![
        heading
            .into_iter()
            .chain((1..=names.len()).map(|rank| rank.to_string()))
            .collect::<Vec<_>>(),
    ];
    for (rank, &(player, rating)) in ranking.iter().enumerate() {
        let total = standings.total(player);
        let mut row = vec![(rank + 1).to_string(), names[player].into()];
        row.extend(rating.cells());
        row.extend([format!("{:.1}%", 100.0 * total.score()), total.games().to_string()]);
        let meetings = ranking.iter().map(|&(other, _)| standings.between(player, other));
        row.extend(
            meetings.map(|tally| if tally.games() == 0 { "·".into() } else { record(tally) }),
        );
        rows.push(row);
    }
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width).collect();
    let cell = |(column, text): (usize, &String)| match (column, widths[column]) {
        (1, width) => format!("{text:width$}"),
        (_, width) => format!("{text:>width$}"),
    };
    rows.iter().map(|row| row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ")).collect()
}

pub(super) fn game_json(tournament: &Tournament, game: &GameRecord) -> Value {
    let [black, white] = game.players.map(|player| &tournament.players[player].name);
    json!({
        "game": game.number,
        "black": black,
        "white": white,
        "result": game.result(),
        "reason": game.reason.to_string(),
        "detail": game.detail,
        "moves": game.actions().map(|action| action.to_string()).collect::<Vec<_>>(),
    })
}

pub(super) fn result_json(
    tournament: &Tournament,
    standings: &Standings,
    ending: Ending,
    games: &Path,
) -> Value {
    let tally = standings.total(0);
    let name = |player: usize| &tournament.players[player].name;
    let results =
        |tally: Tally| json!({ "wins": tally.wins, "losses": tally.losses, "draws": tally.draws });
    let engine = |(player, rating): (usize, Rating)| {
        let met = (0..tournament.players.len())
            .filter(|&other| standings.between(player, other).games() > 0);
        let against =
            met.map(|other| (name(other).clone(), results(standings.between(player, other))));
        json!({
            "name": name(player),
            "rating": rating.elo,
            "rating_error": rating.error,
            "rating_interval": [rating.low, rating.high],
            "against": Value::Object(against.collect()),
            "forfeits": standings.forfeits(player),
        })
    };
    let sprt = tournament.sprt.map(|sprt| {
        let accepted = sprt.decision(&tally).map(|accepted| format!("{accepted:?}"));
        json!({ "llr": sprt.llr(&tally), "bounds": sprt.bounds(), "accepted": accepted })
    });
    let mut result = results(tally);
    result["elo"] = tally.rating().elo.into();
    result["elo_error"] = tally.rating().error.into();
    // An infinite end becomes null.
    result["elo_interval"] = [tally.rating().low, tally.rating().high].into();
    result["los"] = tally.los().into();
    result["pentanomial"] = tally.pentanomial.into();
    result["sprt"] = sprt.into();
    result["games"] = standings.games().into();
    result["finished"] = (ending != Ending::Interrupted).into();
    result["output"] = games.to_string_lossy().into();
    result["engines"] = standings.ranking().into_iter().map(engine).collect();
    result
}
