//! Section files that are past a limit, or just within one.

use super::case::{ACCEPTED, Case, Files, MEGABYTE, repeat};

const OWN: &str = "[datafile]\noptions = \"+effects-1\"\n[effect_a]\nname = \"A\"\n";
const MODERN: &str = "[datafile]\noptions = \"+Freeciv-3.2-ruleset\"\n";
const MODERN_RULE: &str = "[effect_#]\ntype  = \"Make_Content\"\nvalue = #\nreqs  =\n  { \"type\", \"name\", \"range\"\n    \
                           \"MinSize\", \"4\", \"City\"\n  }\n";
const OWN_RULE: &str = "[rule_#]\neffect = \"A\"\nvalue = #\n";
const LINK: &str = "[condition_#]\nname = \"C#\"\nreqs = { \"type\", \"name\"\n\"Condition\", \"C@\"\n}\n";

/// A name, and what makes the files.
type Named = (&'static str, fn() -> Files);

pub fn cases() -> impl Iterator<Item = Case> {
    let refused =
        |&(name, files): &Named| Case::analysis(name, if name.contains("cycle") { "cycle" } else { "limit" }, files);
    let accepted = |&(name, files): &Named| Case::analysis(name, ACCEPTED, files);
    REFUSED.iter().map(refused).chain(LARGEST_ACCEPTED.iter().map(accepted))
}

const REFUSED: &[Named] = &[
    ("An include cycle", || main(MODERN, "*include \"rules.ruleset\"\n")),
    ("An include bomb", || {
        let level = |level: usize| (level.to_string(), format!("*include \"{}\"\n", level + 1).repeat(10));
        [main(MODERN, "*include \"0\"\n"), (0..20).map(level).collect(), vec![("20".into(), String::new())]].concat()
    }),
    ("A 100 MB file", || main(MODERN, &"; A note.\n".repeat(10 * MEGABYTE))),
    ("60 MB of rules, with CRLF", || main(MODERN, &repeat(MODERN_RULE, 480_000).replace('\n', "\r\n"))),
    ("60 MB of numbers", || main(MODERN, &format!("x = {}", format!("{}\n", "1,".repeat(50)).repeat(600_000)))),
    ("60 MB of empty lines", || main(MODERN, &"\n".repeat(60 * MEGABYTE))),
    ("60 MB on one line", || main(MODERN, &"x".repeat(60 * MEGABYTE))),
    ("A 1 MB `*file*` named 10,000 times", || {
        [main(MODERN, &repeat("text# = *text*\n", 10_000)), vec![("text".into(), "x".repeat(MEGABYTE))]].concat()
    }),
    ("200,000 rules, Freeciv 2.0", || {
        let rows = repeat("    \"Make_Content\", \"City\", #\n", 200);
        main(
            "",
            &repeat(
                &format!("[building_#]\nname = \"B#\"\neffect =\n  {{ \"name\", \"range\", \"value\"\n{rows}  }}\n"),
                1000,
            ),
        )
    }),
    ("200,000 rules, Freeciv 3.2", || main(MODERN, &repeat(MODERN_RULE, 200_000))),
    ("200,000 rules, `+effects-1`", || main(OWN, &repeat(OWN_RULE, 200_000))),
    ("200,000 rules in 200 files", || {
        let part = |part: usize| (part.to_string(), repeat(&OWN_RULE.replace("_#", &format!("_{part}_#")), 1000));
        [main(OWN, &repeat("*include \"#\"\n", 200)), (0..200).map(part).collect()].concat()
    }),
    ("A kind of 80,000 values", || {
        main(OWN, &format!("[kind_k]\nname = \"K\"\nvalues = {}\"W\"", repeat("\"V#\", ", 80_000)))
    }),
    ("20,000 buildings", || main("", &repeat("[building_#]\nname = \"B#\"\n", 20_000))),
    ("200,000 buildings", || main("", &repeat("[building_#]\nname = \"B#\"\n", 200_000))),
    ("Conditions 4,000 deep", || {
        let last = "[condition_z]\nname = \"C4000\"\nreqs = { \"type\", \"at_least\"\n\"A\", 1\n}\n";
        main(OWN, &(repeat(LINK, 4000) + last))
    }),
    ("Conditions 19,000 deep", || main(OWN, &repeat(LINK, 19_000))),
    ("Conditions 90,000 deep", || main(OWN, &repeat(LINK, 90_000))),
    ("A rule of 20,000 tests", || {
        let rule = "[effect_b]\nname = \"B\"\n[rule_a]\neffect = \"B\"\nvalue = 1\nreqs = { \"type\", \"at_least\"";
        main(OWN, &format!("{rule}\n{}}}", repeat("\"A\", #\n", 20_000)))
    }),
];

const LARGEST_ACCEPTED: &[Named] = &[
    ("50,000 rules, Freeciv 3.2", || main(MODERN, &repeat(MODERN_RULE, 50_000))),
    ("50,000 rules, `+effects-1`", || main(OWN, &repeat(OWN_RULE, 50_000).replace("value = ", "value = 0 ;"))),
    ("3,900,000 numbers", || main(MODERN, &repeat(&format!("[s#]\nx = {}1\n", "1,".repeat(3900)), 1000))),
];

fn main(header: &str, body: &str) -> Files {
    vec![("rules.ruleset".into(), [header, body].concat())]
}
