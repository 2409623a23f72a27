//! The `beleaguer` program.

fn main() -> std::process::ExitCode {
    beleaguer::run(std::env::args_os()).into()
}
