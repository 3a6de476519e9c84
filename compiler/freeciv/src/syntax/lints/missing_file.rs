use effects_core::diagnostic::Lint;

pub static LINT: Lint = Lint {
    name: "missing_file",
    summary: "a file that is named but missing, and that no rule depends on",
    explanation: "The rules compile without this file, but Freeciv would complain of it or refuse the ruleset.",
    bad: "[datafile]\ndescription = *README.mine*\n\n[building_temple]\nname = \"Temple\"\n",
    good: "[datafile]\ndescription = \"My rules\"\n\n[building_temple]\nname = \"Temple\"\n",
};
