//! A user's crate that asks every kind of query of civ2civ3.

use std::fs;
use std::path::{Path, PathBuf};

use super::user_crate::{Cost, UserCrate};
use crate::workspace::{copy_folder, shared};

const PROGRAM: &str = r#"
mod rules {
    effects_macros::effects!("civ2civ3", data_dirs = [DATA], allow = [warnings]);
}
use std::hint::black_box;

#[inline(never)]
fn lookups(effect: rules::Effect, target: &rules::Target) -> i32 {
    effect.amount(target) + black_box(rules::Effect::amounts(target))[effect]
}

fn main() {
    let (effect, target) = black_box((rules::Effect::MakeContent, rules::Target::default()));
    println!("{} {}", lookups(effect, &target), effect.explain(&target).count());
}
"#;

pub struct Consumer {
    pub user: UserCrate,
    /// The stock `effects.ruleset`.
    rules: String,
}

impl Consumer {
    /// Writes the crate into the empty `folder`. It depends on the crates of the checkout at `root`.
    pub fn new(root: &Path, folder: PathBuf, target: PathBuf, is_release: bool) -> anyhow::Result<Self> {
        let (user, data) = (UserCrate { folder, target, is_release }, shared("corpus/3.2")?);
        let program = PROGRAM.replace("DATA", &format!("{:?}", data.display().to_string()));
        user.write(root, &["effects-macros", "effects-runtime"], &program)?;
        copy_folder(&data.join("civ2civ3"), &user.folder.join("civ2civ3"))?;
        let rules = fs::read_to_string(data.join("civ2civ3/effects.ruleset"))?;
        Ok(Self { user, rules })
    }

    /// Of one copy.
    pub fn rule_count(&self) -> usize {
        self.rules.matches("\n[effect_").count()
    }

    pub fn build_whole(&self, copies: usize) -> anyhow::Result<Cost> {
        self.user.clear_cache()?;
        self.build_after_edit(copies, 0)
    }

    /// `edit` is the new value of one rule.
    pub fn build_after_edit(&self, copies: usize, edit: usize) -> anyhow::Result<Cost> {
        fs::write(self.user.folder.join("civ2civ3/effects.ruleset"), repeated(&self.rules, copies, edit))?;
        self.user.build()
    }
}

/// The rules, `copies` times over. Each copy needs another year, so that no two rules are the same.
/// `edit` changes one value, as a designer would.
fn repeated(rules: &str, copies: usize, edit: usize) -> String {
    let sections = &rules[rules.find("\n[effect_").unwrap_or(0)..];
    let copy = |copy: usize| {
        let with_year = format!("    \"MinYear\", \"{copy}\", \"World\"\n    }}");
        sections.replace("\n[effect_", &format!("\n[effect_{copy}_")).replace("    }", &with_year)
    };
    let edited = rules.replacen(
        "\n[effect_",
        &format!("\n[effect_edited]\ntype = \"Make_Content\"\nvalue = {edit}\n\n[effect_"),
        1,
    );
    (1..copies).map(copy).fold(edited, |text, copy| text + &copy)
}
