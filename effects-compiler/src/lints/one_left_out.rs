use crate::diagnostic::Lint;

/// Three governments, and a rule for each of these.
macro_rules! example {
    ($($section:literal $government:literal $value:literal),+) => {
        concat!(
            "; governments.ruleset\n",
            "[government_clan]\nname = \"Clan\"\n\n",
            "[government_crown]\nname = \"Crown\"\n\n",
            "[government_senate]\nname = \"Senate\"\n\n",
            "; effects.ruleset\n[datafile]\noptions = \"+Freeciv-3.2-ruleset\"\n",
            $(
                "\n[effect_", $section, "]\ntype  = \"Max_Rates\"\nvalue = ", $value, "\nreqs  =\n",
                "  { \"type\", \"name\", \"range\"\n    \"Gov\", \"", $government, "\", \"Player\"\n  }\n",
            )+
        )
    };
}

pub static LINT: Lint = Lint {
    name: "one_left_out",
    summary: "one government, unit class or the like that has no rule, where all the others have one",
    explanation: "A new government is easily forgotten in one of the effects that have a rule for each, and then its \
                  amount is 0. The lint keeps quiet if another rule names it or gives it an amount. It also passes \
                  over the government of revolutions, and effects such as `Output_Waste` where 0 is a usual choice. \
                  Only `effects check` looks for it.",
    bad: example!("crown" "Crown" 70, "senate" "Senate" 80),
    good: example!("clan" "Clan" 60, "crown" "Crown" 70, "senate" "Senate" 80),
};
