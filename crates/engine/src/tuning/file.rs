//! The search's numbers as text: a line with the version, and then a name and a value on each.

use std::io::{self, Read};

use super::{Overrides, Parameter, Tuning};

const HEADING: &str = "narabe-tuning 2";
/// Version 1 differs only in these names.
const HEADING_1: &str = "narabe-tuning 1";
const NAMES_1: [(&str, &str); 23] = [
    ("standing_margin", "reverse_futility_margin"),
    ("standing_margin_per_ply", "reverse_futility_margin_per_ply"),
    ("hopeless_margin", "razoring_margin"),
    ("hopeless_margin_per_ply", "razoring_margin_per_ply"),
    ("unguided_reduction", "internal_iterative_reduction"),
    ("correction", "correction_history_weight"),
    ("killer_promise", "killer_bonus"),
    ("reply_promise", "counter_move_bonus"),
    ("history_promise", "history_weight"),
    ("continuation_promise", "continuation_history_weight"),
    ("gap_limit", "policy_pruning_gap"),
    ("gap_limit_per_ply", "policy_pruning_gap_per_ply"),
    ("move_limit", "late_move_count"),
    ("move_limit_per_ply", "late_move_count_per_ply"),
    ("patience", "losing_move_limit"),
    ("patience_per_ply_squared", "losing_move_limit_per_ply_squared"),
    ("base_reduction", "lmr_base"),
    ("late_reduction", "lmr_log_factor"),
    ("gap_reduction", "lmr_per_gap"),
    ("cut_node_reduction", "lmr_cut_node"),
    ("principal_relief", "lmr_pv_discount"),
    ("defence_relief", "lmr_defence_discount"),
    ("forcing_relief", "lmr_four_discount"),
];
const MAX_BYTES: usize = 1 << 16;

impl Tuning {
    /// The file of these values, with a comment of one line.
    pub fn to_text(values: &[f64], comment: &str) -> String {
        let line = |(parameter, value): (&Parameter, _)| format!("{} {value}\n", parameter.name);
        let lines: String = Self::PARAMETERS.iter().zip(values).map(line).collect();
        format!("{HEADING}\n# {comment}\n{lines}")
    }

    /// A file's values and its first comment.
    pub fn read(stream: impl Read) -> io::Result<(Overrides, String)> {
        let mut bytes = vec![];
        let is_too_large = stream.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)? > MAX_BYTES;
        match is_too_large {
            true => Err(format!("larger than {} KiB", MAX_BYTES >> 10)),
            false => parse(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}')),
        }
        .map_err(|cause| io::Error::new(io::ErrorKind::InvalidData, cause))
    }
}

fn parse(text: &str) -> Result<(Overrides, String), String> {
    let mut values = vec![None; Tuning::PARAMETERS.len()];
    let mut comments = vec![];
    let mut has_heading = false;
    for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
        let (line, comment) = line.split_once('#').unwrap_or((line, ""));
        comments.extend(Some(comment.trim()).filter(|comment| !comment.is_empty()));
        let line = line.to_lowercase().replace(['=', ':'], " ");
        let fault = |cause: String| Err(format!("line {number}: {cause}"));
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ref words if !has_heading && [HEADING, HEADING_1].contains(&&*words.join(" ")) => {
                has_heading = true
            }
            _ if !has_heading => return fault(format!("the file must start with `{HEADING}`")),
            [name, value] => {
                let today =
                    NAMES_1.iter().find(|(old, _)| *old == name).map_or(name, |(_, new)| new);
                let Some(at) = Tuning::PARAMETERS.iter().position(|known| known.name == today)
                else {
                    return fault(format!("the search has no number called {name:?}"));
                };
                let (least, most) = Tuning::PARAMETERS[at].range.clone().into_inner();
                match value.parse() {
                    Ok(value) if (least.into()..=most.into()).contains(&value) => {
                        values[at] = Some(value)
                    }
                    _ => return fault(format!("{name} must be a number from {least} to {most}")),
                }
            }
            _ => return fault("write a name and a value".into()),
        }
    }
    match has_heading {
        true => Ok((Overrides(values), comments.first().copied().unwrap_or_default().into())),
        false => Err(format!("line 1: the file must start with `{HEADING}`")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<(Overrides, String), String> {
        Tuning::read(text.as_bytes()).map_err(|cause| cause.to_string())
    }

    #[test]
    fn a_file_reads_back_however_it_was_saved() {
        let values: Vec<f64> =
            Tuning::WINDOWS.values().iter().map(|value| value + 1.0 / 3.0).collect();
        let text = Tuning::to_text(&values, "7 pairs");
        let crlf = format!("\u{feff}\r\n{}", text.replace('\n', " \r\n"));
        for text in [&text, &crlf, &text.replace('\n', "\r"), text.trim_end()] {
            assert_eq!(read(text), Ok((values.iter().copied().collect(), "7 pairs".into())));
        }
    }

    #[test]
    fn a_file_of_version_1_gives_each_of_its_numbers_its_value() {
        let stored = include_str!("../../tests/stored/tuning-1.txt");
        let names = "defence_cost aspiration_window reverse_futility_margin
            reverse_futility_margin_per_ply razoring_margin razoring_margin_per_ply null_move_margin
            null_move_reduction internal_iterative_reduction singular_margin singular_extension
            correction_history_weight killer_bonus counter_move_bonus history_weight
            continuation_history_weight history_bonus_per_ply policy_pruning_gap
            policy_pruning_gap_per_ply late_move_count late_move_count_per_ply losing_move_limit
            losing_move_limit_per_ply_squared lmr_base lmr_log_factor lmr_per_gap lmr_cut_node
            lmr_pv_discount lmr_defence_discount lmr_four_discount";
        let values = stored.lines().skip(2).map(|line| line.split_once(' ').unwrap().1);
        let renamed: Vec<_> = (names.split_whitespace().zip(values))
            .map(|(name, value)| format!("{name} {value}\n"))
            .collect();
        assert_eq!(renamed.len(), 30);
        let expected = read(&format!("{HEADING}\n{}", renamed.concat())).unwrap().0;
        assert_eq!(read(stored).unwrap().0, expected);
    }

    #[test]
    fn what_a_file_leaves_out_is_as_usual_for_each_game() {
        let (overrides, _) = read("narabe-tuning 2\nlmr_base 20").unwrap();
        for (name, usual) in [
            ("renju", Tuning::FIVE),
            ("connect6", Tuning::PENTE_AND_SIX),
            ("connect4", Tuning::WINDOWS),
        ] {
            let values = overrides.values(&name.parse().unwrap());
            assert_eq!(Tuning::nearest(&values), Tuning { lmr_base: 20, ..usual });
        }
    }

    #[test]
    fn a_fault_is_named_by_its_line() {
        for (text, cause) in [
            ("", "line 1: the file must start with `narabe-tuning 2`"),
            ("narabe-tuning 3", "line 1: the file must start with `narabe-tuning 2`"),
            ("narabe-tuning 1\r\nspeed 3", "line 2: the search has no number called \"speed\""),
            ("narabe-tuning 1\n\npatience NaN", "line 3: patience must be a number from 1 to 1000"),
        ] {
            assert_eq!(read(text), Err(cause.into()));
        }
    }
}
