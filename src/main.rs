fn main() -> std::process::ExitCode {
    hanoi_tutor::main()
}
