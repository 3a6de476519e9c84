//! A ruleset reads only regular files, and only within the data path.

use std::path::Path;

use effects_compiler::analysis::Analysis;
use effects_compiler::options::Options;
use tempfile::TempDir;

use crate::sample::Sample;

const SECRET: &str = "[private]\nword = swordfish\n";

/// The ruleset is in `mods/mine`, and `line` starts the file that holds its version.
fn with_line(sample: &Sample, line: &str) -> TempDir {
    let root = sample.replacing("; A note.\n[datafile]", format!("[datafile]\n{line}")).write_to("mods/mine");
    for path in ["secret.ruleset", "mods/secret.txt"] {
        std::fs::write(root.path().join(path), SECRET).unwrap();
    }
    root
}

/// The messages, which must hold an error and show nothing of the secret.
fn refusal(root: &Path) -> String {
    let analysis = Analysis::new("mods/mine".as_ref(), &Options::for_crate(root.into()));
    let message = analysis.sound_model().unwrap_err().to_string();
    assert!(analysis.sources.files().all(|file| file.text != SECRET), "{message}");
    message
}

fn ways_to_read(path: &str) -> [String; 2] {
    [format!("*include \"{path}\""), format!("notes = *{path}*")]
}

fn assert_outside(message: &str) {
    assert!(message.contains("is outside the ruleset's folder") && message.contains("as a data folder"), "{message}");
}

#[test]
fn dots_and_absolute_paths_do_not_lead_out() {
    let elsewhere = crate::folder(&[("secret.ruleset", SECRET)]);
    let absolute = elsewhere.path().join("secret.ruleset");
    let paths = ["../../secret.ruleset", "../secret.txt", "x/../../../secret.ruleset", absolute.to_str().unwrap()];
    for sample in Sample::all() {
        for line in paths.into_iter().flat_map(ways_to_read) {
            assert_outside(&refusal(with_line(&sample, &line).path()));
        }
    }
}

#[test]
fn the_parent_is_for_freeciv_and_only_when_allowed() {
    let reads_parent = |name, searches_parent| {
        let root = with_line(&Sample::named(name), "*include \"../shared.ruleset\"");
        std::fs::write(root.path().join("mods/shared.ruleset"), "").unwrap();
        let options = Options { searches_parent, ..Options::for_crate(root.path().into()) };
        Analysis::new("mods/mine".as_ref(), &options).sound_model().is_ok()
    };
    assert!(reads_parent("freeciv20", true) && reads_parent("freeciv32", true));
    assert!(!reads_parent("freeciv20", false) && !reads_parent("freeciv32", false) && !reads_parent("own", true));
}

#[test]
fn no_path_of_the_machine_reaches_the_code_or_a_message() {
    for sample in Sample::all() {
        for line in ["", "*include \"missing.ruleset\""] {
            let root = with_line(&sample, line);
            let data_dirs = vec![root.path().join("mods")];
            let options = Options { data_dirs, ..Options::for_crate(root.path().into()) };
            let analysis = Analysis::new(&root.path().join("mods/mine"), &options);
            let output =
                if line.is_empty() { crate::code(&analysis) } else { analysis.sound_model().unwrap_err().to_string() };
            assert!(
                output.contains(".ruleset") && !output.contains(root.path().file_name().unwrap().to_str().unwrap())
            );
        }
    }
}

#[cfg(unix)]
mod unix {
    use std::fs;
    use std::os::unix::fs::symlink;
    use std::process::Command;

    use super::*;

    fn make_pipe(path: &Path) {
        assert!(Command::new("mkfifo").arg(path).status().unwrap().success());
    }

    #[test]
    fn a_link_does_not_lead_out() {
        for sample in Sample::all() {
            for line in ["file.ruleset", "folder/secret.ruleset", "text.ruleset"].into_iter().flat_map(ways_to_read) {
                let root = with_line(&sample, &line);
                for (link, target) in
                    [("file.ruleset", "../../secret.ruleset"), ("folder", "../.."), ("text.ruleset", "../secret.txt")]
                {
                    symlink(target, root.path().join("mods/mine").join(link)).unwrap();
                }
                let message = refusal(root.path());
                assert_outside(&message);
                let link = ["file.ruleset", "folder", "text.ruleset"].into_iter().find(|link| line.contains(link));
                assert!(message.contains(&format!("the link `mods/mine/{}`", link.unwrap())), "{message}");
            }
        }
    }

    #[test]
    fn a_link_within_the_folder_is_followed() {
        let root = Sample::named("own").replacing("more.ruleset", "link").write_to("mine");
        symlink("more.ruleset", root.path().join("mine/link")).unwrap();
        assert!(Analysis::new("mine".as_ref(), &Options::for_crate(root.path().into())).sound_model().is_ok());
    }

    #[test]
    fn a_pipe_or_a_folder_is_not_read() {
        for sample in Sample::all() {
            for line in ["pipe", "folder"].into_iter().flat_map(ways_to_read) {
                let root = with_line(&sample, &line);
                make_pipe(&root.path().join("mods/mine/pipe"));
                fs::create_dir(root.path().join("mods/mine/folder")).unwrap();
                assert!(refusal(root.path()).contains("is not a regular file"), "{line}");
            }
        }
    }

    #[test]
    fn the_same_holds_for_the_main_file_and_its_siblings() {
        for (name, file) in [("freeciv20", "techs.ruleset"), ("freeciv32", "techs.ruleset"), ("own", "rules.ruleset")] {
            let root = with_line(&Sample::named(name), "");
            let path = root.path().join("mods/mine").join(file);
            fs::remove_file(&path).unwrap();
            make_pipe(&path);
            assert!(refusal(root.path()).contains("is not a regular file"), "{name}");
            fs::remove_file(&path).unwrap();
            symlink("../../secret.ruleset", &path).unwrap();
            let message = refusal(root.path());
            assert_outside(&message);
            assert!(message.contains(&format!("the link `mods/mine/{file}`")), "{message}");
        }
    }
}
