//! Writes a manual without harming files that are not its own.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use anyhow::ensure;

/// Every page has this in its head.
const MARK: &str = r#"<meta name="generator" content="effects doc">"#;

pub fn write(folder: &Path, files: &[(String, String)]) -> anyhow::Result<()> {
    fs::create_dir_all(folder)?;
    let present = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
    let is_hidden = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    ensure!(
        present.iter().all(|path| is_hidden(path)) || is_ours(&folder.join("index.html")),
        "it holds other files; name a new or empty folder"
    );
    let mut written = HashSet::new();
    for (name, text) in files {
        fs::write(folder.join(name), text)?;
        written.insert(folder.join(name));
    }
    // These are about things that the ruleset no longer has.
    for stale in present.iter().filter(|path| !written.contains(*path) && is_ours(path)) {
        fs::remove_file(stale)?;
    }
    Ok(())
}

pub fn is_page(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "html")
}

fn is_ours(path: &Path) -> bool {
    is_page(path) && fs::read_to_string(path).is_ok_and(|page| page.contains(MARK))
}
