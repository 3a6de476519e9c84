//! The `effects` command, as its users run it.

mod check;
mod diff;
mod diff_revisions;
mod diff_whole;
mod docs;
mod explain;
mod fix;
mod form;
mod format;
mod formulas;
mod lints;
mod lsp;
mod meaning;
mod new;
mod porting;
mod range;
mod reports;
mod requirements;
mod sense;
mod table;
mod test;
mod whole;
mod wiki;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

const HEADER: &str = "[datafile]\noptions = \"+Freeciv-3.2-ruleset\"\n";

/// A folder to run the command in.
struct Sandbox(TempDir);

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Sandbox {
    fn with(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            sandbox.write(name, text.as_bytes());
        }
        sandbox
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_effects"));
        command.current_dir(self.0.path()).args(arguments.split(' '));
        for variable in ["FREECIV_DATA_PATH", "NO_COLOR", "CLICOLOR", "CLICOLOR_FORCE"] {
            command.env_remove(variable);
        }
        command
    }

    fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// Runs the command after `setup`, a line of shell such as a `ulimit`. Tells whether it succeeded.
    #[cfg(unix)]
    fn succeeds_after(&self, setup: &str, arguments: &str) -> bool {
        let script = format!("ulimit -c 0; {setup}; exec \"$0\" {arguments}");
        let mut shell = Command::new("sh");
        shell.current_dir(self.0.path()).args(["-c", &script, env!("CARGO_BIN_EXE_effects")]);
        shell.output().unwrap().status.success()
    }
}

impl Run {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap(), stdout, stderr }
    }

    /// Checks the exit status, and that each text was printed.
    #[track_caller]
    fn gives(&self, status: i32, texts: &[&str]) {
        let printed = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.status, status, "{printed}");
        for text in texts {
            assert!(printed.contains(text), "`{text}` is not in:\n{printed}");
        }
    }
}

/// Cuts `text` into files. A comment such as `; units.ruleset` starts one, and what comes before any is `main`.
fn files_in<'a>(main: &'a str, text: &'a str) -> Vec<(&'a str, String)> {
    let mut files = Vec::new();
    for line in text.split_inclusive('\n') {
        let named = line.trim().strip_prefix("; ").filter(|name| name.ends_with(".ruleset") && !name.contains(' '));
        if named.is_some() || files.is_empty() {
            files.push((named.unwrap_or(main), String::new()));
        }
        files.last_mut().unwrap().1.push_str(line);
    }
    files
}

/// A `Make_Content` rule of Freeciv 3.2.
fn rule(name: &str, value: &str, rows: &[&str]) -> String {
    let header = r#""type", "name", "range", "present""#;
    format!("[effect_{name}]\ntype = \"Make_Content\"\nvalue = {value}\nreqs = {{ {header}\n{}\n}}\n", rows.join("\n"))
}
