use effects_core::diagnostic::{Lint, Problem};

pub static LINT: Lint = Lint {
    name: "unused_flaw",
    summary: "an error in another file of the ruleset, which no rule depends on",
    explanation: "The other files of a ruleset are read for their names. An error there does not change what the rules \
                  mean until one of them depends on it, but Freeciv may refuse to load the ruleset. If it would, and \
                  the ruleset is whole, `effects check` makes this an error.",
    bad: "; techs.ruleset\n[advance_pottery]\nnmae = \"Pottery\"\n",
    good: "; techs.ruleset\n[advance_pottery]\nname = \"Pottery\"\n",
};

pub const NOTE: &str = "no rule depends on this yet";

/// Turns an error into a warning. A warning stays as it is.
pub(in crate::dialect::modern) fn from(problem: Problem) -> Problem {
    if problem.is_error { problem.as_lint(&LINT).note(NOTE) } else { problem }
}
