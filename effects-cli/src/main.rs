//! The `effects` command, for people who write rulesets.

mod cells;
mod check;
mod diff;
mod explain;
mod format;
mod input;
mod json;
mod levels;
mod lints;
mod list;
mod lookup;
mod manual;
mod new;
mod output;
mod range;
mod table;
mod test;
mod uses;
mod wording;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use effects_compiler::emit;

use input::{Broken, Reading};
use output::Output;

const EXAMPLES: &str = "\
Examples:
  effects new my_game
  effects check hero.rules --watch
  effects test hero.rules
  effects explain hero.rules Damage --fact Level=12 --modifier Rage:3
  effects explain my_rules Make_Content --fact city_buildings=Temple
  effects list my_rules Temple
  effects table my_rules Max_Rates --by government
  effects range my_rules Defend_Bonus
  effects diff old_rules my_rules
  effects doc my_rules --out manual

Exit status: 0 if all is well, 1 if the ruleset has errors or a test fails, 2 if the command is wrong.";

#[derive(Parser)]
#[command(name = "effects", bin_name = "effects", version, after_help = EXAMPLES)]
#[command(about = "Checks, explains, compares and documents game rulesets")]
enum Command {
    /// Report a ruleset's mistakes
    Check(check::Arguments),
    /// Run the tests that are written in the rules
    Test(test::Arguments),
    /// Lay out `.rules` files
    Fmt(format::Arguments),
    /// Start a ruleset, with a test and a spreadsheet
    New(new::Arguments),
    /// Work out an effect from some facts, and show why each rule counts or not
    Explain(explain::Arguments),
    /// List the effects, the rules of one, or all that a name affects
    List(list::Arguments),
    /// Tabulate an effect over one fact or several
    Table(table::Arguments),
    /// Find the least and the greatest amount that a Freeciv effect can reach
    Range(range::Arguments),
    /// Show what changed in meaning between two rulesets
    Diff(diff::Arguments),
    /// Write an HTML manual that works from disk
    Doc(manual::Arguments),
    /// Print the Rust that a ruleset compiles to
    #[command(after_help = "Example:\n  effects expand my_rules > rules.rs")]
    Expand {
        /// A ruleset's file or folder
        ruleset: PathBuf,
        #[command(flatten)]
        reading: Reading,
    },
    /// List the lints, or explain one
    Lints(lints::Arguments),
    /// Serve an editor, on standard input and output
    #[command(after_help = "Example, as the command in an editor's settings:\n  effects lsp")]
    Lsp {
        /// Changes nothing; some editors pass it
        #[arg(long)]
        stdio: bool,
    },
    /// Print a script that completes this command's words in a shell
    #[command(after_help = "Example:\n  effects completions bash > ~/.local/share/bash-completion/completions/effects")]
    Completions {
        /// The shell that will run the script
        shell: clap_complete::Shell,
    },
}

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Fine = 0,
    /// The ruleset has errors, or two rulesets differ.
    Found = 1,
    /// The command is wrong, or could not do its work.
    Trouble = 2,
}

/// The system's allocator and its page faults would take a third of a check's time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let command = Command::parse();
    // For `diff`, 1 already means that the rulesets differ.
    let if_broken = if matches!(command, Command::Diff(_)) { Outcome::Trouble } else { Outcome::Found };
    let mut output = Output::default();
    let outcome = run(command, &mut output).and_then(|outcome| Ok(output.flush().map(|_| outcome)?));
    let outcome = outcome.unwrap_or_else(|error| {
        if let Some(broken) = error.downcast_ref::<Broken>() {
            output::complain_of(broken);
            if broken.was_found { if_broken } else { Outcome::Trouble }
        } else {
            output::complain(&format!("{error:#}"));
            Outcome::Trouble
        }
    });
    ExitCode::from(outcome as u8)
}

fn run(command: Command, output: &mut Output) -> anyhow::Result<Outcome> {
    match command {
        Command::Check(arguments) => return check::run(&arguments, output),
        Command::Test(arguments) => return test::run(&arguments, output),
        Command::Diff(arguments) => return diff::run(&arguments, output),
        Command::Fmt(arguments) => return format::run(&arguments, output),
        Command::New(arguments) => new::run(&arguments, output)?,
        Command::Explain(arguments) => explain::run(&arguments, output)?,
        Command::List(arguments) => list::run(&arguments, output)?,
        Command::Table(arguments) => table::run(&arguments, output)?,
        Command::Range(arguments) => range::run(&arguments, output)?,
        Command::Doc(arguments) => manual::run(&arguments, output)?,
        Command::Lints(arguments) => lints::run(&arguments, output)?,
        Command::Expand { ruleset, reading } => {
            let ruleset = reading.open(&ruleset)?;
            output.verbatim(
                &emit::Code::new(&ruleset.model, ruleset.questions.as_ref(), &ruleset.sources, &emit::Paths::default())
                    .pretty(),
            );
        }
        Command::Lsp { stdio: _ } => {
            // The protocol asks for the status 1 if the editor leaves without `shutdown`.
            let was_shut_down = effects_server::serve_stdio(input::search_path())?;
            return Ok(if was_shut_down { Outcome::Fine } else { Outcome::Found });
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "effects", &mut script);
            output.verbatim(&String::from_utf8(script)?);
        }
    }
    Ok(Outcome::Fine)
}
