//! The `uprising` program.

fn main() -> std::process::ExitCode {
    uprising::main()
}
