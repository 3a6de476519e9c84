fn main() -> Result<(), effects_compiler::Error> {
    effects_compiler::Builder::new("own.ruleset").compile()
}
