//! Real games, which are not ours to distribute: `NARABE_SAMPLES` names their folder.

use narabe_formats::{Options, read_all};
use narabe_study::{Reviewer, Verdict};

#[test]
#[ignore = "needs the folder of samples"]
fn retry_agrees_with_the_review_of_real_games_and_given_stones_are_no_faults() {
    let folder = std::path::PathBuf::from(std::env::var_os("NARABE_SAMPLES").unwrap());
    let mut faults = 0;
    for name in ["gomocup-2023-renju.psq", "gomocup-2009-standard.psq", "piskvork-20x20.psq"] {
        let bytes = std::fs::read(folder.join(name)).unwrap();
        let record = read_all(&bytes, name, &Options::default()).remove(0).unwrap().record;
        let review = Reviewer::review_untimed(&record, 5_000).unwrap();
        faults += crate::review::check_retries(&record, &review, 2);
        if name.contains("2023") {
            let given = review.moves.iter().filter(|it| it.verdict == Verdict::Opening);
            assert_eq!(given.map(|it| it.number).collect::<Vec<_>>(), [1, 2, 3, 4, 5]);
        }
    }
    assert!(faults >= 5, "{faults}");
}
