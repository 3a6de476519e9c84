//! Writes a manual without harming files that are not its own.

use std::collections::HashSet;
use std::path::Path;
use std::{fs, io};

use anyhow::ensure;

/// Every page has this in its head.
const MARK: &str = r#"<meta name="generator" content="effects doc">"#;
/// Every script and style sheet starts with this.
const FIRST_LINE: &str = "/* Written by effects doc. */\n";
const INDEX: &str = "index.html";
/// Hidden, and always the same, so that the next run clears away one that a killed run left.
const DRAFT: &str = ".effects-doc-draft";

pub fn write(folder: &Path, files: &[(String, String)]) -> anyhow::Result<()> {
    fs::create_dir_all(folder)?;
    let present = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
    let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    ensure!(
        present.iter().all(|path| is_hidden(path)) || is_ours(&folder.join(INDEX)),
        "it holds other files; name a new or empty folder"
    );
    let mut written = HashSet::new();
    // The index marks the folder as ours, so it comes first: a run that fails later can then be run again.
    let (index, others): (Vec<_>, Vec<_>) = files.iter().partition(|(name, _)| name == INDEX);
    for (name, text) in index.into_iter().chain(others) {
        let first_line = if is_code(name.as_ref()) { FIRST_LINE } else { "" };
        write_whole(folder, name, &[first_line, text].concat())?;
        written.insert(folder.join(name));
    }
    // These are about things that the ruleset no longer has.
    for stale in present.iter().filter(|path| !written.contains(*path) && is_ours(path)) {
        fs::remove_file(stale)?;
    }
    Ok(())
}

/// A page that was cut short would lose its mark, and count as someone else's.
fn write_whole(folder: &Path, name: &str, text: &str) -> io::Result<()> {
    let draft = folder.join(DRAFT);
    let _ = fs::remove_file(&draft);
    let written = fs::write(&draft, text).and_then(|()| fs::rename(&draft, folder.join(name)));
    written.inspect_err(|_| drop(fs::remove_file(&draft)))
}

pub fn is_page(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "html")
}

fn is_code(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "js" || extension == "css")
}

fn is_ours(path: &Path) -> bool {
    let text = || fs::read_to_string(path).unwrap_or_default();
    (is_page(path) && text().contains(MARK)) || (is_code(path) && text().starts_with(FIRST_LINE))
}
