//! The `narabe` program.

fn main() -> std::process::ExitCode {
    narabe::run(std::env::args_os())
}
