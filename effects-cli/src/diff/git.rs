//! Reads a ruleset as it was in a revision, by asking the `git` command for each file.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use effects_compiler::limits::MAX_BYTES;
use effects_compiler::source::Memory;

pub struct Revision {
    /// As it was typed.
    pub name: String,
    /// The real path of the repository's top folder.
    pub root: PathBuf,
    /// The id of its tree.
    tree: String,
    asked: HashSet<PathBuf>,
}

impl Revision {
    /// The revision of this name, in the repository that holds `path`. The path itself need not be there now.
    pub fn find(name: &str, path: &Path) -> anyhow::Result<Self> {
        let path = std::path::absolute(path)?;
        let folder = path.ancestors().find(|folder| folder.is_dir()).unwrap_or(&path);
        let root = git(folder, &["rev-parse", "--show-toplevel"])?.context("the ruleset is in no git repository")?;
        let tree = git(folder, &["rev-parse", "--verify", "--end-of-options", &format!("{name}^{{tree}}")])?;
        let tree = tree.with_context(|| format!("git knows no revision `{name}`"))?.trim_end().to_owned();
        let root = Path::new(root.trim_end_matches(['\r', '\n'])).canonicalize()?;
        Ok(Self { name: name.to_owned(), root, tree, asked: HashSet::new() })
    }

    /// The `.rules` files of a folder. Any of them may be its main file, so they are not asked for by name.
    pub fn rules_files(&self, folder: &Path) -> anyhow::Result<Vec<PathBuf>> {
        let Some(object) = self.object(folder) else { return Ok(Vec::new()) };
        let names = git(&self.root, &["ls-tree", "-z", "--name-only", &object])?.unwrap_or_default();
        let paths = names.split('\0').map(|name| folder.join(name));
        Ok(paths.filter(|path| path.extension().is_some_and(|extension| extension == "rules")).collect())
    }

    /// Gives `memory` each of these real paths that is a file of the revision. Tells whether any was new.
    pub fn fetch(&mut self, paths: Vec<PathBuf>, memory: &mut Memory) -> anyhow::Result<bool> {
        let mut command = Command::new("git");
        command.current_dir(&self.root).args(["cat-file", "--batch", "--follow-symlinks"]);
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().context("cannot run `git`")?;
        let (mut requests, answers) = child.stdin.take().zip(child.stdout.take()).context("git has no pipes")?;
        let (mut answers, mut found_any) = (BufReader::new(answers), false);
        for path in paths {
            let Some(object) = self.object(&path).filter(|_| self.asked.insert(path.clone())) else { continue };
            writeln!(requests, "{object}")?;
            let contents = read_answer(&mut answers);
            if let Some(contents) = contents.with_context(|| format!("cannot read `{}` from git", path.display()))? {
                memory.insert(&path, &contents);
                found_any = true;
            }
        }
        drop(requests);
        child.wait()?;
        Ok(found_any)
    }

    /// What git calls a path of this revision. `None` if it is outside the repository, or cannot be asked for in a line.
    fn object(&self, path: &Path) -> Option<String> {
        let within = path.strip_prefix(&self.root).ok()?.to_str().filter(|text| !text.contains(char::is_control))?;
        Some(format!("{}:{}", self.tree, within.replace(std::path::MAIN_SEPARATOR, "/")))
    }
}

/// A line that ends in a size, and then that many bytes and a line end. `None` for anything but a file.
fn read_answer(answers: &mut impl BufRead) -> anyhow::Result<Option<Vec<u8>>> {
    let mut header = String::new();
    answers.read_line(&mut header)?;
    if header.ends_with(" missing\n") {
        return Ok(None);
    }
    let (kind, size) = header.trim_end().rsplit_once(' ').context("git gave no answer")?;
    let size: u64 = size.parse()?;
    ensure!(size <= MAX_BYTES, "it is past the limit of {} MB", MAX_BYTES >> 20);
    let mut contents = Vec::new();
    answers.take(size + 1).read_to_end(&mut contents)?;
    contents.pop();
    Ok(kind.ends_with(" blob").then_some(contents))
}

/// What git prints. `None` if it fails.
fn git(folder: &Path, arguments: &[&str]) -> anyhow::Result<Option<String>> {
    let output = Command::new("git").current_dir(folder).args(arguments).output().context("cannot run `git`")?;
    Ok(output.status.success().then(|| String::from_utf8_lossy(&output.stdout).into_owned()))
}
