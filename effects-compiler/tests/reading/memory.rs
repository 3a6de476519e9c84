//! Files from memory, over the disk or in place of it.

use std::fs;
use std::path::{Path, PathBuf};

use effects_compiler::analysis::Analysis;
use effects_compiler::limits::MAX_BYTES;
use effects_compiler::options::Options;

use crate::sample::Sample;
use crate::{code, folder, problems};

const OWN: &str = "[datafile]\noptions = \"+effects-1\"\n";

fn with_files(mut options: Options, files: &[(&str, &str)]) -> Options {
    for (path, text) in files {
        options.memory.insert(path.as_ref(), text.as_bytes());
    }
    options
}

fn without_disk(files: &[(&str, &str)]) -> Options {
    let mut options = Options { searches_parent: true, ..Options::default() };
    options.memory.without_disk = true;
    with_files(options, files)
}

fn including(name: &str) -> String {
    format!("{OWN}*include \"{name}\"\n")
}

#[test]
fn fetching_what_is_missing_ends_with_the_code_that_the_disk_gives() {
    for sample in Sample::all() {
        let mut options = without_disk(&[]);
        let analysis = loop {
            let analysis = Analysis::new("mine".as_ref(), &options);
            let is_wanted =
                |name: &str| analysis.sources.missing_paths().any(|path| path == Path::new("mine").join(name));
            let fetched: Vec<_> = sample.files.iter().filter(|(name, _)| is_wanted(name)).collect();
            if fetched.is_empty() {
                break analysis;
            }
            for (name, bytes) in fetched {
                options.memory.insert(&Path::new("mine").join(name), bytes);
            }
        };
        assert!(code(&analysis) == code(&sample.analyse()), "{}", sample.name);
        assert_eq!(analysis.sources.found_paths().count(), sample.files.len(), "{}", sample.name);
    }
}

#[test]
fn without_a_disk_its_files_are_not_seen() {
    let root = folder(&[("rules.ruleset", OWN), ("more", "")]);
    let main = root.path().join("rules.ruleset");
    let analysis = Analysis::new(&main, &without_disk(&[]));
    assert_eq!(analysis.sound_model().unwrap_err().missing_files(), [&*main]);
    let analysis = Analysis::new(&main, &without_disk(&[(main.to_str().unwrap(), &including("more"))]));
    assert_eq!(problems(&analysis), ["3:10 cannot find `more`"]);
}

#[test]
fn memory_is_confined_like_the_disk() {
    for (main, name) in [
        ("mods/mine/main", "../secret"),
        ("mods/mine/main", "x/../../../secret"),
        ("mods/mine/main", "/secret"),
        ("main", "../secret"),
        ("./main", "/secret"),
        ("../main", "../secret"),
    ] {
        let secrets = ["mods/secret", "secret", "/secret", "../secret", "../../secret"].map(|path| (path, ""));
        let options = with_files(without_disk(&secrets), &[(main, &including(name))]);
        let error = Analysis::new(main.as_ref(), &options).sound_model().unwrap_err();
        assert!(error.to_string().contains("is outside the ruleset's folder"), "{main}: {error}");
        assert_eq!((error.files().len(), error.missing_files()), (1, &[][..]), "{main}");
    }
}

#[test]
fn memory_has_the_checks_of_the_disk() {
    let huge = " ".repeat(usize::try_from(MAX_BYTES).unwrap());
    for (path, text, expected) in
        [("more", &*huge, "the limit of 64 MB"), ("more", "\0", "zero bytes"), ("more/x", "", "not a regular file")]
    {
        let options = without_disk(&[("main", &including("more")), (path, text)]);
        let error = Analysis::new("main".as_ref(), &options).sound_model().unwrap_err();
        assert!(error.to_string().contains(expected), "{error}");
        assert_eq!(error.files(), ["main", "more"].map(PathBuf::from));
    }
}

#[test]
fn a_buffer_hides_its_file_and_may_be_in_a_folder_that_is_not_saved() {
    let root = folder(&[("mine/rules.ruleset", "broken"), ("mine/saved", "[effect_a]\nname = \"A\"\n")]);
    let buffers = [
        ("mine/rules.ruleset", "an older buffer"),
        ("./mine/../mine/rules.ruleset", &including("new/unsaved")),
        ("mine/new/unsaved", "*include \"saved\"\n[effect_b]\nname = \"B\"\n"),
    ];
    let analysis = Analysis::new("mine".as_ref(), &with_files(Options::for_crate(root.path().into()), &buffers));
    assert_eq!(analysis.sound_model().unwrap().effects.len(), 2);
    let mine = fs::canonicalize(root.path().join("mine")).unwrap();
    let found: Vec<_> = analysis.sources.found_paths().collect();
    assert_eq!(found, ["rules.ruleset", "new/unsaved", "saved"].map(|name| mine.join(name)));
}

#[cfg(unix)]
#[test]
fn a_buffer_is_found_through_a_link_but_not_past_the_confinement() {
    let root = folder(&[("mine/real", "broken"), ("elsewhere/other", "")]);
    std::os::unix::fs::symlink("real", root.path().join("mine/rules.ruleset")).unwrap();
    std::os::unix::fs::symlink("../elsewhere", root.path().join("mine/out")).unwrap();
    let buffers = [("mine/real", &*including("out/unsaved")), ("mine/out/unsaved", "")];
    let analysis = Analysis::new("mine".as_ref(), &with_files(Options::for_crate(root.path().into()), &buffers));
    assert!(matches!(&problems(&analysis)[..], [only] if only.contains("the link `mine/out` is outside")));
}
