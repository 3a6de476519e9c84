//! Compiles the game's rules.

fn main() -> Result<(), effects_compiler::Error> {
    effects_compiler::Builder::new("buildings.ruleset").deny("warnings").compile()
}
