//! Damaged files of every format: a message or a record, never a panic. `NARABE_FUZZ_ROUNDS` makes it longer.

use fastrand::Rng;
use narabe_formats::{Format, Options, Record, read_all, write_one};

use crate::round_trip::random_record;

#[rustfmt::skip]
const PIECES: [&[u8]; 40] = [
    b"(", b")", b";", b"[", b"]", b"\\", b"\n", b"\0", b"\xff", b"\xe4\xb8", b"\xe4\xb8\xad", b"\xef\xbb\xbf", b"-1",
    b"99999999999999999999", b"0", b"--", b" white ", b" pass ", b"AB[aa:ss]", b"AE[hh]", b"PL[W]", b"OA[keep h8]", b"5A[0,99]",
    b"SZ[1]", b"RU[pente]", b"OP[rif]", b"XS[handicap=z26]", b"XS[left=9]", b"B[]", b"<game ", b"&#0;", b"</move>", b"\"", b"/",
    b"1. ", b" 1-0 ", b"# --rules connect4\n", b"z26", b"S14", b",",
];

fn damage(bytes: &mut Vec<u8>, random: &mut Rng) {
    let at = random.usize(..=bytes.len());
    let end = (at + random.usize(..12)).min(bytes.len());
    match random.u8(..6) {
        0 => drop(bytes.drain(at..end)),
        1 => bytes[at..end].iter_mut().take(2).for_each(|byte| *byte = random.u8(..)),
        2 => bytes.extend_from_within(at..),
        3 if random.u8(..4) == 0 => bytes.truncate(at),
        _ => drop(bytes.splice(at..at, PIECES[random.usize(..PIECES.len())].iter().copied())),
    }
}

#[test]
fn no_reader_or_writer_panics_and_what_is_read_survives_sgf() {
    let rounds = std::env::var("NARABE_FUZZ_ROUNDS").map_or(600, |rounds| rounds.parse().unwrap());
    for format in Format::ALL {
        let (mut random, mut outcomes) = (Rng::with_seed(rounds), [0; 2]);
        let seeds =
            std::iter::repeat_with(|| write_one(&random_record(&mut random), format, "x").ok());
        let seeds: Vec<Vec<u8>> = seeds.flatten().map(|written| written.0).take(40).collect();
        for round in 0..rounds {
            let mut bytes = seeds[random.usize(..seeds.len())].clone();
            (0..=random.u8(..4)).for_each(|_| damage(&mut bytes, &mut random));
            let options =
                Options { format: (round % 2 == 0).then_some(format), ..Options::default() };
            let all = read_all(&bytes, "x", &options);
            assert!(!all.is_empty());
            for found in all {
                outcomes[usize::from(found.is_ok())] += 1;
                let Ok(found) = found else { continue };
                let again = Record::from_sgf(&found.record.to_sgf());
                let again = again
                    .unwrap_or_else(|cause| panic!("{cause}: {}", String::from_utf8_lossy(&bytes)));
                assert!(again.tree.moves().eq(found.record.tree.moves()));
                let _ =
                    write_one(&found.record, Format::ALL[random.usize(..Format::ALL.len())], "x");
            }
        }
        assert!(outcomes.iter().all(|&count| count > rounds / 200), "{format}: {outcomes:?}");
    }
}
