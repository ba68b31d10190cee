//! Elo over the games played, as SVG.

use super::escape;
use crate::statistics::Rating;

const WIDTH: f64 = 900.0;
const HEIGHT: f64 = 280.0;
const COLORS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];

/// A line for each curve, in a band of its 95% interval, and a legend.
pub(super) fn draw(curves: &[Vec<(u64, Rating)>], names: &[&str]) -> String {
    let Some(&(games, _)) = curves[0].last() else { return "<p>No game has ended yet.</p>".into() };
    // The first estimates swing wildly, and would flatten all the rest.
    let settled = curves.iter().flatten().filter(|(played, _)| 4 * played >= games);
    let ends = settled.flat_map(|(_, rating)| {
        [rating.low.max(rating.elo - 400.0), rating.high.min(rating.elo + 400.0)]
    });
    let (low, high) =
        ends.fold((-10.0, 10.0), |(low, high): (f64, f64), end| (low.min(end), high.max(end)));
    let step = round_step((high - low) / 6.0);
    let (low, high) = ((low / step).floor() * step, (high / step).ceil() * step);
    let x = |played: f64| WIDTH * played / games as f64;
    let y = |elo: f64| HEIGHT * (high - elo) / (high - low);

    let mut axes = String::new();
    for elo in (0..=((high - low) / step).round() as u32).map(|at| low + f64::from(at) * step) {
        let y = y(elo);
        let class = if elo == 0.0 { "zero" } else { "grid" };
        axes += &format!(
            r#"<path class="{class}" d="M0 {y:.1}H{WIDTH}"/><text class="y" x="-8" y="{y:.1}">{elo}</text>"#
        );
    }
    for played in (0..=games).step_by(round_step(games as f64 / 8.0) as usize) {
        axes += &format!(
            r#"<text class="x" x="{:.1}" y="{}">{played}</text>"#,
            x(played as f64),
            HEIGHT + 20.0
        );
    }

    let mut lines = String::new();
    let mut legend = String::new();
    for ((curve, name), color) in curves.iter().zip(names).zip(COLORS.iter().cycle()) {
        let trace = |figure: fn(Rating) -> f64| {
            let point = move |&(played, rating): &(u64, Rating)| {
                let elo = figure(rating).clamp(2.0 * low - high, 2.0 * high - low);
                format!("{:.1},{:.1} ", x(played as f64), y(elo))
            };
            curve.iter().map(point)
        };
        let band: String =
            trace(|rating| rating.high).chain(trace(|rating| rating.low).rev()).collect();
        let line: String = trace(|rating| rating.elo).collect();
        lines += &format!(
            r#"<polygon points="{band}" fill="{color}"/><polyline points="{line}" stroke="{color}"/>"#
        );
        legend += &format!(r#"<li style="color:{color}">{}</li>"#, escape(name));
    }
    format!(
        r#"<svg class="chart" viewBox="-50 -12 {} {}" role="img" aria-label="Elo over the games played">{axes}<svg width="{WIDTH}" height="{HEIGHT}">{lines}</svg></svg><ul class="legend">{legend}</ul>"#,
        WIDTH + 75.0,
        HEIGHT + 40.0,
    )
}

/// The least of 1, 2, 5, 10, 20 and so on that is not below this.
fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.max(1.0).log10().floor());
    [1.0, 2.0, 5.0]
        .map(|digit| digit * power)
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(10.0 * power)
}
