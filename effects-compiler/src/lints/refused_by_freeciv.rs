use crate::diagnostic::Lint;

pub static LINT: Lint = Lint {
    name: "refused_by_freeciv",
    summary: "what Freeciv would refuse, in a folder that is only a part of a ruleset",
    explanation: "In a whole ruleset this is an error. A folder without game.ruleset and most of the other files is a \
                  fragment, which Freeciv cannot load anyway, so there it is a warning. Only `effects check` looks for it.",
    bad: "; actions.ruleset\n[actionenabler_raid]\naction = \"Pilage\"\n",
    good: "; actions.ruleset\n[actionenabler_raid]\naction = \"Pillage\"\n",
};
