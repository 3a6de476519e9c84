use effects_compiler::analysis::Analysis;
use effects_compiler::options::Options;

use crate::{analyse, folder, problems};

const MAIN: &str = "[building_a]\nname = \"A\"\neffect = { \"name\"\n*include \"PATH\" ; rows\n}\n";

#[test]
fn an_include_splices_rows_into_a_table() {
    for (path, file) in
        [("rows", "mine/rows"), ("mine/rows", "mine/rows"), ("common/rows.ruleset", "common/rows.ruleset")]
    {
        let analysis =
            analyse(&[("mine/buildings.ruleset", &*MAIN.replace("PATH", path)), (file, "\"Airlift\"\n\"No_Incite\"")]);
        assert_eq!(analysis.sound_model().unwrap().rules.len(), 2, "{path}");
    }
}

#[test]
fn the_rulesets_own_folder_comes_before_the_data_folders() {
    let main = MAIN.replace("PATH", "rows");
    let rule_count = |own: &str| {
        let folder = folder(&[
            ("mine/buildings.ruleset", &*main),
            (own, "\"Airlift\""),
            ("data/rows", "\"Airlift\"\n\"No_Incite\""),
        ]);
        let options = Options { data_dirs: vec!["data".into()], ..Options::for_crate(folder.path().into()) };
        Analysis::new("mine".as_ref(), &options).sound_model().unwrap().rules.len()
    };
    assert_eq!((rule_count("mine/rows"), rule_count("mine/other")), (1, 2));
}

#[test]
fn a_missing_include_lists_the_paths_tried() {
    let analysis = analyse(&[("mine/buildings.ruleset", MAIN.replace("PATH", "rows.ruleset"))]);
    assert_eq!(problems(&analysis), ["4:10 cannot find `rows.ruleset`"]);
    let message = analysis.diagnostics()[0].to_string();
    assert!(message.contains("tried `mine/rows.ruleset`") && message.contains("tried `rows.ruleset`"), "{message}");
}

#[test]
fn a_cycle_is_shown() {
    let analysis =
        analyse(&[("mine/buildings.ruleset", "*include \"b\""), ("mine/b", "*include \"buildings.ruleset\"")]);
    assert_eq!(problems(&analysis), ["1:1 the includes form a cycle: buildings.ruleset -> b -> buildings.ruleset"]);
}
