//! The example of a checkout's README, as a crate that nobody has built yet.

use std::fs;
use std::path::Path;

use anyhow::Context;

use super::user_crate::UserCrate;
use crate::workspace::scratch;

pub fn unbuilt_example(checkout: &Path) -> anyhow::Result<UserCrate> {
    let readme = fs::read_to_string(checkout.join("README.md"))?;
    let block = |language: &str| between(&readme, &format!("```{language}\n"), "```");
    let program = block("rust").context("the README has no program")?;
    let file = between(program, "effects!(\"", "\"").context("the README's program names no ruleset")?;
    let rules = block("rules").or_else(|| block("ini")).context("the README has no ruleset")?;

    let folder = scratch("first-build")?;
    let user = UserCrate { target: folder.join("target"), folder, is_release: false };
    user.write(checkout, &["effects-macros", "effects-runtime"], program)?;
    fs::write(user.folder.join(file), rules)?;
    Ok(user)
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}
