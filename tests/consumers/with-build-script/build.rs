fn main() -> Result<(), effects_compiler::Error> {
    effects_compiler::Builder::new("../bare/hero.rules").compile()?;
    effects_compiler::Builder::new("buildings.ruleset").compile()
}
