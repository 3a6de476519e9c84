//! Runs `neovim.lua` in a headless Neovim, whose `init.lua` is the one in the manual.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::Context;

use crate::workspace::{output_of, root, scratch};

#[derive(clap::Args)]
pub struct Arguments {
    /// The `nvim` command.
    #[arg(long, value_name = "PATH", default_value = "nvim")]
    nvim: PathBuf,
}

pub fn run(arguments: &Arguments, effects: &Path) -> anyhow::Result<()> {
    let home = scratch("server-neovim")?;
    let manual = fs::read_to_string(root().join("docs/editor.md"))?;
    let setup = manual.split("```lua\n").nth(1).and_then(|rest| rest.split("```").next());
    fs::write(home.join("init.lua"), setup.context("docs/editor.md has no Lua")?)?;
    fs::create_dir_all(home.join("my game/.git"))?;

    let folders = env::var_os("PATH").unwrap_or_default();
    let folders = effects.parent().map(Path::to_owned).into_iter().chain(env::split_paths(&folders));
    let mut nvim = Command::new(&arguments.nvim);
    nvim.args(["--headless", "-n", "-i", "NONE", "-u"]).arg(home.join("init.lua"));
    nvim.arg("-l").arg(root().join("xtask/src/server/neovim.lua")).arg(home.join("my game"));
    output_of(nvim.env("PATH", env::join_paths(folders)?).env("XDG_STATE_HOME", &home))?;
    Ok(())
}
