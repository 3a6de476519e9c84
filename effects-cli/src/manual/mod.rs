//! `effects doc`. `sections` or `formulas` says what is on each page, `html` shows it, and `folder` writes it.

mod content;
mod folder;
mod form;
mod formulas;
mod html;
mod sections;

use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::input::{Reading, Ruleset};
use crate::output::{Output, PLAIN};
use crate::wording;

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  effects doc hero.rules\n  effects doc my_rules --out manual --title 'My rules'")]
pub struct Arguments {
    /// A ruleset's file or folder
    ruleset: PathBuf,
    /// The folder to write: a new or empty one, or an earlier manual
    #[arg(long, short, value_name = "FOLDER", default_value = "manual")]
    out: PathBuf,
    /// The manual's title, if not the name of the `.rules` file or of the ruleset's folder
    #[arg(long)]
    title: Option<String>,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<()> {
    let (ruleset, beside) = arguments.reading.open_with_files(&arguments.ruleset)?;
    let title = arguments.title.clone().unwrap_or_else(|| default_title(&arguments.ruleset, &ruleset));
    let (manual, addresses) = if ruleset.model.has_formulas {
        formulas::manual(&ruleset, &title)
    } else {
        sections::manual(&ruleset, beside.files.as_ref(), &title)
    };
    let files = html::files(&manual, &title, &form::Forms::new(&ruleset.model, beside.games.as_ref(), &addresses))?;
    let out = &arguments.out;
    folder::write(out, &files).with_context(|| format!("cannot write the manual to `{}`", out.display()))?;
    let pages = wording::count(files.iter().filter(|(name, _)| folder::is_page(name.as_ref())).count(), "page");
    output.line(PLAIN, format!("Wrote {pages}. Open {}.", out.join("index.html").display()));
    Ok(())
}

/// A folder may hold several `.rules` games, but only one Freeciv ruleset.
fn default_title(path: &Path, ruleset: &Ruleset) -> String {
    let file = path.file_stem().filter(|_| ruleset.model.has_formulas && path.is_file());
    let name = file.or_else(|| ruleset.sources.folder()?.file_name());
    name.unwrap_or_default().to_string_lossy().into_owned()
}
