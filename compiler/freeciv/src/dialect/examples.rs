//! Small rulesets, for the examples of lints.

/// A whole ruleset of a version, for a lint's examples.
macro_rules! example {
    ($version:literal, $($line:literal),+ $(,)?) => {
        concat!("[datafile]\noptions = \"+Freeciv-", $version, "-ruleset\"\n\n", $($line, "\n"),+)
    };
}

/// A ruleset with one rule, which ends with these lines.
macro_rules! example_rule {
    ($version:literal, $($line:literal),+ $(,)?) => {
        example!($version, "[effect_temple]", "type  = \"Make_Content\"", $($line),+)
    };
}

/// A ruleset with one rule, whose `reqs` have this header and these rows.
macro_rules! example_table {
    ($version:literal, $header:literal, $($row:literal),+ $(,)?) => {
        concat!(example_rule!($version, "value = 1", "reqs  ="), "  { ", $header, "\n", $("    ", $row, "\n",)+ "  }\n")
    };
}
