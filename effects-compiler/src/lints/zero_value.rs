use crate::diagnostic::Lint;

pub static LINT: Lint = Lint {
    name: "zero_value",
    summary: "a rule of Freeciv whose `value` is 0",
    explanation: "Freeciv adds up an effect's rules, so a rule of 0 changes nothing. It does not reset the amount or \
                  switch other rules off. Only `effects check` looks for it.",
    bad: "[datafile]\noptions = \"+Freeciv-3.2-ruleset\"\n\n[effect_calm]\ntype  = \"Make_Content\"\nvalue = 0\n",
    good: "[datafile]\noptions = \"+Freeciv-3.2-ruleset\"\n\n[effect_calm]\ntype  = \"Make_Content\"\nvalue = 1\n",
};
