//! The `pbrain-narabe` program.

fn main() -> std::process::ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    narabe_pbrain::run(narabe_pbrain::Program::Pbrain, &arguments)
}
