//! How a `.rules` ruleset is found, and how its comments set the levels of lints.

use std::path::Path;

use effects_compiler::analysis::Analysis;
use effects_compiler::options::Options;

fn analyse(path: &str, files: &[(&str, &str)]) -> Analysis {
    let mut options = Options::default();
    options.memory.without_disk = true;
    for (name, text) in files {
        options.memory.insert(Path::new(name), text.as_bytes());
    }
    Analysis::new(Path::new(path), &options)
}

#[test]
fn a_folder_has_one_main_file() {
    let effects = |files: &[(&str, &str)]| analyse("game", files).sound_model().map(|model| model.effects.len()).ok();
    let (base, other) = (("game/base.rules", "effect Speed"), ("game/other.rules", "effect Drift"));
    assert_eq!(effects(&[base]), Some(1));
    assert_eq!(effects(&[base, ("game/sea.rules", "use \"base.rules\"  effect Drift")]), Some(2));
    assert_eq!(effects(&[base, other]), None);
    assert_eq!(effects(&[base, other, ("game/main.rules", "")]), Some(0));
}

#[test]
fn a_section_file_may_end_in_rules() {
    let analysis = analyse("old.rules", &[("old.rules", "[datafile]\noptions = \"+effects-1\"\n")]);
    assert_eq!(analysis.model.map(|model| model.dialect), Some("effects-1"));
}

#[test]
fn a_comment_sets_a_level_for_what_it_stands_by() {
    let findings = |rules: &str| {
        let rules = format!("effect Speed  effect Drift\n{rules}").replace('@', "# effects: allow(duplicate_rule)");
        analyse("main.rules", &[("main.rules", &rules)])
            .problems
            .iter()
            .map(|problem| problem.is_error)
            .collect::<Vec<_>>()
    };
    assert_eq!(findings("rule Wind { Speed +1  Speed +1 }"), [false]);
    assert_eq!(findings("@\nrule Wind {\n Speed +1\n Speed +1\n}"), [false; 0]);
    assert_eq!(findings("rule Wind {\n Speed +1\n Speed +1 @\n Drift +1\n Drift +1\n}"), [false]);
    assert_eq!(findings("rule Wind {\n Speed +1\n @\n Speed +1\n Drift +1\n Drift +1\n}"), [false]);
    assert_eq!(
        findings("@\nrule Wind {\n Speed +1\n Speed +1 # effects: deny(duplicate_rule)\n Drift +1\n Drift +1\n}"),
        [true]
    );
}

#[test]
fn a_slip_after_a_sound_level_is_reported() {
    let lints = |rest: &str| {
        let rules = format!("# effects: allow(contradiction){rest}\neffect Speed");
        let problems = analyse("main.rules", &[("main.rules", &rules)]).problems;
        problems.iter().map(|problem| problem.lint.unwrap().name).collect::<Vec<_>>()
    };
    for slip in [" dney(unused)", "; deny(unused)", " deny(unused", " deny unused", " warn(unused) forbid(unused)"] {
        assert_eq!(lints(slip), ["unknown_lint"], "{slip}");
    }
    for sound in [", deny(unused)", " since the rest is unused", " (for now)"] {
        assert_eq!(lints(sound), [""; 0], "{sound}");
    }
}
