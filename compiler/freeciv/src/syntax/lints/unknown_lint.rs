use effects_core::diagnostic::{Lint, Problem};
use effects_core::source::Span;

pub static LINT: Lint = Lint {
    name: "unknown_lint",
    summary: "an `effects:` comment that names no lint or no level",
    explanation: "A comment such as `; effects: allow(contradiction)` sets a lint's level for one rule. With a \
                  misspelt name or level it does nothing.",
    bad: "; effects: allow(unread_date)\n[building_temple]\nname = \"Temple\"\n",
    good: "; effects: allow(unread_data)\n[building_temple]\nname = \"Temple\"\n",
};

pub fn name(typed: &str, comment: Span, lints: &[&Lint]) -> Problem {
    let problem = Problem::lint(&LINT, comment, format!("unknown lint `{typed}`"));
    problem.suggest(typed, lints.iter().map(|lint| lint.name), "`effects lints` lists them")
}

pub fn form(lint: &Lint, comment: Span, mark: char) -> Problem {
    Problem::lint(&LINT, comment, format!("this comment sets no level for `{}`", lint.name))
        .help(format!("write `{mark} effects: allow({})`, or `warn` or `deny` for `allow`", lint.name))
}
