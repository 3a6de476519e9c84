//! Past a limit there is one clear error. `cargo xtask limits` measures how soon it comes.

use std::fs::File;

use effects_compiler::analysis::Analysis;
use effects_compiler::limits::{MAX_BYTES, MAX_CONDITION_DEPTH, MAX_RULES, MAX_VALUES};
use effects_compiler::options::Options;

use crate::{analyse, code, folder, problems, problems_of};

const OWN: &str =
    "[datafile]\noptions = \"+effects-1\"\n[effect_a]\nname = \"A\"\n[fact_n]\nname = \"N\"\nnumber = 0, 999\n";
const MODERN: &str = "[datafile]\noptions = \"+Freeciv-3.2-ruleset\"\n";
const BUILDING: &str = "[building_a]\nname = \"A\"\n";

/// `pattern` for each number below `count`, with `#` for the number and `@` for the next.
fn repeat(pattern: &str, count: usize) -> String {
    let numbered = |number: usize| pattern.replace('#', &number.to_string()).replace('@', &(number + 1).to_string());
    (0..count).map(numbered).collect()
}

#[track_caller]
fn assert_refused(problems: &[String], limit: &str) {
    assert!(matches!(problems, [only] if only.contains(limit)), "{:?}", &problems[..problems.len().min(3)]);
}

#[test]
fn rules_are_counted_exactly_before_the_file_is_read() {
    let table = format!("{BUILDING}effect = {{\n\"name\", \"value\"\n\"Airlift\", ; \"x\"\n\"in the same row\"\n");
    for (head, rule, already, line) in
        [(OWN, "[rule_a]\n", 0, 50_008), (MODERN, "[effect_a]\n", 0, 50_003), (&table, "  \"Airlift\"\n", 1, 50_006)]
    {
        let text = head.to_owned() + &rule.repeat(MAX_RULES + 1 - already);
        let problems = problems_of(&text);
        assert_refused(&problems, "the limit of 50000 rules");
        assert!(problems[0].starts_with(&format!("{line}:")), "{problems:?}");
    }
}

#[test]
fn rules_do_not_count_as_other_sections() {
    let rules = repeat("[rule_#]\neffect = \"A\"\nvalue = #\n", 20_001);
    let twin = "[rule_twin] ; effects: allow(duplicate_rule)\neffect = \"A\"\nvalue = 1\n";
    let problems = problems_of(&[OWN, &rules, twin].concat());
    assert!(matches!(&problems[..], [only] if only.contains("many_rules")), "{problems:?}");
}

#[test]
fn a_file_counts_each_time_that_it_is_named() {
    let include = "*include \"part\"\n";
    for (line, count, part, limit) in [
        (include, 10_001, String::new(), "10000 includes"),
        (include, 101, "*include \"empty\"\n".repeat(100), "10000 includes"),
        (include, 51, "[effect_a]\n".repeat(1000), "50000 rules"),
        (include, 21, "[a]\n".repeat(1000), "20000 sections"),
        (include, 401, ",".repeat(10_000), "4000000 lines and commas"),
        (include, 7000, ";".repeat(10_000), "64 MB"),
        ("text# = *part*\n", 7000, ";".repeat(10_000), "64 MB"),
    ] {
        let main = MODERN.to_owned() + &repeat(line, count);
        assert_refused(&problems(&analyse(&[("effects.ruleset", &*main), ("part", &part), ("empty", "")])), limit);
    }
}

#[test]
fn includes_nest_32_deep() {
    let nested = |depth: usize| {
        let names: Vec<_> = (0..=depth).map(|level| level.to_string()).collect();
        let text = |level| if level == depth { BUILDING.to_owned() } else { format!("*include \"{}\"", level + 1) };
        problems(&analyse(&names.iter().enumerate().map(|(level, name)| (&**name, text(level))).collect::<Vec<_>>()))
    };
    assert_eq!(nested(32), [""; 0]);
    assert_refused(&nested(33), "deeper than the limit of 32");
}

#[test]
fn a_huge_file_is_not_read() {
    let folder = folder(&[("rules.ruleset", "")]);
    File::create(folder.path().join("rules.ruleset")).unwrap().set_len(MAX_BYTES + 1).unwrap();
    let analysis = Analysis::new(folder.path(), &Options::for_crate(folder.path().into()));
    assert_refused(&problems(&analysis), "`.` takes the ruleset past the limit of 64 MB");
}

#[test]
fn each_other_limit_gives_one_error() {
    let long = "x".repeat(257);
    let chain = repeat("[condition_#]\nname = \"C#\"\nreqs = { \"type\", \"name\"\n\"Condition\", \"C@\"\n}\n", 100);
    let at_least = "reqs = { \"type\", \"at_least\"\n";
    for (text, limit) in [
        (format!("{BUILDING}x = \"{}\"", "x".repeat(1 << 20)), "1 MB on one line"),
        (format!("{BUILDING}x =\n{}", "\"x\",\n".repeat(100_001)), "100000 lines in one table or list"),
        (format!("{BUILDING}{}", "\r".repeat(4_100_000)), "4000001:1 this line takes the ruleset past the limit"),
        (format!("[building_a]\nname = \"{long}\""), "256 characters"),
        (format!("{BUILDING}{long} = 1"), "256 characters"),
        (format!("{OWN}aliases = \"{long}\""), "256 characters"),
        (format!("{OWN}[rule_a]\neffect = \"A\"\nvalue = 1\ngroup = \"{long}\""), "256 characters"),
        (
            format!(
                "{MODERN}[effect_a]\ntype = \"Airlift\"\nvalue = 1\nreqs = {{ \"type\", \"name\", \"range\"\n{}{}}}",
                repeat("\"Tech\", \"T#\", \"Player\"\n", 40),
                "\"Gov\", \"Crown\", \"Player\", FALSE\n".repeat(9)
            ),
            "only 40 rows",
        ),
        (repeat("[building_#]\nname = \"B#\"\n", MAX_VALUES + 9), "`B4096` is past the limit of 4096"),
        (
            format!("{OWN}[kind_k]\nname = \"K\"\nvalues = {}\"W\"", repeat("\"V#\", ", MAX_VALUES)),
            "`W` is past the limit of 4096",
        ),
        (
            format!("{BUILDING}[group_g]\nname = \"G\"\nelements = {{ \"building\"\n{}}}", "\"A\"\n".repeat(257)),
            "256 buildings",
        ),
        (
            format!("{OWN}[rule_a]\neffect = \"A\"\nvalue = 1\n{at_least}{}}}", repeat("\"N\", #\n", 257)),
            "the limit is 256",
        ),
        (
            format!("{OWN}{}", repeat("[rule_#]\neffect = \"A\"\nvalue = 1\ngroup = \"G#\"\n", 1009)),
            "4008:1 this rule takes `A` past the limit of 1000 rules with a group",
        ),
        (format!("{OWN}{chain}[condition_z]\nname = \"C100\"\n{at_least}\"N\", 1\n}}"), "the limit of 64"),
        (
            format!("{OWN}help = \"{}\"\nroles = {}\"Z\"", "x".repeat(20_000), repeat("\"R#\", ", 100)),
            "the limit of 1 MB",
        ),
    ] {
        assert_refused(&problems_of(&text), limit);
    }
}

/// The plan has a limit of its own on nesting, which no section file may reach.
#[test]
fn the_longest_chains_of_the_most_deeply_nested_rows_are_compiled() {
    let rows =
        |last: &str| format!("{{ \"type\", \"name\", \"at_least\", \"present\"\n\"N\", \"\", 9, FALSE\n{last}\n}}\n");
    let (other, below) = (rows("\"N\", \"\", 5, TRUE"), rows("\"Effect\", \"E@\", 1, FALSE"));
    let effect = "[effect_e#]\nname = \"E#\"\n[rule_#]\neffect = \"E#\"\nvalue = 1\n";
    let named = rows("\"Condition\", \"C#\", \"\", TRUE");
    let own = |link: String, count| {
        vec![("rules.ruleset", format!("{OWN}{}[effect_z]\nname = \"E{count}\"\n", repeat(&link, count)))]
    };
    let by_effects = |length| own(format!("{effect}any = {below}"), length);
    let in_turn = |length: usize| {
        let link = format!("{effect}any = {named}[condition_#]\nname = \"C#\"\nreqs = {other}any = {below}");
        own(link, length.div_ceil(2))
    };
    let by_buildings = |length: usize| {
        let last = length - 1;
        let table = "{ \"type\", \"name\", \"range\", \"present\"\n\"Tech\", \"T\", \"Player\", TRUE\n\
                     \"Building\", \"B@\", \"City\", FALSE\n}\n";
        let rule = format!("{MODERN}[effect_a]\ntype = \"Airlift\"\nvalue = 1\nreqs = {}", table.replace('@', "0"));
        let buildings = repeat(&format!("[building_#]\nname = \"B#\"\nobsolete_by = {table}"), last);
        vec![("effects.ruleset", rule), ("buildings.ruleset", format!("{buildings}[building_z]\nname = \"B{last}\""))]
    };
    for chain in [&by_effects as &dyn Fn(usize) -> _, &in_turn, &by_buildings] {
        assert!(code(&analyse(&chain(MAX_CONDITION_DEPTH))).contains("mod evaluation"));
        let problems = problems(&analyse(&chain(MAX_CONDITION_DEPTH + 1)));
        assert!(problems.iter().any(|problem| problem.contains("the limit of 64")), "{problems:?}");
    }
}

#[test]
fn the_members_of_a_class_count_for_each_requirement() {
    let units =
        "[unitclass_a]\nname = \"Land\"\n".to_owned() + &repeat("[unit_#]\nname = \"U#\"\nclass = \"Land\"\n", 4000);
    let rule = "[effect_#]\ntype = \"Move_Bonus\"\nvalue = #\nreqs = { \"type\", \"name\", \"range\"\n\
                \"UnitClass\", \"Land\", \"Local\"\n}\n";
    let effects = MODERN.to_owned() + &repeat(rule, 1005);
    let problems = problems(&analyse(&[("effects.ruleset", effects), ("units.ruleset", units)]));
    assert_refused(&problems, "6007:1 the flags, classes and groups named up to here pass the limit of 4000000");
}

#[test]
fn a_message_does_not_list_a_great_many_roles() {
    let rule = "[rule_a]\neffect = \"A\"\nvalue = 1\nper = \"N\", \"Stranger\"";
    let text = format!("{OWN}roles = {}\"Z\"\n{rule}", repeat("\"R#\", ", 21));
    let message = analyse(&[("rules.ruleset", text)]).sound_model().unwrap_err().to_string();
    assert!(message.contains("help: use another, or add it to the fact's `roles`"), "{message}");
}

#[test]
fn a_kind_may_be_as_large_as_the_limit() {
    let analysis = analyse(&[("buildings.ruleset", repeat("[building_#]\nname = \"B#\"\nupkeep = #\n", MAX_VALUES))]);
    assert_eq!(analysis.sound_model().unwrap().kinds[0].values.len(), MAX_VALUES);
}

#[test]
fn only_the_first_thousand_errors_and_warnings_are_shown() {
    let errors = problems_of(&(BUILDING.to_owned() + &repeat("a# = word\n", 1500)));
    assert_eq!((errors.len(), &*errors[1000]), (1001, "0:0 stopped reporting after 1000 errors"));
    let unclosed = BUILDING.to_owned() + &repeat("a# = _(\"text\"\n", 1500);
    let warnings = problems_of(&unclosed);
    assert_eq!((warnings.len(), &*warnings[1000]), (1001, "0:0 only the first 1000 of 1500 warnings are shown"));
    let denied = unclosed + "[last] ; effects: deny(unclosed_translation)\na = _(\"text\"\n";
    assert!(analyse(&[("buildings.ruleset", denied)]).sound_model().is_err());
}

#[test]
fn a_message_about_a_long_line_is_short_and_gives_the_column() {
    let text = format!("{BUILDING}x = {}{}", "\"é\", ".repeat(2000), "w".repeat(9000));
    let message = analyse(&[("buildings.ruleset", text)]).diagnostics()[0].to_string();
    assert!(message.contains("--> buildings.ruleset:3:10005") && message.contains("the line reads: www"), "{message}");
    assert!(message.len() < 5000, "{message}");
}
