use crate::diagnostic::Lint;

pub static LINT: Lint = Lint {
    name: "ignored_value",
    summary: "a value that Freeciv cannot use, and replaces or leaves out",
    explanation: "Where a key may be left out, Freeciv treats a value of the wrong type as none. It also moves some \
                  numbers into their range, and skips some unknown names. The ruleset loads, and plays differently. \
                  Only `effects check` looks for this.",
    bad: "; game.ruleset\n[illness]\nillness_on = 1\n",
    good: "; game.ruleset\n[illness]\nillness_on = TRUE\n",
};
