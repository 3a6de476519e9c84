//! Mods, from memory and from disk.

use std::fs;

use effects_compiler::Loader;

use crate::caravan::{Rules, effect};
use crate::{BUILT, loader, trader};

const HEAVY_TEA: &str = "use \"caravan.rules\"  replace Tea.weight = 4";
const PORTER: &str = "use \"caravan.rules\"
    table Help(level: 1..20): number from \"help.csv\"  rule Porter: Weight -Help(Level)";
const HELP: &str = "level,help\n1..5,15\n6..20,30\n";

fn weight(loader: &Loader) -> i32 {
    loader.load::<Rules>().unwrap().rules.get(&trader(), effect::Weight)
}

#[test]
fn several_mods_load_from_memory_in_any_order() {
    let files = loader(BUILT).file("mods/tea.rules", HEAVY_TEA).file("mods/porter/main.rules", PORTER);
    let files = files.file("mods/porter/help.csv", HELP);
    assert_eq!(weight(&files), 55);
    assert_eq!(weight(&files.clone().add_mod("mods/tea.rules")), 65);
    assert_eq!(weight(&files.clone().add_mod("mods/tea.rules").add_mod("mods/porter")), 50);
    assert_eq!(weight(&files.add_mod("mods/porter").add_mod("mods/tea.rules").add_mod("mods/tea.rules")), 50);
}

#[test]
fn mods_load_from_disk_and_are_listed_for_watching() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("game/caravan.rules", BUILT),
        ("tea/tea.rules", HEAVY_TEA),
        ("porter/porter.rules", PORTER),
        ("porter/help.csv", HELP),
    ];
    for (name, text) in files {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    let loader = Loader::new(folder.path().join("game"))
        .add_mod(folder.path().join("tea"))
        .add_mod(folder.path().join("porter"));
    assert_eq!(weight(&loader), 50);
    let read = loader.load::<Rules>().unwrap().files;
    assert!(files.iter().all(|(name, _)| read.iter().any(|path| path.ends_with(name))), "{read:?}");
}

#[test]
fn two_mods_may_not_change_the_same_thing() {
    let loader = loader(BUILT).file("a/a.rules", HEAVY_TEA).file("b/b.rules", HEAVY_TEA.replace('4', "7"));
    let error = loader.add_mod("a/a.rules").add_mod("b/b.rules").load::<Rules>().unwrap_err().to_string();
    assert!(
        error.contains("a/a.rules") && error.contains("b/b.rules") && error.matches("error:").count() == 1,
        "{error}"
    );
}

#[test]
fn a_mod_reads_nothing_outside_its_folder_and_the_games() {
    let loader = loader(BUILT).file("other/tea.rules", HEAVY_TEA).file("mods/a.rules", "use \"../other/tea.rules\"");
    let loader = loader.add_mod("mods/a.rules");
    assert_eq!(loader.load::<Rules>().unwrap_err().diagnostics()[0].file(), Some("mods/a.rules"));
    assert_eq!(weight(&loader.data_dir("other")), 65);
}

#[test]
fn a_missing_mod_is_an_error_that_lists_its_file() {
    let error = loader(BUILT).add_mod("mods/tea.rules").load::<Rules>().unwrap_err();
    assert!(error.missing_files().iter().any(|path| path.ends_with("mods/tea.rules")), "{error}");
}
