use effects_core::diagnostic::{Lint, Problem, closest};
use effects_core::source::Span;

pub static LINT: Lint = Lint {
    name: "misspelt_boolean",
    summary: "a word that only starts with TRUE or FALSE",
    explanation: "Freeciv 2.3 to 3.2 read any word without quotes that starts with TRUE or FALSE as that value, whatever \
                  follows. Freeciv21 drops such a word.",
    bad: "[datafile]\noptions = \"+Freeciv-3.2-ruleset\"\n\n[effect_temple]\ntype  = \"Make_Content\"\nvalue = 1\nreqs  =\n  \
          { \"type\", \"name\", \"range\", \"present\"\n    \"Gov\", \"Anarchy\", \"Player\", FALSEE\n  }\n",
    good: "[datafile]\noptions = \"+Freeciv-3.2-ruleset\"\n\n[effect_temple]\ntype  = \"Make_Content\"\nvalue = 1\nreqs  =\n  \
           { \"type\", \"name\", \"range\", \"present\"\n    \"Gov\", \"Anarchy\", \"Player\", FALSE\n  }\n",
};

/// The value that `word` starts with, and a warning.
#[must_use]
pub fn read(word: &str, span: Span) -> Option<(bool, Problem)> {
    let starts_with = |name: &str| word.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
    let (name, value) = [("TRUE", true), ("FALSE", false)].into_iter().find(|(name, _)| starts_with(name))?;
    let problem = Problem::lint(&LINT, span, format!("`{word}` only starts with {name}"))
        .note(format!("Freeciv reads it as {name}"))
        .help(format!("write `{name}`, or put text in double quotes"));
    Some((value, if closest(word, [name]).is_some() { problem.fix(span, name) } else { problem }))
}
