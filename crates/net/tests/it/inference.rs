//! The weights file, and that every SIMD path gives the portable path's bits.

use narabe_net::layout::{INPUTS, PARAMETERS};
use narabe_net::{
    Accumulator, BadWeights, Change, Lines, Model, RowInputs, Shipped, Simd, TAKEN, Weights,
};

const ROWS: u16 = 300;

fn random_weights(random: &mut fastrand::Rng, spread: f32) -> Weights {
    let floats: Vec<f32> = (0..PARAMETERS).map(|_| (2.0 * random.f32() - 1.0) * spread).collect();
    Weights::from_floats(&floats)
}

/// Every output of a model through a run of random changes.
fn outputs(weights: &Weights, simd: Simd) -> Vec<(Accumulator, i32, Vec<i32>)> {
    let mut random = fastrand::Rng::with_seed(1);
    let rows: Vec<RowInputs> = (0..ROWS)
        .map(|_| [[0; 4]; 2].map(|view| view.map(|_| random.u16(..INPUTS as u16))))
        .collect();
    let model = Model::new(weights, &rows, simd);
    let mut points: Vec<Lines> = (0..200).map(|_| [0; 4].map(|_| random.u16(1..ROWS))).collect();
    let mut accumulator = Accumulator::EMPTY;
    let step = |step: usize| {
        let changes = (0..step).map(|_| {
            let lines = &mut points[random.usize(..200)];
            lines.rotate_left(1);
            let change = Change { lines: *lines, row: random.u16(..ROWS) };
            lines[0] = if change.row == TAKEN { lines[0] } else { change.row };
            change
        });
        model.update(&accumulator.clone(), &changes.collect::<Vec<_>>(), &mut accumulator);
        let mut logits = vec![0; points.len()];
        model.policy(&accumulator, step % 2, &points, &mut logits);
        (accumulator.clone(), model.value(&accumulator, step % 2), logits)
    };
    (0..150).map(step).collect()
}

#[test]
fn every_path_gives_the_same_bits_even_for_extreme_weights() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut networks = vec![Weights::shipped(Shipped::Renju)];
    networks.extend([0.2, 1.0, 8.0].map(|spread| random_weights(&mut random, spread)));
    networks.extend([8.0, -8.0].map(|all| Weights::from_floats(&vec![all; PARAMETERS])));
    let paths = Simd::available();
    let (&portable, vector_paths) = paths.split_last().unwrap();
    assert_eq!(portable.to_string(), "portable");
    for (number, weights) in networks.iter().enumerate() {
        let expected = outputs(weights, portable);
        assert!(number > 3 || expected.iter().any(|output| output.1 != expected[0].1));
        for &simd in vector_paths {
            assert!(outputs(weights, simd) == expected, "{simd} differs on network {number}");
        }
    }
}

#[test]
fn shipped_networks_survive_a_write_and_a_read() {
    for network in [
        Shipped::Freestyle,
        Shipped::Standard,
        Shipped::Renju,
        Shipped::Caro,
        Shipped::Captures,
        Shipped::Connect6,
    ] {
        let weights = Weights::shipped(network);
        assert!(Weights::from_bytes(&weights.to_bytes()) == Ok(weights.clone()));
        assert!(Weights::from_floats(&weights.to_floats()) == weights);
    }
}

#[test]
fn every_kind_of_damage_is_named() {
    let whole = Weights::shipped(Shipped::Standard).to_bytes();
    let read = |bytes: &[u8]| Weights::from_bytes(bytes).err();
    let with_flip = |at: usize| {
        let mut bytes = whole.clone();
        bytes[at] ^= 2;
        read(&bytes)
    };
    assert_eq!(read(b""), Some(BadWeights::NotWeights));
    assert_eq!(with_flip(0), Some(BadWeights::NotWeights));
    assert_eq!(with_flip(8), Some(BadWeights::Version(3)));
    assert_eq!(with_flip(5000), Some(BadWeights::Checksum));
    assert_eq!(read(&whole[..10]), Some(BadWeights::CutShort(10)));
    assert_eq!(read(&whole[..5000]), Some(BadWeights::CutShort(5000)));
    assert_eq!(read(&[&whole[..], b"\n"].concat()), Some(BadWeights::TooLong));
    assert!(Weights::read(std::io::repeat(0)).is_err());
}
