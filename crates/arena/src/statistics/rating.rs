use std::fmt;

/// An interval is shown by its two ends if one arm is so many times as long as the other.
const LOPSIDED: f64 = 1.5;

/// An Elo figure, and its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// The estimate. It is always finite.
    pub elo: f64,
    /// About half the interval's width. It is always finite, and means little if an end is not.
    pub error: f64,
    /// The interval's lower end; infinite if the results set none.
    pub low: f64,
    /// Its upper end, likewise.
    pub high: f64,
    /// Every game was won, or lost. The estimate is then a mere convention, and is not shown.
    pub is_sweep: bool,
}

impl Rating {
    /// The figure and its margin, as two cells of a table.
    pub fn cells(&self) -> [String; 2] {
        let Rating { elo, error, low, high, is_sweep } = *self;
        let whole = |elo: f64| format!("{:+}", elo.round() as i64);
        match (low.is_finite(), high.is_finite()) {
            (false, false) => [whole(elo), "∞".into()],
            (false, true) if is_sweep => [format!("< {}", whole(high)), String::new()],
            (true, false) if is_sweep => [format!("> {}", whole(low)), String::new()],
            (false, true) => [whole(elo), format!("< {}", whole(high))],
            (true, false) => [whole(elo), format!("> {}", whole(low))],
            _ if self.is_lopsided() => {
                [whole(elo), format!("{}/{}", whole(low - elo), whole(high - elo))]
            }
            _ => [whole(elo), format!("{error:.0}")],
        }
    }

    fn is_lopsided(&self) -> bool {
        let [below, above] = [self.elo - self.low, self.high - self.elo];
        // Nor may `±` take in zero where the interval leaves it out.
        let is_significant = self.low > 0.0 || self.high < 0.0;
        below.max(above) > LOPSIDED * below.min(above)
            || is_significant && self.error >= self.elo.abs()
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Rating { elo, error, low, high, is_sweep } = *self;
        match (low.is_finite(), high.is_finite()) {
            (false, false) => write!(f, "{elo:+.1} (too few games for an interval)"),
            (false, true) if is_sweep => write!(f, "below {high:+.1} (95%, one-sided)"),
            (true, false) if is_sweep => write!(f, "above {low:+.1} (95%, one-sided)"),
            (false, true) => write!(f, "{elo:+.1} (below {high:+.1} at 95%, one-sided)"),
            (true, false) => write!(f, "{elo:+.1} (above {low:+.1} at 95%, one-sided)"),
            _ if self.is_lopsided() => write!(f, "{elo:+.1} ({low:+.1} to {high:+.1})"),
            _ => write!(f, "{elo:+.1} ± {error:.1}"),
        }
    }
}
