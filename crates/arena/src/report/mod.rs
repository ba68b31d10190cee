//! One web page about a tournament, which needs no other file.
//!
//! `npm run build` in `web/` makes `viewer.js` from `web/src/viewer.ts`. It is committed, so that
//! Rust alone builds the product.

mod chart;

use narabe_rules::Move;
use serde_json::{Value, json};

use crate::statistics::{Rating, Tally};
use crate::{GameRecord, Standings, Tournament};

/// Only the first so many games can be stepped through; all count in the tables.
const MAX_GAMES_SHOWN: usize = 10_000;
/// The chart has about so many points.
const CHART_POINTS: u64 = 150;

pub(crate) struct Report<'a> {
    tournament: &'a Tournament,
    total: u64,
    standings: Standings,
    /// For each charted player, the rating after so many games.
    curves: Vec<Vec<(u64, Rating)>>,
    games: Vec<Value>,
}

impl<'a> Report<'a> {
    pub(crate) fn new(tournament: &'a Tournament, total: u64) -> Report<'a> {
        // Of two players, one curve says all.
        let players = tournament.players.len();
        let curves = vec![vec![]; if players == 2 { 1 } else { players }];
        Report { tournament, total, standings: Standings::new(tournament), curves, games: vec![] }
    }

    pub(crate) fn add(&mut self, game: &GameRecord) -> Result<(), String> {
        self.standings.add(game)?;
        let played = self.standings.games();
        if played.is_multiple_of(2 * self.total.div_ceil(2 * CHART_POINTS).max(1))
            || played == self.total
        {
            for (player, rating) in self.ratings() {
                self.curves
                    .get_mut(player)
                    .into_iter()
                    .for_each(|curve| curve.push((played, rating)));
            }
        }
        if self.games.len() < MAX_GAMES_SHOWN {
            let mut replay = self.tournament.empty_board().map_err(|cause| cause.to_string())?;
            let steps = game.turns.iter().map(|turn| {
                replay.play(turn.action).expect("the game was refereed");
                let is_stone = turn.action.as_move().and_then(Move::point).is_some();
                json!([
                    turn.action.to_string(),
                    is_stone.then(|| turn.color.index()),
                    replay.last_captures().map(|point| point.to_string()).collect::<Value>(),
                    game.seats[turn.seat.index()],
                    turn.time.map(|time| time.as_millis() as u64),
                    turn.eval.map(|eval| eval.to_string()),
                ])
            });
            self.games.push(json!({
                "number": game.number,
                "players": game.players,
                "result": game.result(),
                "detail": game.detail,
                "steps": steps.collect::<Value>(),
            }));
        }
        Ok(())
    }

    pub(crate) fn to_html(&self) -> String {
        let Tournament { rules, players, .. } = self.tournament;
        let names: Vec<&str> = players.iter().map(|player| player.name.as_str()).collect();
        let title = match names[..] {
            [first, second] => escape(&format!("{first} against {second}")),
            _ => format!("A tournament of {} engines", names.len()),
        };
        let size = rules.size();
        let games = &self.games;
        let data = json!({ "width": size.width(), "height": size.height(), "names": names, "games": games });
        format!(
            include_str!("page.html"),
            title = title,
            summary = self.summary(),
            table = self.cross_table(),
            chart = chart::draw(&self.curves, &names),
            // Within a script, only `<` can end the element or open a comment.
            data = data.to_string().replace('<', "\\u003c"),
            style = include_str!("page.css"),
            script = include_str!("viewer.js"),
        )
    }

    /// Of two players, each one's Elo against the other; of more, the joint ratings.
    fn ratings(&self) -> Vec<(usize, Rating)> {
        let mut ranking = self.standings.ranking();
        if ranking.len() == 2 {
            ranking
                .iter_mut()
                .for_each(|(player, rating)| *rating = self.standings.total(*player).rating());
        }
        ranking
    }

    fn summary(&self) -> String {
        let Tournament { rules, players, sprt, .. } = self.tournament;
        let mut parts = vec![format!("{} games of {rules} on {}", self.total, rules.size())];
        let tally = self.standings.total(0);
        if players.len() == 2 {
            let name = escape(&players[0].name);
            parts.push(format!("{:.1}% likely that {name} is the stronger", 100.0 * tally.los()));
            parts.push(format!("pairs from 0 to 2 points: {:?}", tally.pentanomial));
        }
        parts.extend(sprt.map(|sprt| {
            let verdict = sprt
                .decision(&tally)
                .map_or("undecided".into(), |accepted| format!("{accepted:?} accepted"));
            format!("SPRT {:?}: LLR {:.2}, {verdict}", sprt.elo(), sprt.llr(&tally))
        }));
        if self.total > self.games.len() as u64 {
            parts.push(format!("the first {MAX_GAMES_SHOWN} games are listed"));
        }
        parts.join(" · ")
    }

    fn cross_table(&self) -> String {
        let ranking = self.ratings();
        let players = &self.tournament.players;
        let name = |player: usize| escape(&players[player].name);
        let results = |tally: Tally| match tally {
            _ if tally.games() == 0 => "<td></td>".into(),
            Tally { wins, losses, draws, .. } => format!("<td>+{wins} −{losses} ={draws}</td>"),
        };
        let opponents: String =
            ranking.iter().map(|&(player, _)| format!("<th>{}</th>", name(player))).collect();
        let heading = "<th>Engine</th><th>Elo</th><th>±95%</th><th>Score</th>";
        let row = |&(player, rating): &(usize, Rating)| {
            let [elo, error] = rating.cells().map(|cell| escape(&cell));
            let cells: String = ranking
                .iter()
                .map(|&(other, _)| results(self.standings.between(player, other)))
                .collect();
            let forfeits =
                self.standings.forfeits(player).iter().map(|(why, count)| format!("{count} {why}"));
            format!(
                "<tr><th>{}</th><td>{elo}</td><td>{error}</td><td>{:.1}%</td>{cells}<td>{}</td><td>{}</td></tr>\n",
                name(player),
                100.0 * self.standings.total(player).score(),
                players[player].time,
                forfeits.collect::<Vec<_>>().join(", "),
            )
        };
        let rows: String = ranking.iter().map(row).collect();
        format!(
            "<table>\n<tr>{heading}{opponents}<th>Clock</th><th>Forfeits</th></tr>\n{rows}</table>"
        )
    }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
