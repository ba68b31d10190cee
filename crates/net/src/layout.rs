//! The network's sizes, and where each layer lies in the flat list of its parameters.

/// The input features that a line can switch on.
pub const INPUTS: usize = 8788;
/// How many of them it switches on, for each colour's view of it.
pub const INPUTS_PER_VIEW: usize = 4;
/// The numbers in one colour's view, or perspective, of a line.
pub const CHANNELS: usize = 32;
/// The numbers in a row: Black's view, then White's. Both are made by the same weights.
pub const WIDTH: usize = 2 * CHANNELS;
/// The neurons in each hidden layer.
pub const HIDDEN: usize = 32;

/// An activation is clipped to lie between 0 and this.
pub const ACTIVATION_LIMIT: i16 = 2;
/// A neuron is clipped to lie between 0 and this.
pub const NEURON_LIMIT: i16 = 16;
/// The accumulator is divided by two to this power before the first layer.
pub const ACCUMULATOR_SHIFT: u32 = 3;
/// No parameter may be this large, or its negative this small.
pub const PARAMETER_LIMIT: f32 = 8.0;

/// The feature transformer: what each input adds to a view.
pub const EMBEDDING: Block<CHANNELS> = Block { start: 0, rows: INPUTS };
/// From the accumulator, the mover's view first, to the first hidden layer.
pub const FIRST: Block<HIDDEN> = EMBEDDING.then(WIDTH);
/// The first layer's bias with Black to move, and with White.
pub const FIRST_BIAS: Block<HIDDEN> = FIRST.then(2);
/// From the first hidden layer to the second.
pub const SECOND: Block<HIDDEN> = FIRST_BIAS.then(HIDDEN);
/// The second layer's bias.
pub const SECOND_BIAS: Block<HIDDEN> = SECOND.then(1);
/// From the first hidden layer to the policy vector, the mover's view first.
pub const POLICY: Block<WIDTH> = SECOND_BIAS.then(HIDDEN);
/// The policy vector's bias.
pub const POLICY_BIAS: Block<WIDTH> = POLICY.then(1);
/// From the second hidden layer to the value: the logit of the mover's expected result.
pub const VALUE: Block<HIDDEN> = POLICY_BIAS.then(1);
/// The value's bias.
pub const VALUE_BIAS: Block<1> = VALUE.then(1);
/// What a stone a knight's move away adds to a view: one of its own colour, and one of the other.
pub const KNIGHTS: Block<CHANNELS> = VALUE_BIAS.then(2);
/// The length of the whole list.
pub const PARAMETERS: usize = KNIGHTS.end();
/// Version 1 of the files ends before [`KNIGHTS`], which are then zero.
pub const PARAMETERS_OF_VERSION_1: usize = KNIGHTS.start;

/// Each block's name, rows and columns, in order.
pub(crate) const TENSORS: [(&str, [usize; 2]); 10] = [
    ("embedding", EMBEDDING.shape()),
    ("first", FIRST.shape()),
    ("first_bias", FIRST_BIAS.shape()),
    ("second", SECOND.shape()),
    ("second_bias", SECOND_BIAS.shape()),
    ("policy", POLICY.shape()),
    ("policy_bias", POLICY_BIAS.shape()),
    ("value", VALUE.shape()),
    ("value_bias", VALUE_BIAS.shape()),
    ("knights", KNIGHTS.shape()),
];

/// A matrix within the list of parameters: one row for each input, `N` outputs wide.
#[derive(Clone, Copy)]
pub struct Block<const N: usize> {
    start: usize,
    rows: usize,
}

impl<const N: usize> Block<N> {
    /// This block's rows.
    #[inline(always)]
    pub fn of<T>(self, parameters: &[T]) -> &[[T; N]] {
        parameters[self.start..self.end()].as_chunks().0
    }

    /// This block's rows, to change.
    #[inline(always)]
    pub fn of_mut<T>(self, parameters: &mut [T]) -> &mut [[T; N]] {
        parameters[self.start..self.end()].as_chunks_mut().0
    }

    const fn shape(self) -> [usize; 2] {
        [self.rows, N]
    }

    const fn end(self) -> usize {
        self.start + self.rows * N
    }

    const fn then<const M: usize>(self, rows: usize) -> Block<M> {
        Block { start: self.end(), rows }
    }
}
