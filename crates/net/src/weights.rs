use narabe_worker::built_in;

use crate::layout::{PARAMETER_LIMIT, PARAMETERS};

/// A stored parameter is its real value times two to this power.
pub(crate) const STORED_BITS: u32 = 12;
const STORED_ONE: f32 = (1 << STORED_BITS) as f32;
const _: () = assert!(STORED_ONE * PARAMETER_LIMIT == -(i16::MIN as f32));

/// A network's parameters, in the order of [`layout`](crate::layout).
#[derive(Clone, PartialEq, Eq)]
pub struct Weights(pub(crate) Box<[i16]>);

/// The networks built into the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shipped {
    /// For games that an overline wins.
    Freestyle,
    /// For games that only an exact five wins.
    Standard,
    /// For games with fouls.
    Renju,
    /// For games in which a five that is shut in does not win.
    Caro,
    /// For games with captures.
    Captures,
    /// For rows of six with two stones a turn.
    Connect6,
}

impl Weights {
    /// One of the built-in networks.
    pub fn shipped(network: Shipped) -> Weights {
        let bytes = match network {
            Shipped::Freestyle => built_in!("../weights", "freestyle.net"),
            Shipped::Standard => built_in!("../weights", "standard.net"),
            Shipped::Renju => built_in!("../weights", "renju.net"),
            Shipped::Caro => built_in!("../weights", "caro.net"),
            Shipped::Captures => built_in!("../weights", "captures.net"),
            Shipped::Connect6 => built_in!("../weights", "connect6.net"),
        };
        Weights::from_bytes(bytes).expect("a test reads every shipped network")
    }

    /// Rounds a trainer's parameters.
    ///
    /// # Panics
    /// If there are not exactly [`PARAMETERS`] of them.
    pub fn from_floats(parameters: &[f32]) -> Weights {
        assert_eq!(parameters.len(), PARAMETERS);
        Weights(parameters.iter().map(|value| (value * STORED_ONE).round() as i16).collect())
    }

    /// The parameters, for a trainer to go on from.
    pub fn to_floats(&self) -> Vec<f32> {
        self.0.iter().map(|&stored| f32::from(stored) / STORED_ONE).collect()
    }
}
