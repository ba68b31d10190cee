//! Rule sets, as files and people name them.

use narabe_rules::{RuleSet, normalise};

/// The words that settle the rules, with spaces between. Renju also goes by its opening protocols.
const NAMES: [(RuleSet, &str); 8] = [
    (
        RuleSet::RENJU,
        "renju rif yamaguchi soosyrv soosorv soosõrv tarannikov taraguchi sakata jonsson \
         连珠 連珠 有禁 禁手 山口 塔拉山口 索索夫 塔拉尼科夫 坂田 阪田 렌주 рэндзю рендзю",
    ),
    (RuleSet::FREESTYLE, "freestyle 无禁 無禁"),
    (RuleSet::CONNECT6, "connect6 connectsix 六子棋"),
    (RuleSet::CARO, "caro"),
    (RuleSet::CARO5, "caro5"),
    (RuleSet::OMOK, "omok"),
    (RuleSet::PENTE, "pente"),
    (RuleSet::NINUKI, "ninuki"),
];
/// These mean `standard`, unless one of the above stands with them.
const GOMOKU: &str = "gomoku gobang standard swap pro 五子棋 五目並べ 标准 гомоку";
/// These change nothing.
const FILLERS: &str = "rule rules opening international long 手 规则 規則 ルール";
/// The numbers of Gomocup's `INFO rule`.
const NUMBERS: [(&str, RuleSet); 6] = [
    ("0", RuleSet::FREESTYLE),
    ("1", RuleSet::STANDARD),
    ("4", RuleSet::RENJU),
    ("5", RuleSet::RENJU),
    ("8", RuleSet::CARO),
    ("9", RuleSet::CARO5),
];

pub(crate) struct NamedRules {
    /// The best guess, if any word is known.
    pub(crate) rules: Option<RuleSet>,
    /// Whether every word is known, and they agree.
    pub(crate) is_understood: bool,
}

/// The rules that a field such as SGF's `RU` states.
pub(crate) fn read(name: &str) -> NamedRules {
    let numbered = NUMBERS.iter().find(|known| known.0 == name.trim()).map(|known| known.1);
    if let rules @ Some(_) = numbered.or_else(|| name.parse().ok()) {
        return NamedRules { rules, is_understood: true };
    }
    let terms = terms(name);
    let named = terms.iter().find_map(Term::rules);
    let rules = named.or(terms.contains(&Term::Gomoku).then_some(RuleSet::STANDARD));
    let agrees = |term: &Term| *term != Term::Unknown && [None, named].contains(&term.rules());
    NamedRules { rules, is_understood: rules.is_some() && terms.iter().all(agrees) }
}

/// The first rule set that a title names.
pub(crate) fn mentioned(text: &str) -> Option<RuleSet> {
    terms(text).iter().find_map(Term::rules)
}

#[derive(Clone, Copy, PartialEq)]
enum Term {
    Rules(RuleSet),
    Gomoku,
    Filler,
    Unknown,
}

impl Term {
    fn rules(&self) -> Option<RuleSet> {
        if let Term::Rules(rules) = *self { Some(rules) } else { None }
    }
}

/// Words may run together, as in `RenjuRIF` and all Chinese.
fn terms(text: &str) -> Vec<Term> {
    let text = normalise(text).to_lowercase().replace(['-', '_'], " ");
    let text = text.replace("connect ", "connect").replace("free ", "free");
    let mut terms = vec![];
    for mut rest in text.split(|c: char| !c.is_alphanumeric()) {
        let word_start = terms.len();
        while let Some(first) = rest.chars().next() {
            let (length, term) = match longest_prefix(rest) {
                Some(found) => found,
                None if first.is_ascii_digit() => (1, Term::Filler),
                // Caroline is not caro.
                None if first.is_ascii() => {
                    terms.truncate(word_start);
                    (rest.len(), Term::Unknown)
                }
                None => (first.len_utf8(), Term::Unknown),
            };
            terms.push(term);
            rest = &rest[length..];
        }
    }
    terms
}

fn longest_prefix(text: &str) -> Option<(usize, Term)> {
    let lists = NAMES.iter().map(|&(rules, words)| (Term::Rules(rules), words));
    lists
        .chain([(Term::Gomoku, GOMOKU), (Term::Filler, FILLERS)])
        .flat_map(|(term, words)| words.split(' ').map(move |word| (word, term)))
        .filter(|(word, _)| text.starts_with(word))
        .map(|(word, term)| (word.len(), term))
        .max_by_key(|found| found.0)
}
