use crate::diagnostic::Lint;

pub static LINT: Lint = Lint {
    name: "duplicate_name",
    summary: "two things of one kind with the same name",
    explanation: "Freeciv loads both, but a rule or a saved game that gives the name always means the first. Only \
                  `effects check` looks for this.",
    bad: "; game.ruleset\n[disaster_fire]\nname = \"Fire\"\n\n[disaster_flood]\nname = \"Fire\"\n",
    good: "; game.ruleset\n[disaster_fire]\nname = \"Fire\"\n\n[disaster_flood]\nname = \"Flood\"\n",
};
