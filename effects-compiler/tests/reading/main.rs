//! How the compiler reads files, sound and broken.

mod builder;
mod closures;
mod consumer;
mod data_path;
mod freeciv20;
mod hostile_text;
mod includes;
mod limits;
mod lowering;
mod memory;
mod modern;
mod mutants;
mod sample;
mod saved_files;
mod syntax;

use std::fs;

use effects_compiler::analysis::Analysis;
use effects_compiler::emit;
use effects_compiler::options::Options;
use tempfile::TempDir;

/// A folder that holds these files.
fn folder(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, contents) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    folder
}

/// Analyses the ruleset that starts at the first file.
fn analyse(files: &[(&str, impl AsRef<[u8]>)]) -> Analysis {
    let folder = folder(files);
    Analysis::new(files[0].0.as_ref(), &Options::for_crate(folder.path().into()))
}

/// Each problem as "line:column message", with the lint's name before a warning's message.
fn problems(analysis: &Analysis) -> Vec<String> {
    let brief = |each: &effects_compiler::Diagnostic| {
        let lint = each.lint().map(|lint| format!("{lint}: ")).unwrap_or_default();
        format!("{}:{} {lint}{}", each.line().unwrap_or(0), each.column().unwrap_or(0), each.message())
    };
    analysis.diagnostics().iter().map(brief).collect()
}

/// The problems of a lone `buildings.ruleset`.
fn problems_of(text: &str) -> Vec<String> {
    problems(&analyse(&[("mine/buildings.ruleset", text)]))
}

/// The file that a build script would write.
fn code(analysis: &Analysis) -> String {
    emit::Code::new(
        analysis.sound_model().unwrap(),
        analysis.questions.as_ref(),
        &analysis.sources,
        &emit::Paths::default(),
    )
    .pretty()
}
