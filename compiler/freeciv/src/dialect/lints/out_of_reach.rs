use effects_core::diagnostic::Lint;

pub static LINT: Lint = Lint {
    name: "out_of_reach",
    summary: "a row whose range means that it can never count",
    explanation: "In Freeciv 2.0 only wonders reach beyond their own city, `survives` works only at the range World, \
                  and a row with the range None is skipped. Such a row loads, and never counts.",
    bad: "[building_temple]\nname = \"Temple\"\neffect =\n  { \"name\", \"range\"\n    \"Make_Content\", \"Player\"\n  }\n",
    good: "[building_temple]\nname = \"Temple\"\neffect =\n  { \"name\", \"range\"\n    \"Make_Content\", \"City\"\n  }\n",
};
