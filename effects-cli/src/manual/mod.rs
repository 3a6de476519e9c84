//! `effects doc`.

mod folder;
mod pages;
mod picture;
mod site;

use std::path::PathBuf;

use anyhow::Context;

use crate::input::Reading;
use crate::output::{Output, PLAIN};
use crate::wording;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  effects doc my_rules --out manual --title 'My rules'")]
pub struct Arguments {
    /// A ruleset's file or folder
    ruleset: PathBuf,
    /// The folder to write: a new or empty one, or an earlier manual
    #[arg(long, short, value_name = "FOLDER", default_value = "manual")]
    out: PathBuf,
    /// The manual's title, if not the name of the ruleset's folder
    #[arg(long)]
    title: Option<String>,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<()> {
    let ruleset = arguments.reading.open(&arguments.ruleset)?;
    if ruleset.model.has_formulas {
        anyhow::bail!("`effects doc` cannot write a manual of a `.rules` file; `effects list` shows what one holds");
    }
    let folder_name = ruleset.sources.folder().and_then(|folder| folder.file_name()).unwrap_or_default();
    let title = arguments.title.clone().unwrap_or_else(|| folder_name.to_string_lossy().into_owned());
    let files = pages::all(&site::Site::new(&ruleset, &title))?;
    let out = &arguments.out;
    folder::write(out, &files).with_context(|| format!("cannot write the manual to `{}`", out.display()))?;
    let pages = wording::count(files.iter().filter(|(name, _)| folder::is_page(name.as_ref())).count(), "page");
    output.line(PLAIN, format!("Wrote {pages}. Open {}.", out.join("index.html").display()));
    Ok(())
}
