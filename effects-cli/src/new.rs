//! `effects new`: writes a small ruleset to start from.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use crate::input::is_ruleset_file;
use crate::output::{FAINT, GOOD, Output, PLAIN};

const FILES: [(&str, &str); 2] =
    [("main.rules", include_str!("../starter/main.rules")), ("weapons.csv", include_str!("../starter/weapons.csv"))];

#[derive(clap::Args)]
#[command(after_help = "Example:\n  effects new my_game")]
pub struct Arguments {
    /// Where to put it. No file that is there is changed
    folder: PathBuf,
}

pub fn run(Arguments { folder }: &Arguments, output: &mut Output) -> anyhow::Result<()> {
    write(folder).with_context(|| format!("cannot start a ruleset in `{}`", folder.display()))?;
    output.line(GOOD, format!("Wrote main.rules and weapons.csv in {}.", folder.display()));
    output.heading("Open the folder in your editor, or try these:");
    let folder = as_argument(folder);
    for (purpose, command) in [
        ("Run its tests", format!("test {folder}")),
        ("See where a number comes from", format!("explain {folder} Damage --fact Level=8 --fact Held=Boathook")),
        ("See mistakes each time that you save", format!("check {folder} --watch")),
    ] {
        output.line(FAINT, format!("  # {purpose}"));
        output.line(PLAIN, format!("  effects {command}"));
    }
    Ok(())
}

fn write(folder: &Path) -> anyhow::Result<()> {
    if folder.is_file() {
        bail!("it is a file; name a folder");
    }
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(folder)? {
        let name = PathBuf::from(entry?.file_name());
        // Beside other rules, a `main.rules` would take their place as the folder's ruleset.
        if is_ruleset_file(&name) || FILES.iter().any(|(ours, _)| name.as_os_str().eq_ignore_ascii_case(ours)) {
            bail!("it already has `{}`; name another folder", name.display());
        }
    }
    for (name, text) in FILES {
        File::create_new(folder.join(name))?.write_all(text.as_bytes())?;
    }
    Ok(())
}

/// The folder as it must be typed. Every shell takes double quotes, but some expand what is in them.
fn as_argument(folder: &Path) -> String {
    let text = folder.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into_owned() };
    if text.chars().all(|c| c.is_alphanumeric() || "_-./:".contains(c)) {
        text
    } else if cfg!(unix) && text.contains(['$', '`', '"', '\\', '!']) {
        format!("'{}'", text.replace('\'', r"'\''"))
    } else {
        format!("\"{text}\"")
    }
}
