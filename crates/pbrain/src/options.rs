//! The command line.

use std::ffi::OsString;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::path::Path;

use narabe_book::MoveSource;
use narabe_engine::{Engine, Evaluation, Level, Overrides, Simd, Tuning};
use narabe_formats::decode;

/// Decoding drops zero bytes, so the reader's own limit would never end a stream of them.
const MAX_TUNING_BYTES: u64 = 1 << 20;
const USAGE: &str = "usage: pbrain-narabe [--level N] [--book FILE] [--weights FILE|bootstrap] [--tuning FILE] \
    [--seed N]; it speaks the Gomocup protocol on standard input and output";

pub(crate) struct Options {
    pub(crate) engine: Engine,
    pub(crate) level: Level,
    pub(crate) book: Option<Box<dyn MoveSource>>,
    /// Unless it is given, each process proposes other openings.
    pub(crate) seed: u64,
}

impl Options {
    pub(crate) fn parse(arguments: &[OsString]) -> Result<Options, String> {
        let mut evaluation = Evaluation::Shipped;
        let mut overrides = Overrides::default();
        let mut book = None;
        let mut level = Level::FULL;
        let mut seed = RandomState::new().hash_one(0);
        let mut arguments = arguments.iter();
        while let Some(flag) = arguments.next() {
            let mut value = || arguments.next().ok_or(USAGE);
            match flag.to_str() {
                Some("--weights") => {
                    let path = Path::new(value()?);
                    evaluation = Evaluation::named(path, File::open)
                        .map_err(|cause| format!("{}: {cause}", path.display()))?;
                }
                Some("--book") => {
                    let path = Path::new(value()?);
                    let opened = narabe_book::open(path, Default::default(), |_| Ok(()));
                    book = Some(opened.map_err(|cause| format!("{}: {cause}", path.display()))?);
                }
                Some("--tuning") => {
                    let path = value()?;
                    let read = |file: File| Tuning::read(decode(file.take(MAX_TUNING_BYTES), None));
                    (overrides, _) = (File::open(path).and_then(read))
                        .map_err(|cause| format!("{}: {cause}", path.display()))?;
                }
                Some("--level") => {
                    let number = value()?.to_string_lossy();
                    level = number.parse().map_err(|cause| format!("--level {number}: {cause}"))?;
                }
                Some("--seed") => {
                    let number = value()?.to_string_lossy();
                    seed = number.parse().map_err(|_| "--seed: give a whole number")?;
                }
                // The fork of Yixin-Board passes it on Windows. We write nothing but UTF-8.
                Some("--force-utf8") => {}
                _ => return Err(USAGE.into()),
            }
        }
        let mut engine = Engine::new(evaluation, Simd::best());
        engine.set_tuning(overrides);
        Ok(Options { engine, level, book, seed })
    }
}
