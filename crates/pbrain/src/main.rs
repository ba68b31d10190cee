//! The `pbrain-narabe` program.

fn main() -> std::process::ExitCode {
    narabe_pbrain::run(&std::env::args_os().skip(1).collect::<Vec<_>>())
}
