use narabe_worker::built_in;

use crate::file::COARSE_STEP;
use crate::layout::{EMBEDDING, FIRST_BIAS, PARAMETER_LIMIT, PARAMETERS};

/// A stored parameter is its real value times two to this power.
pub(crate) const STORED_BITS: u32 = 12;
const STORED_ONE: f32 = (1 << STORED_BITS) as f32;
const _: () = assert!(STORED_ONE * PARAMETER_LIMIT == -(i16::MIN as f32));

/// A network's parameters, in the order of [`layout`](crate::layout).
#[derive(Clone, PartialEq, Eq)]
pub struct Weights {
    pub(crate) parameters: Box<[i16]>,
    pub(crate) rule_sets: String,
}

/// The networks built into the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shipped {
    /// For games that an overline wins.
    Freestyle,
    /// For games that only an exact five wins.
    Standard,
    /// For games with fouls.
    Renju,
    /// For games that refuse a double three.
    Omok,
    /// For games in which a five that is shut in does not win.
    Caro,
    /// For games with captures.
    Captures,
    /// For rows of six with two stones a turn.
    Connect6,
    /// The threat network, for the solver's VCT search under any rules. Its value is how small a
    /// win by threats Black has, and not a chance of winning.
    Threats,
}

impl Weights {
    /// What a threat network has in place of [rule sets](Self::rule_sets).
    pub const THREATS: &str = "threats";

    /// One of the built-in networks.
    pub fn shipped(network: Shipped) -> Weights {
        let bytes = match network {
            Shipped::Freestyle => built_in!("../weights", "freestyle.net"),
            Shipped::Standard => built_in!("../weights", "standard.net"),
            Shipped::Renju => built_in!("../weights", "renju.net"),
            Shipped::Omok => built_in!("../weights", "omok.net"),
            Shipped::Caro => built_in!("../weights", "caro.net"),
            Shipped::Captures => built_in!("../weights", "captures.net"),
            Shipped::Connect6 => built_in!("../weights", "connect6.net"),
            Shipped::Threats => built_in!("../weights", "threats.net"),
        };
        Weights::from_bytes(bytes).expect("a test reads every shipped network")
    }

    /// Rounds the parameters that a trainer has learnt from games of these rule sets.
    ///
    /// # Panics
    /// If there are not exactly [`PARAMETERS`] of them.
    pub fn from_floats(parameters: &[f32], rule_sets: &str) -> Weights {
        assert_eq!(parameters.len(), PARAMETERS);
        let rounded = parameters.iter().map(|value| (value * STORED_ONE).round() as i16);
        let mut parameters: Box<[i16]> = rounded.collect();
        // Inference rounds the embedding's sums as coarsely, and this halves the file.
        for stored in EMBEDDING.of_mut(&mut parameters).as_flattened_mut() {
            *stored = stored.saturating_add(COARSE_STEP / 2) & -COARSE_STEP;
        }
        Weights { parameters, rule_sets: rule_sets.into() }
    }

    /// The names of the rule sets that it last learnt from. A file of version 1 has none.
    pub fn rule_sets(&self) -> &str {
        &self.rule_sets
    }

    /// A threat network for White's attack. Only the first layer's bias tells the colours apart.
    pub fn with_colors_exchanged(mut self) -> Weights {
        FIRST_BIAS.of_mut(&mut self.parameters).swap(0, 1);
        self
    }

    /// The parameters, for a trainer to go on from.
    pub fn to_floats(&self) -> Vec<f32> {
        self.parameters.iter().map(|&stored| f32::from(stored) / STORED_ONE).collect()
    }
}
