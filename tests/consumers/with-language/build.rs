fn main() -> Result<(), effects_compiler::Error> {
    effects_compiler::Builder::new("hero.rules").compile()
}
