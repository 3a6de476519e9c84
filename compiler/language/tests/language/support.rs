use std::path::{Path, PathBuf};

use effects_core::check::check;
use effects_core::diagnostic::{Problem, Report};
use effects_core::model::Model;
use effects_core::source::{Memory, Sources};
use effects_language::{Options, lower};

pub struct Outcome {
    pub sources: Sources,
    pub model: Model,
    pub errors: Vec<Problem>,
}

pub fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/language").join(name)
}

pub fn read(path: &Path) -> Outcome {
    analyse(Sources::new(path.parent().unwrap()), &[path.to_owned()])
}

/// The first `mains` of `files` are the main ones.
pub fn given(mains: usize, files: &[(&str, &[u8])]) -> Outcome {
    let mut memory = Memory::default();
    memory.without_disk = true;
    for (name, contents) in files {
        memory.insert(Path::new(name), contents);
    }
    let paths: Vec<_> = files[..mains].iter().map(|(name, _)| PathBuf::from(name)).collect();
    analyse(Sources::with_memory(Path::new(""), &memory), &paths)
}

pub fn text(rules: &str) -> Outcome {
    given(1, &[("main.rules", rules.as_bytes())])
}

fn analyse(mut sources: Sources, paths: &[PathBuf]) -> Outcome {
    let mut mains = vec![sources.open_ruleset(&paths[..1]).unwrap()];
    mains.extend(paths[1..].chunks(1).map(|path| sources.open_further(|sources| sources.open_ruleset(path)).unwrap()));
    let mut report = Report::default();
    let mut model = lower(&mut sources, &mains, Options { reads_test_rows: true }, &mut report).model;
    check(&mut model, &mut report);
    Outcome { sources, model, errors: report.finish().into_iter().filter(|problem| problem.is_error).collect() }
}

impl Outcome {
    #[track_caller]
    pub fn sound(self) -> Model {
        assert!(self.errors.is_empty(), "{}", self.messages());
        self.model
    }

    pub fn messages(&self) -> String {
        let mut lines = Vec::new();
        for error in &self.errors {
            let place = error.span.map(|span| {
                let file = &self.sources[span.file];
                let (line, column) = file.line_and_column(span);
                format!("{}:{line}:{column}: ", file.name)
            });
            lines.push(format!("{}{}\n", place.unwrap_or_default(), error.message));
            lines.extend(error.help.iter().map(|help| format!("    help: {help}\n")));
            let fixes = error.fix.iter().map(|edit| (self.sources.text(edit.span), &edit.replacement));
            lines.extend(fixes.map(|(old, new)| format!("    fix: {old:?} to {new:?}\n")));
        }
        lines.concat()
    }
}
