//! Runs a case in a process of its own, under a cap on time and memory.

use std::path::{Path, PathBuf};
use std::{env, fs};

use effects_compiler::analysis::Analysis;
use effects_compiler::options::Options;
use tempfile::TempDir;

use super::case::{ACCEPTED, Case, MEGABYTE, Work};
use crate::command::Choice;
use crate::server::Editor;
use crate::usage::{self, Usage};
use crate::workspace::{cargo, executable_of};

const MOST_SECONDS: usize = 60;
const MOST_BYTES: usize = 2048 * MEGABYTE;

pub struct Cost {
    /// Processor time, which other work on the machine hardly changes.
    pub seconds: f64,
    pub megabytes: f64,
    /// What happened, unless that was expected.
    pub surprise: Option<String>,
}

pub fn measure(case: &Case, effects: &Choice) -> anyhow::Result<Cost> {
    let folder = TempDir::new()?;
    for (name, text) in (case.files)()? {
        fs::write(folder.path().join(name), text)?;
    }
    let effects = || effects.path("dev");
    let words = |text: &str| text.split(' ').map(PathBuf::from).collect::<Vec<_>>();
    let (program, arguments) = match &case.work {
        Work::Analysis => (env::current_exe()?, words("limits --analyse")),
        Work::Command(arguments) => (effects()?, words(arguments)),
        Work::Server(file) => {
            (env::current_exe()?, [words(&format!("limits --edit {file} --effects")), vec![effects()?]].concat())
        }
        Work::Modifiers(arguments) => {
            let mut build = cargo("build");
            (executable_of(build.args(["--package", "rules-tests", "--example", "many-modifiers"]))?, words(arguments))
        }
    };
    let Usage { processor_seconds, peak_megabytes, output } = usage::measure_any("prlimit", |capped| {
        capped.args([format!("--cpu={MOST_SECONDS}"), format!("--data={MOST_BYTES}"), "--core=0".into()]);
        capped.arg(program).args(arguments).current_dir(&folder).env_remove("FREECIV_DATA_PATH")
    })?;
    let printed = String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).into_owned();
    // Other statuses are those of a panic or a signal.
    let is_expected = matches!(output.status.code(), Some(0..=2)) && printed.contains(case.expected);
    let surprise = (!is_expected).then(|| format!("{}: {:.200}", output.status, printed.lines().next().unwrap_or("")));
    Ok(Cost { seconds: processor_seconds, megabytes: peak_megabytes, surprise })
}

/// Analyses the current folder, and prints the errors.
pub fn analyse() -> anyhow::Result<()> {
    let folder = env::current_dir()?;
    let analysis = Analysis::new(&folder, &Options { base: folder.clone(), ..Options::default() });
    match analysis.sound_model() {
        Ok(_) => println!("{ACCEPTED}"),
        Err(errors) => {
            errors
                .diagnostics()
                .iter()
                .filter(|each| each.is_error())
                .for_each(|error| println!("error: {}", error.message()));
        }
    }
    Ok(())
}

/// Opens a file of the current folder in the language server, edits it, and asks what an editor then would.
pub fn edit(file: &Path, effects: &Path) -> anyhow::Result<()> {
    let folder = env::current_dir()?;
    let mut editor = Editor::start(effects, &folder)?;
    let mut buffer = editor.open(&folder.join(file), fs::read_to_string(file)?)?;
    editor.await_diagnostics(&buffer)?;
    editor.edit(&mut buffer, 0..0, "\n")?;
    editor.await_diagnostics(&buffer)?;
    let place = buffer.at(buffer.text.rfind("Level").unwrap_or(buffer.text.len()));
    for request in ["semanticTokens/full", "documentSymbol", "inlayHint", "hover", "completion", "references"] {
        editor.request(&format!("textDocument/{request}"), &place)?.map_err(anyhow::Error::msg)?;
    }
    editor.stop()?;
    println!("answered");
    Ok(())
}
