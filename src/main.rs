fn main() -> std::process::ExitCode {
    uprising::main()
}
