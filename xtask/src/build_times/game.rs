//! Measures what the largest `.rules` game costs to build and to load, once and ten times over.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::ExitCode;

use super::user_crate::{Cost, UserCrate};
use crate::workspace::{root, scratch, shared};

/// Each is put after every name of one copy of the game, so that the copies share nothing.
const SUFFIXES: [&str; 10] = ["Xa", "Xb", "Xc", "Xd", "Xe", "Xf", "Xg", "Xh", "Xi", "Xj"];
const EDITS: usize = 3;
const MODULE: &str = "mod rules { effects_macros::effects!(\"game/main.rules\", allow = [warnings]); }\n";

const ASKING: &str = r#"
    let (actor, foe) = std::hint::black_box((rules::Target::new(), rules::Target::new()));
    let hit = rules::effect::DamageXa { r#move: rules::MoveXa::ALL[0], foe: &foe, lucky: false, roll: 85 };
    println!("{}", rules::Rules::BUILT_IN.get(&actor, hit));
"#;

const LOADING: &str = r#"fn main() {
    let load = |_| {
        let start = std::time::Instant::now();
        let _rules: rules::Rules = effects_compiler::load("game/main.rules").unwrap();
        start.elapsed()
    };
    print!("{}", (0..15).map(load).min().unwrap().as_secs_f64());
}"#;

pub fn run() -> anyhow::Result<ExitCode> {
    println!("{:>7}{:>12}{:>16}{:>14}{:>12}", "copies", "expansion", "after an edit", "peak memory", "load");
    for suffixes in [&SUFFIXES[..1], &SUFFIXES] {
        let questions: String = suffixes.iter().map(|suffix| ASKING.replace("Xa", suffix)).collect();
        let asking = crate_of(suffixes, false, &format!("fn main() {{{questions}}}"))?;
        asking.build()?;
        let edit = |edit| {
            write_main_file(&asking.folder, suffixes, edit)?;
            asking.build()
        };
        let edits = (1..=EDITS).map(edit).collect::<anyhow::Result<Vec<_>>>()?;
        let best = |figure: fn(&Cost) -> f64| edits.iter().map(figure).fold(f64::INFINITY, f64::min);

        let loading = crate_of(suffixes, true, LOADING)?;
        loading.build()?;
        println!(
            "{:7}{:10.2} s{:14.1} s{:11.0} MB{:9.1} ms",
            suffixes.len(),
            best(|cost| cost.expansion_seconds),
            best(|cost| cost.seconds),
            best(|cost| cost.peak_megabytes),
            loading.run()?.parse::<f64>()? * 1000.0,
        );
    }
    Ok(ExitCode::SUCCESS)
}

fn crate_of(suffixes: &[&str], is_release: bool, main: &str) -> anyhow::Result<UserCrate> {
    let user = UserCrate { folder: scratch("game-times")?, target: root().join("target/build-times"), is_release };
    let crates = ["effects-macros", "effects-runtime", "effects-compiler"];
    user.write(root(), &crates[..if is_release { 3 } else { 2 }], &format!("{MODULE}{main}"))?;
    for suffix in suffixes {
        write_copy(&user.folder.join("game").join(suffix), suffix)?;
    }
    write_main_file(&user.folder, suffixes, 0)?;
    Ok(user)
}

/// `edit` is the value of one line, which a designer changes.
fn write_main_file(folder: &Path, suffixes: &[&str], edit: usize) -> anyhow::Result<()> {
    let mut text = format!("rule Edited: PowerXa +{edit}\n");
    for suffix in suffixes {
        writeln!(text, "use \"{suffix}/pokemon.rules\"")?;
    }
    Ok(fs::write(folder.join("game/main.rules"), text)?)
}

fn write_copy(folder: &Path, suffix: &str) -> anyhow::Result<()> {
    fs::create_dir_all(folder)?;
    for entry in fs::read_dir(shared("language/games/pokemon")?)? {
        let entry = entry?;
        let text = match entry.path().extension().and_then(|extension| extension.to_str()) {
            Some("rules") => renamed_rules(&fs::read_to_string(entry.path())?, suffix),
            Some("csv") => renamed_cells(&fs::read_to_string(entry.path())?, suffix),
            _ => continue,
        };
        fs::write(folder.join(entry.file_name()), text)?;
    }
    Ok(())
}

fn renamed_rules(text: &str, suffix: &str) -> String {
    renamed(text, |c| !c.is_alphanumeric() && c != '_', suffix)
}

/// In a cell the suffix is a word of its own, so that it keeps its capital in the identifier.
fn renamed_cells(text: &str, suffix: &str) -> String {
    renamed(text, |c| matches!(c, ',' | '|' | '\n'), &format!(" {suffix}"))
}

fn renamed(text: &str, ends_name: fn(char) -> bool, suffix: &str) -> String {
    let mut renamed = String::new();
    for piece in text.split_inclusive(ends_name) {
        let name = piece.trim_end_matches(ends_name);
        let is_declared = name.starts_with(char::is_uppercase) && name != "Actor";
        renamed.extend([name, if is_declared { suffix } else { "" }, &piece[name.len()..]]);
    }
    renamed
}
