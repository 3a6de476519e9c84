//! The files of a ruleset, and which of them uses which.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use effects_core::diagnostic::{MOST_LISTED, Problem, Report, quoted_list};
use effects_core::limits::MAX_INCLUDE_DEPTH;
use effects_core::source::{FileId, Sources, Span};

use crate::limits::{MAX_FILE_BYTES, MAX_FILES};
use crate::syntax::{Declared, File, Word, parse};

pub const EXTENSION: &str = "rules";
/// The files that are a folder's main one if they are there, in order of preference.
pub const MAIN_FILES: [&str; 2] = ["rules.rules", "main.rules"];

#[must_use]
pub fn is_rules_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(EXTENSION))
}

/// Opens the first of `candidates` that is a folder with `.rules` files, if any is. Its main file is `rules.rules`,
/// or `main.rules`, or the only one that no other there uses.
pub fn main_of_folder(sources: &mut Sources, candidates: &[PathBuf]) -> Option<Result<FileId, Problem>> {
    let mut names = sources.open_folder(candidates, EXTENSION);
    if let Some(main) = MAIN_FILES.into_iter().find(|main| names.iter().any(|name| name == main)) {
        names = vec![main.to_owned()];
    }
    (!names.is_empty()).then(|| only_unused(sources, &names))
}

fn only_unused(sources: &mut Sources, names: &[String]) -> Result<FileId, Problem> {
    let (mut found, mut used, mut bytes) = (Vec::new(), HashSet::new(), 0);
    for name in names.iter().take(MAX_FILES + 1) {
        let id = sources.find(name).map_err(|error| Problem::unreadable(None, name, &error))?;
        found.push((id, name.as_str()));
        bytes += sources[id].text.len();
        // Past the limit they cannot be one ruleset.
        if names.len() > 1 && bytes <= MAX_FILE_BYTES {
            let file = parse(id, &sources[id].text, &mut Report::default());
            used.extend(uses(&file).filter_map(|name| sources.find_from(id, &name.text).ok()));
        }
    }
    let unused: Vec<_> = found.iter().filter(|(id, _)| !used.contains(id)).collect();
    if let [(main, _)] = unused[..] {
        return Ok(*main);
    }
    let choices = found.iter().filter(|(id, _)| unused.is_empty() || !used.contains(id)).map(|(_, name)| *name);
    let problem = Problem::error(None, "cannot tell which `.rules` file of this folder is the main one");
    Err(problem.help(format!("name {}, or add a `main.rules` that uses them", quoted_list(choices.take(MOST_LISTED)))))
}

fn uses(file: &File) -> impl Iterator<Item = &Word> {
    file.declarations.iter().filter_map(|declaration| match &declaration.declared {
        Declared::Use(name) => Some(name),
        _ => None,
    })
}

#[derive(Default)]
pub(crate) struct Files {
    /// Each comes after those that it uses.
    pub(crate) trees: Vec<File>,
    /// Whether a file is missing, or a part of one, so that any name may be declared there.
    pub(crate) is_incomplete: bool,
    /// What each file uses itself.
    used: HashMap<FileId, Vec<FileId>>,
    /// The size of all that were parsed.
    bytes: usize,
}

impl Files {
    pub(crate) fn read(sources: &mut Sources, mains: &[FileId], report: &mut Report) -> Self {
        let mut files = Self::default();
        for &main in mains {
            files.visit(main, 0, sources, report);
        }
        if report.is_refused() { Self::default() } else { files }
    }

    /// The files that `user` uses, directly or not.
    pub(crate) fn used_by(&self, user: FileId) -> HashSet<FileId> {
        let (mut reached, mut open) = (HashSet::new(), vec![user]);
        while let Some(file) = open.pop() {
            open.extend(self.used[&file].iter().filter(|&&used| reached.insert(used)));
        }
        reached.remove(&user);
        reached
    }

    fn visit(&mut self, id: FileId, depth: usize, sources: &mut Sources, report: &mut Report) {
        if self.used.contains_key(&id) || report.is_refused() {
            return;
        }
        self.used.insert(id, Vec::new());
        let is_first = self.bytes == 0;
        self.bytes += sources[id].text.len();
        if self.bytes > MAX_FILE_BYTES && !is_first {
            let message = format!("with this one, the `.rules` files pass the limit of {} MB", MAX_FILE_BYTES >> 20);
            return report.refuse(Problem::error(Span::new(id, 0..0), message).help("move their data to spreadsheets"));
        }
        let tree = parse(id, &sources[id].text, report);
        let mut used = Vec::new();
        for name in uses(&tree) {
            match self.find(id, name, depth, sources) {
                Ok(file) => {
                    used.push(file);
                    self.visit(file, depth + 1, sources, report);
                }
                Err(problem) => {
                    self.is_incomplete = true;
                    report.push(problem);
                }
            }
            if report.is_full() || report.is_refused() {
                break;
            }
        }
        let is_broken_use =
            |declared: &Declared, text: &str| matches!(declared, Declared::Broken(_)) && text.contains(".rules");
        self.is_incomplete |= tree.is_cut_short
            || tree.declarations.iter().any(|each| is_broken_use(&each.declared, sources.text(each.span)));
        self.used.insert(id, used);
        self.trees.push(tree);
    }

    fn find(&self, user: FileId, name: &Word, depth: usize, sources: &mut Sources) -> Result<FileId, Problem> {
        let refuse = |message: String, help: &str| Err(Problem::error(name.span, message).help(help));
        if !is_rules_file(Path::new(&name.text)) {
            let message = format!("`use` takes a `.{EXTENSION}` file, and `{}` is none", name.text);
            return refuse(message, "write its whole name; a spreadsheet is read with `from`");
        }
        let file =
            sources.find_from(user, &name.text).map_err(|error| Problem::unreadable(name.span, &name.text, &error))?;
        if self.used.contains_key(&file) {
            Ok(file)
        } else if self.used.len() >= MAX_FILES {
            refuse(format!("this file is past the limit of {MAX_FILES} files"), "join some of them")
        } else if depth >= MAX_INCLUDE_DEPTH {
            refuse(
                format!("files use each other deeper than the limit of {MAX_INCLUDE_DEPTH}"),
                "use this from the main file",
            )
        } else {
            Ok(file)
        }
    }
}
