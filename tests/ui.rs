//! What a user sees when a ruleset, or the Rust that uses it, has a mistake: one mistake a file.
//!
//! `.cargo/config.toml` points `EFFECTS_TRYBUILD_DIR` at `tests/ui`, where the cases' rulesets are.

#[test]
fn mistakes() {
    trybuild::TestCases::new().compile_fail("tests/ui/*/*.rs");
}
