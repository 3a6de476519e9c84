//! Writes manuals, and has `xtask/browser` open them from disk in headless Chromium.

mod cases;
mod dice;
mod scene;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::time::Instant;

use anyhow::{Context, ensure};
use effects_compiler::analysis::Analysis;
use effects_compiler::options::Options;
use serde_json::{Value, json};

use crate::workspace::{output_of, root, scratch, shared};
use crate::{command, language};

/// The names in one ruleset would each set `data-attacked` on the page if they ran, and so would this.
const HOSTILE_TITLE: &str = "</title><script>document.documentElement.dataset.attacked=1</script>";
const TIMED_RUNS: usize = 5;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    effects: command::Choice,
    /// Runs only this file of `xtask/browser/checks`, without `.js`; repeatable.
    #[arg(long, value_name = "NAME")]
    check: Vec<String>,
    /// Writes only the manuals whose names start so, such as `civ2civ3` or `games`; repeatable.
    #[arg(long, value_name = "NAME")]
    manual: Vec<String>,
    /// Chooses the random cases.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Measures the width of every page, and not only of the widest few of each sort.
    #[arg(long)]
    every_page: bool,
    /// Instead, prints how long a release build takes to write each manual, and its largest form to be ready.
    #[arg(long)]
    time: bool,
    /// Instead, takes the picture that is `docs/manual.png`.
    #[arg(long, conflicts_with = "time")]
    picture: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let tools = root().join("xtask/browser");
    ensure!(tools.join("node_modules").is_dir(), "run `npm ci --prefix xtask/browser` first");
    let effects = arguments.effects.path(if arguments.time { "release" } else { "dev" })?;
    let scripts = match (arguments.time, arguments.picture) {
        (true, _) => vec![tools.join("time.js")],
        (_, true) => vec![tools.join("picture.js")],
        _ => checks(&tools.join("checks"), &arguments.check)?,
    };
    let mut rulesets = own_rulesets();
    if !arguments.picture {
        rulesets.extend(shared_rulesets()?);
    }
    rulesets.retain(|(name, _)| match arguments.manual[..] {
        [] => !(arguments.time && name.starts_with("suite")),
        _ => arguments.manual.iter().any(|wanted| name.starts_with(wanted)),
    });
    ensure!(!rulesets.is_empty(), "no manual has such a name");

    let (folder, mut manuals) = (scratch("browser")?, Vec::new());
    for (name, ruleset) in rulesets {
        let out = folder.join(&name);
        write_manual(&effects, &name, &ruleset, &out, arguments.time)?;
        let needs_cases = scripts.iter().any(|script| script.ends_with("answers.js"));
        let effects = if needs_cases { cases_of(&name, &ruleset, arguments.seed)? } else { Value::Null };
        manuals.push(json!({ "name": name, "folder": out, "effects": effects }));
    }
    let job = json!({ "manuals": manuals, "scripts": scripts, "everyPage": arguments.every_page, "root": root() });
    fs::write(folder.join("job.json"), job.to_string())?;
    let mut node = Command::new("node");
    let status = node.arg(tools.join("run.js")).arg(folder.join("job.json")).status().context("cannot start `node`")?;
    Ok(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn checks(folder: &Path, names: &[String]) -> anyhow::Result<Vec<PathBuf>> {
    if !names.is_empty() {
        return Ok(names.iter().map(|name| folder.join(name).with_extension("js")).collect());
    }
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<anyhow::Result<Vec<_>>>()?;
    paths.sort();
    Ok(paths)
}

/// Each with the name of its manual.
fn own_rulesets() -> Vec<(String, PathBuf)> {
    let rulesets = [
        ("example", "rulesets"),
        ("arena", "examples/arena/assets/arena.rules"),
        ("hero", "effects-cli/tests/rulesets/hero.ruleset"),
        ("harbour", "effects-cli/tests/rulesets/harbour.rules"),
        ("form", "effects-cli/tests/rulesets/form.rules"),
        ("markup", "effects-cli/tests/rulesets/markup.ruleset"),
        ("markup-rules", "effects-cli/tests/rulesets/form_markup.rules"),
    ];
    rulesets.map(|(name, path)| (name.to_owned(), root().join(path))).into()
}

/// A `.rules` file without tests is only a part of another.
fn shared_rulesets() -> anyhow::Result<Vec<(String, PathBuf)>> {
    let mut rulesets = vec![("civ2civ3".to_owned(), shared("corpus/3.2/civ2civ3")?)];
    for collection in ["games", "suite"] {
        let (folder, before) = (shared(&format!("language/{collection}"))?, rulesets.len());
        let mut files = Vec::new();
        language::find(&folder, &mut files)?;
        for path in files.into_iter().filter(|path| !language::is_mistake(path)) {
            if String::from_utf8_lossy(&fs::read(&path)?).lines().any(|line| line.starts_with("test ")) {
                let name = path.strip_prefix(&folder)?.with_extension("").to_string_lossy().replace(['/', '\\'], "-");
                rulesets.push((format!("{collection}-{name}"), path));
            }
        }
        ensure!(rulesets.len() > before, "found no rulesets in `{}`", folder.display());
    }
    Ok(rulesets)
}

fn write_manual(effects: &Path, name: &str, ruleset: &Path, out: &Path, is_timed: bool) -> anyhow::Result<()> {
    let title = match name {
        "example" => "Example game",
        _ if name.starts_with("markup") => HOSTILE_TITLE,
        _ => name,
    };
    let mut times = Vec::new();
    for _ in 0..if is_timed { TIMED_RUNS } else { 1 } {
        let start = Instant::now();
        output_of(Command::new(effects).arg("doc").arg(ruleset).args(["--title", title, "--out"]).arg(out))?;
        times.push(start.elapsed());
    }
    if is_timed {
        times.sort();
        println!("{name}: written in {} ms", times[TIMED_RUNS / 2].as_millis());
    }
    Ok(())
}

fn cases_of(name: &str, ruleset: &Path, seed: u64) -> anyhow::Result<Value> {
    let mut games = None;
    let options = Options { searches_parent: true, skips_plan: true, ..Options::default() };
    let analysis = Analysis::audited(ruleset, &options, &mut |lowered| {
        games = lowered.kept.games;
        None
    });
    cases::of(analysis.sound_model()?, &analysis.sources, games.as_ref(), seed).with_context(|| name.to_owned())
}
