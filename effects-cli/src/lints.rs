//! `effects lints`.

use effects_compiler::lints::LINTS;

use crate::lookup;
use crate::output::{BAD, GOOD, HEADING, Output, PLAIN};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  effects lints\n  effects lints contradiction")]
pub struct Arguments {
    /// The lint to explain
    name: Option<String>,
}

pub fn run(arguments: &Arguments, output: &mut Output) -> anyhow::Result<()> {
    let Some(name) = &arguments.name else {
        let mut lints = LINTS.to_vec();
        lints.sort_by_key(|lint| lint.name);
        let width = lints.iter().map(|lint| lint.name.len()).max().unwrap_or(0);
        for lint in &lints {
            output.line(PLAIN, format!("{:width$}  {}", lint.name, lint.summary));
        }
        return Ok(());
    };
    let lint = lookup::lint(name)?;
    output.line(HEADING, format!("{}: {}", lint.name, lint.summary));
    output.gap();
    output.wrapped("", lint.explanation);
    for (title, style, example) in [("Bad", BAD, lint.bad), ("Good", GOOD, lint.good)] {
        if !example.is_empty() {
            output.heading(title);
            example.lines().for_each(|line| output.line(style, format!("  {line}").trim_end()));
        }
    }
    output.gap();
    let (noun, comment) = if lint.has_formulas() { ("line or declaration", '#') } else { ("rule", ';') };
    let place = if lint.has_formulas() { "it" } else { "the rule" };
    output.line(
        PLAIN,
        format!("To silence it for one {noun}, write `{comment} effects: allow({})` above {place}.", lint.name),
    );
    Ok(())
}
