use crate::diagnostic::Lint;

pub static LINT: Lint = Lint {
    name: "missing_final_newline",
    summary: "a last line without a line end, which Freeciv drops",
    explanation: "We read such a line, and so does Freeciv21. Freeciv loads the file without it, or refuses the file if \
                  the line closed a table. The two examples differ only in that line end. Only `effects check` looks \
                  for it.",
    bad: "[datafile]\noptions = \"+Freeciv-3.2-ruleset\"\n\n[effect_temple]\ntype  = \"Make_Content\"\nvalue = 2",
    good: "[datafile]\noptions = \"+Freeciv-3.2-ruleset\"\n\n[effect_temple]\ntype  = \"Make_Content\"\nvalue = 2\n",
};
