//! A network's file of version 1 gives what it gave in release 0.1.

use narabe_engine::{Engine, Evaluation, Simd, Weights};
use narabe_rules::{Game, RuleSet};

/// Made by a formula, which spares the tests half a megabyte.
fn file_of_version_1() -> Vec<u8> {
    let parameter = |at: u32| (at.wrapping_mul(at).wrapping_mul(2_654_435_761) >> 21) as i16 - 1024;
    let mut bytes = b"NARABENN\x01\0\0\0".to_vec();
    bytes.extend((0..286_529).flat_map(|at| parameter(at).to_le_bytes()));
    bytes.extend(0xe363_f85e_u32.to_le_bytes());
    bytes
}

#[test]
fn values_and_policies_are_those_of_release_0_1() {
    let weights = Weights::from_bytes(&file_of_version_1()).unwrap();
    let mut engine = Engine::new(Evaluation::Network(weights.into()), Simd::best());
    for (rules, moves, likeliest, win_rate) in [
        (RuleSet::FREESTYLE, "h8 i9 j7", 0.662_120, 0.538_983),
        (RuleSet::RENJU, "a1 c2 b4 e5", 0.777_665, 0.598_312),
        (RuleSet::CARO, "h8 i9 j8 i8 i7", 0.219_137, 0.444_565),
        (RuleSet::PENTE, "k10 l10 n12 m10 n10", 0.308_235, 0.531_209),
        (RuleSet::CONNECT6, "k10 l11 m12 j9", 0.336_703, 0.775_265),
    ] {
        let found = engine.evaluate(&Game::parse(rules, moves).unwrap());
        let most = found.policy.iter().map(|&(_, share)| share).fold(0.0, f64::max);
        assert!((most - likeliest).abs() < 1e-6, "{rules}: {most}");
        assert!((found.win_rate - win_rate).abs() < 1e-6, "{rules}: {}", found.win_rate);
    }
}
