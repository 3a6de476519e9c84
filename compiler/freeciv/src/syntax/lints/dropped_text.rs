use effects_core::diagnostic::{Lint, Problem};

pub static LINT: Lint = Lint {
    name: "dropped_text",
    summary: "a section, entry or value that Freeciv drops while reading the file",
    explanation: "From version 2.3, Freeciv loads a file without any section, key or column whose name holds a space, \
                  a quote or another odd character, and without any text that is not in double quotes. It also skips \
                  whatever comes before the first section. A whole rule can vanish this way.",
    bad: "[datafile]\noptions = \"+Freeciv-3.2-ruleset\"\n\n[effect_temple ]\ntype  = \"Make_Content\"\nvalue = 1\n",
    good: "[datafile]\noptions = \"+Freeciv-3.2-ruleset\"\n\n[effect_temple]\ntype  = \"Make_Content\"\nvalue = 1\n",
};

/// Turns what other versions refuse into a warning that the engine goes on without `lost`.
pub fn from(problem: Problem, lost: &str) -> Problem {
    problem.as_lint(&LINT).note(format!("Freeciv drops {lost} and loads the rest"))
}
