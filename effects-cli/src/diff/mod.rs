//! `effects diff`.

mod changes;
mod digests;
mod former_names;
mod formulas;
mod git;
mod meaning;
mod operand;
mod outline;
mod pairing;
mod ranges;
mod sections;
mod spelling;
mod things;

use std::path::PathBuf;

use effects_audit::inventory::Contents;
use effects_audit::range::Ranges;
use effects_compiler::options::Options;

use crate::Outcome;
use crate::input::Reading;
use crate::json::{self, Format};
use crate::output::Output;
use changes::Changes;
use operand::{Opened, Operand};

const EXAMPLES: &str = "\
Examples:
  effects diff old_rules my_rules
  effects diff HEAD my_rules
  effects diff v1.0:data/my_rules v1.1:data/my_rules --format json

Exit status, as for diff: 0 if the two mean the same, 1 if they differ, 2 if one cannot be read or has errors.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The earlier ruleset's file or folder, a git revision of the later one, or `REVISION:PATH`
    old: PathBuf,
    /// The later ruleset's file or folder, or `REVISION:PATH`
    new: PathBuf,
    /// How to print the changes
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<Outcome> {
    let new = Operand::parse(&arguments.new, None)?;
    let old = Operand::parse(&arguments.old, Some(&new.path))?;
    let [earlier, later] = [&old, &new].map(|operand| arguments.reading.options(&operand.path));
    let (old, new) = (old.open(Options { mods: Vec::new(), ..earlier })?, new.open(later)?);
    let revisions = [old.revision.clone(), new.revision.clone()];
    let dropped = former_names::dropped(&old.ruleset, &new.ruleset);
    let mut changes = match (old.ruleset.model.has_formulas, new.ruleset.model.has_formulas) {
        (true, true) => formulas::compare(&old.ruleset, &new.ruleset),
        (false, false) => compare_sections(old, new),
        _ => anyhow::bail!("a `.rules` file can only be compared with another"),
    };
    changes.list.extend(dropped);
    let revisions = revisions.each_ref().map(Option::as_deref);
    match arguments.format {
        Format::Text => changes.show(revisions, output),
        Format::Json => json::print(changes.json(revisions), output),
    }
    Ok(if changes.list.is_empty() { Outcome::Fine } else { Outcome::Found })
}

fn compare_sections(mut old: Opened, new: Opened) -> Changes {
    spelling::align(&mut old.ruleset.model, &new.ruleset.model);
    let mut changes = Changes::default();
    let contents = old.contents.zip(new.contents).filter(|(old, new)| old.games.is_some() && new.games.is_some());
    let things = contents.as_ref().and_then(|(old, new)| Some([old.things(new)?, new.things(old)?]));
    changes.list = sections::compare(&old.ruleset, &new.ruleset, things.is_none());
    let Some((earlier, later)) = contents else { return changes };

    if let Some([old, new]) = &things {
        let sources = [&earlier.sources, &later.sources];
        things::Comparison { sources, changes: &mut changes.list }.all([old, new]);
    } else {
        changes.notes.push("A file is past a limit on size, so only rules, names and costs were compared.".to_owned());
    }
    changes.notes.extend(damage(&earlier, "earlier").chain(damage(&later, "later")));
    if let Some((before, after)) = earlier.games.zip(later.games).filter(|_| !changes.list.is_empty()) {
        ranges::compare(&[Ranges::new(old.ruleset.model, before), Ranges::new(new.ruleset.model, after)], &mut changes);
    }
    changes
}

fn damage(contents: &Contents, side: &str) -> impl Iterator<Item = String> {
    let note = move |file| {
        format!("The {side} {file} has mistakes or missing includes, so a part of it may not have been compared.")
    };
    contents.damaged_files().into_iter().map(note)
}
