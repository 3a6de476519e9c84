use crate::diagnostic::Lint;

macro_rules! example {
    ($action:literal) => {
        concat!(
            "[datafile]\noptions = \"+Freeciv-3.2-ruleset\"\n\n",
            "[effect_thieves]\ntype  = \"Action_Odds_Pct\"\nvalue = 20\nreqs  =\n",
            "  { \"type\", \"name\", \"range\"\n    \"Action\", \"Steal Gold\", \"Local\"\n  }\n\n",
            "; actions.ruleset\n[actionenabler_theft]\naction = \"",
            $action,
            "\"\nactor_reqs =\n  { \"type\", \"name\", \"range\"\n    \"DiplRel\", \"War\", \"Local\"\n  }\n"
        )
    };
}

pub static LINT: Lint = Lint {
    name: "never_enabled",
    summary: "a rule for an action that no enabler allows",
    explanation: "A unit can do an action only if an enabler allows it. Many actions have a near twin, such as \
                  \"Steal Gold\" and \"Steal Gold Escape\", and a rule for the one does nothing for the other. Only \
                  `effects check` looks for this, from Freeciv 3.0.",
    bad: example!("Steal Gold Escape"),
    good: example!("Steal Gold"),
};
