//! The weights file, and that every SIMD path gives the portable path's bits.

use narabe_net::layout::{INPUTS, PARAMETERS};
use narabe_net::{
    Accumulator, BadWeights, Change, FeatureMap, Model, PointInputs, RowInputs, Shipped, Simd,
    Weights,
};

const ROWS: u16 = 300;
const POINTS: usize = 200;

fn random_weights(random: &mut fastrand::Rng, spread: f32) -> Weights {
    let floats: Vec<f32> = (0..PARAMETERS).map(|_| (2.0 * random.f32() - 1.0) * spread).collect();
    Weights::from_floats(&floats, "renju")
}

fn output(model: &Model, map: &FeatureMap, mover: usize) -> (Accumulator, i32, Vec<i32>) {
    let mut logits = vec![0; POINTS];
    model.policy(map, map.accumulator(), mover, 0..POINTS, &mut logits);
    (map.accumulator().clone(), model.value(map.accumulator(), mover), logits)
}

/// Every output of a model through a run of random updates, some of which are taken back. Each is
/// held to that of a map which is made afresh.
fn outputs(weights: &Weights, simd: Simd) -> Vec<(Accumulator, i32, Vec<i32>)> {
    let mut random = fastrand::Rng::with_seed(1);
    let rows: Vec<RowInputs> = (0..ROWS)
        .map(|_| [[0; 4]; 2].map(|view| view.map(|_| random.u16(..INPUTS as u16))))
        .collect();
    let model = Model::new(weights, &rows, simd);
    let mut inputs = || PointInputs { lines: [0; 4].map(|_| random.u16(..ROWS)), knights: [0; 2] };
    let mut boards = vec![Vec::from_iter((0..POINTS as u16).map(|point| (point, inputs())))];
    let start = -FeatureMap::new(&model, &Accumulator::ZERO, &boards[0]).accumulator();
    let mut map = FeatureMap::new(&model, &start, &boards[0]);
    let step = |step: usize| {
        if step % 3 == 2 {
            boards.pop();
            map.undo();
        } else {
            let mut board = boards.last().unwrap().clone();
            let change = |_| {
                let (point, inputs) = &mut board[random.usize(..POINTS)];
                let new = random.u16(..ROWS);
                let old = std::mem::replace(&mut inputs.lines[random.usize(..4)], new);
                Change { point: *point, old, new }
            };
            let changes: Vec<_> = (0..step % (FeatureMap::MAX_CHANGES - 7)).map(change).collect();
            let color = step % 2;
            let knights = std::array::from_fn(|at| ((8 * boards.len() + at) % POINTS) as u16);
            knights.iter().for_each(|&point| board[usize::from(point)].1.knights[color] += 1);
            map.update(&model, changes.into_iter(), &knights, model.knight_row(color, true));
            boards.push(board);
        }
        let fresh = FeatureMap::new(&model, &start, boards.last().unwrap());
        let updated = output(&model, &map, step % 2);
        assert!(updated == output(&model, &fresh, step % 2), "{simd}, step {step}");
        updated
    };
    (0..150).map(step).collect()
}

#[test]
fn every_path_gives_the_same_bits_even_for_extreme_weights() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut networks = vec![Weights::shipped(Shipped::Renju)];
    networks.extend([0.2, 1.0, 8.0].map(|spread| random_weights(&mut random, spread)));
    networks.extend([8.0, -8.0].map(|all| Weights::from_floats(&vec![all; PARAMETERS], "")));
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
        Shipped::Omok,
        Shipped::Caro,
        Shipped::Captures,
        Shipped::Connect6,
        Shipped::Threats,
    ] {
        let weights = Weights::shipped(network);
        assert!(Weights::from_bytes(&weights.to_bytes()) == Ok(weights.clone()));
        assert!(Weights::from_floats(&weights.to_floats(), weights.rule_sets()) == weights);
    }
}

#[test]
fn a_file_keeps_its_rule_sets_and_parameters_of_every_size() {
    let mut random = fastrand::Rng::with_seed(3);
    for spread in [0.0, 0.6, 9.0] {
        let weights = random_weights(&mut random, spread);
        let read = Weights::read(&weights.to_bytes()[..]).unwrap();
        assert!(read == weights && read.rule_sets() == "renju");
    }
}

#[test]
fn every_kind_of_damage_is_named() {
    let whole = Weights::shipped(Shipped::Standard).to_bytes();
    let read = |bytes: &[u8]| Weights::from_bytes(bytes).err();
    let with_flip = |at: usize| {
        let mut bytes = whole.clone();
        bytes[at] ^= 1;
        read(&bytes)
    };
    assert_eq!(read(b""), Some(BadWeights::NotWeights));
    assert_eq!(with_flip(0), Some(BadWeights::NotWeights));
    assert_eq!(with_flip(8), Some(BadWeights::Version(3)));
    assert_eq!(with_flip(30), Some(BadWeights::Architecture));
    assert_eq!(with_flip(15), Some(BadWeights::CutShort(whole.len())));
    // A flip that makes or unmakes an escape would change the file's length too.
    let plain = (5000..).find(|&at| whole[at] < 0x80).unwrap();
    assert_eq!(with_flip(plain), Some(BadWeights::Checksum(whole.len() - 4)));
    assert_eq!(with_flip(whole.len() - 1), Some(BadWeights::Checksum(whole.len() - 4)));
    assert_eq!(read(&whole[..10]), Some(BadWeights::CutShort(10)));
    assert_eq!(read(&whole[..5000]), Some(BadWeights::CutShort(5000)));
    assert_eq!(read(&[&whole[..], b"\n"].concat()), Some(BadWeights::TooLong(whole.len())));
    assert!(Weights::read(std::io::repeat(0)).is_err());
}
