//! Checks that no files of a crate import each other in a circle.
//!
//! A file imports the files that define what it names. A `pub use` only passes a name on, and a method call names
//! no file, so an `impl` may be spread over several.

mod paths;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{anyhow, ensure};

use crate::workspace::root;
use paths::{Mention, Segments};

/// The text of each file of a crate, by its module. That of the root is empty.
type Files = BTreeMap<Segments, String>;

pub fn run() -> anyhow::Result<ExitCode> {
    let mut crates = vec![root().join("effects-compiler")];
    for entry in fs::read_dir(root().join("compiler"))? {
        crates.push(entry?.path());
    }
    crates.retain(|folder| folder.is_dir());
    crates.sort();
    let mut is_sound = true;
    for folder in &crates {
        let (name, mut files) = (folder.strip_prefix(root())?.display(), Files::new());
        read(&folder.join("src"), &[], &mut files)?;
        ensure!(!files.is_empty(), "{name} has no files");
        let circles = circles(&files)?;
        println!("{name}: {} files, {} circles", files.len(), circles.len());
        for circle in &circles {
            println!("  {circle}");
        }
        is_sound &= circles.is_empty();
    }
    Ok(if is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn read(folder: &Path, module: &[String], files: &mut Files) -> anyhow::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let own = if stem == "mod" || stem == "lib" { module.to_vec() } else { [module, &[stem]].concat() };
        if path.is_dir() {
            read(&path, &own, files)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.insert(own, fs::read_to_string(&path)?);
        }
    }
    Ok(())
}

/// One circle for each import that closes one, such as `crate::a -> crate::b -> crate::a`.
fn circles(files: &Files) -> anyhow::Result<Vec<String>> {
    let mut mentions = Vec::new();
    for (module, text) in files {
        paths::collect(text.parse().map_err(|error| anyhow!("{}: {error}", shown(module)))?, module, &mut mentions);
    }
    let imported = mentions.iter().filter_map(|it| Some(((&it.module[..], it.imported_as.as_deref()?), &it.path[..])));
    let resolver = Resolver { files, imported: imported.collect() };
    let mut search = Search::default();
    for Mention { module, path, .. } in mentions.iter().filter(|mention| !mention.is_reexport) {
        let from = resolver.file_of(module);
        let to = resolver.definer(module.clone(), path, MOST_HOPS).filter(|to| *to != from);
        search.imports.entry(from).or_default().extend(to);
    }
    for file in files.keys() {
        search.visit(file);
    }
    Ok(search.circles)
}

/// Ends the search in `use quote::quote`, where a name seems to be imported from itself.
const MOST_HOPS: usize = 8;

struct Resolver<'a> {
    files: &'a Files,
    /// By module and name, the path that it is imported from.
    imported: BTreeMap<(&'a [String], &'a str), &'a [String]>,
}

impl Resolver<'_> {
    /// The file that defines what `path` names in `module`. There is none if it names a module.
    ///
    /// What another crate defines counts as defined by the last file on the way there.
    fn definer(&self, mut module: Segments, path: &[String], hops: usize) -> Option<Segments> {
        for (position, segment) in path.iter().enumerate() {
            match segment.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.files.contains_key(&[&module[..], &path[position..=position]].concat()) => {
                    module.push(segment.clone());
                }
                "*" => return Some(self.file_of(&module)),
                name => {
                    let Some(source) = self.imported.get(&(&module[..], name)) else {
                        return Some(self.file_of(&module));
                    };
                    let path = [source, &path[position + 1..]].concat();
                    return self.definer(module.clone(), &path, hops.checked_sub(1)?);
                }
            }
        }
        None
    }

    /// A module may be written inside another's file.
    fn file_of(&self, module: &[String]) -> Segments {
        let mut outer = (0..=module.len()).rev().map(|length| &module[..length]);
        outer.find(|module| self.files.contains_key(*module)).unwrap_or_default().to_vec()
    }
}

#[derive(Default)]
struct Search {
    /// Each file leaves this when it is visited.
    imports: BTreeMap<Segments, BTreeSet<Segments>>,
    /// The chain of files being visited.
    open: Vec<Segments>,
    circles: Vec<String>,
}

impl Search {
    fn visit(&mut self, file: &Segments) {
        if let Some(start) = self.open.iter().position(|open| open == file) {
            let steps: Vec<_> = self.open[start..].iter().chain([file]).map(|step| shown(step)).collect();
            self.circles.push(steps.join(" -> "));
        } else if let Some(imports) = self.imports.remove(file) {
            self.open.push(file.clone());
            for import in &imports {
                self.visit(import);
            }
            self.open.pop();
        }
    }
}

fn shown(module: &[String]) -> String {
    [&["crate".to_owned()], module].concat().join("::")
}

#[cfg(test)]
mod tests {
    fn circles(root: &str, a: &str, b: &str) -> Vec<String> {
        let files = [(vec![], root), (vec!["a".to_owned()], a), (vec!["b".to_owned()], b)];
        super::circles(&files.into_iter().map(|(module, text)| (module, text.to_owned())).collect()).unwrap()
    }

    #[test]
    fn a_circle_is_found_however_it_is_spelt() {
        let root = "mod a; mod b; pub use a::A; pub(crate) use b::{B as Other};";
        for b in
            ["use super::A;", "use crate::{a::{self}}; fn f(_: a::A) {}", "type B = crate::a::A;", "use super::a::*;"]
        {
            assert_eq!(circles(root, "use super::Other;", b), ["crate::a -> crate::b -> crate::a"], "{b}");
        }
        assert_eq!(
            circles("struct Shared; fn f() { a::f() }", "use super::Shared;", ""),
            ["crate -> crate::a -> crate"]
        );
    }

    #[test]
    fn reexports_and_a_files_own_tests_make_none() {
        let b = "use quote::quote; pub struct B; mod tests { use super::B; }";
        assert_eq!(circles("mod a; mod b; pub use a::A; pub use b::B;", "use super::B;", b), [""; 0]);
    }
}
