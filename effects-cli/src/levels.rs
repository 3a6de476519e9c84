//! `--allow`, `--warn` and `--deny`. They are read by hand, because their order matters.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use effects_compiler::diagnostic::LintLevel;

use crate::lookup;

const FLAGS: [(&str, char, LintLevel, &str); 3] = [
    ("allow", 'A', LintLevel::Allow, "Silence a lint; here and below, `warnings` stands for them all"),
    ("warn", 'W', LintLevel::Warn, "Make a lint a warning, which is the default"),
    ("deny", 'D', LintLevel::Deny, "Make a lint an error; of several levels for one lint, the last counts"),
];

/// In the order of the command line.
pub struct Levels(pub Vec<(String, LintLevel)>);

impl Args for Levels {
    fn augment_args(command: Command) -> Command {
        command.args(FLAGS.map(|(name, short, _, help)| {
            let flag = Arg::new(name).long(name).short(short).value_name("LINT").help(help);
            let parser = |name: &str| match name {
                "warnings" => Ok(name.to_owned()),
                _ => lookup::lint(name).map(|lint| lint.name.to_owned()),
            };
            flag.action(ArgAction::Append).value_delimiter(',').value_parser(parser)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Levels {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut levels = Vec::new();
        for (name, _, level, _) in FLAGS {
            let lints = matches.get_many::<String>(name).into_iter().flatten().map(|lint| (lint.clone(), level));
            levels.extend(matches.indices_of(name).into_iter().flatten().zip(lints));
        }
        levels.sort_by_key(|&(position, _)| position);
        Ok(Self(levels.into_iter().map(|(_, level)| level).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.extend(Self::from_arg_matches(matches)?.0);
        Ok(())
    }
}
