//! The steps of Soosyrv-8, which Yixin-Board spells "soosorv".

use std::fmt;

/// What `yxsoosorvstep1` to `6` ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoosyrvStep {
    /// Step 1: place the first three stones.
    Open,
    /// Step 2: say whether to swap, and so take Black.
    FirstSwap,
    /// Step 3: play move 4, and declare the number of 5ths.
    Fourth,
    /// Step 4: with so many 5ths declared, say whether to swap, and so take White.
    SecondSwap(u16),
    /// Step 5: offer so many 5ths.
    Offer(u16),
    /// Step 6: keep one of the offers.
    Keep,
}

impl SoosyrvStep {
    pub(crate) const COMMAND: &str = "yxsoosorvstep";

    /// Reads the step's number, and the rest of its line.
    pub(crate) fn parse(number: &str, rest: &str) -> Result<SoosyrvStep, &'static str> {
        let fifths = || rest.parse().map_err(|_| "give the number of 5th moves");
        match number {
            "1" => Ok(SoosyrvStep::Open),
            "2" => Ok(SoosyrvStep::FirstSwap),
            "3" => Ok(SoosyrvStep::Fourth),
            "4" => fifths().map(SoosyrvStep::SecondSwap),
            "5" => fifths().map(SoosyrvStep::Offer),
            "6" => Ok(SoosyrvStep::Keep),
            _ => Err("the steps are from 1 to 6"),
        }
    }
}

/// The first line of its request.
impl fmt::Display for SoosyrvStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(SoosyrvStep::COMMAND)?;
        match self {
            SoosyrvStep::Open => write!(f, "1"),
            SoosyrvStep::FirstSwap => write!(f, "2"),
            SoosyrvStep::Fourth => write!(f, "3"),
            SoosyrvStep::SecondSwap(fifths) => write!(f, "4 {fifths}"),
            SoosyrvStep::Offer(fifths) => write!(f, "5 {fifths}"),
            SoosyrvStep::Keep => write!(f, "6"),
        }
    }
}
