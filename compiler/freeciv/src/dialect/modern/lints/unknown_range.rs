use crate::dialect::fields::Text;
use crate::dialect::modern::porting::with_range_history;
use crate::dialect::modern::range::Range;
use crate::dialect::modern::version::Version;
use effects_core::diagnostic::{Code, Lint, Problem, quoted_list};

pub static LINT: Lint = Lint {
    name: "unknown_range",
    summary: "a range that the version does not have, which Freeciv replaces with the type's usual one",
    explanation: "Up to 3.0, and in Freeciv21, a range word that is misspelt or belongs to a later version stands for \
                  the usual range of the requirement's type. From 3.1 it is an error, or for a tech, an achievement \
                  or a wonder a row that can never be tested.",
    bad: example_table!("3.0", r#""type", "name", "range""#, r#""Tech", "Mysticism", "Playr""#),
    good: example_table!("3.0", r#""type", "name", "range""#, r#""Tech", "Mysticism", "Player""#),
};

/// The engine refuses the row, although a build reads it with its usual range.
pub(in crate::dialect::modern) const REFUSED_BY_ENGINE: Code = Code("range_refused_by_engine");
/// The engine loads the row, although a build cannot read it.
pub const LOADED_BY_ENGINE: Code = Code("range_loaded_by_engine");

/// `ranges` are those of the requirement's type. `is_loaded` is about the versions that know no usual range.
pub(in crate::dialect::modern) fn problem(
    type_name: &str,
    typed: Text<'_>,
    ranges: &[Range],
    usual: Range,
    is_loaded: bool,
    version: Version,
) -> Problem {
    let words = || ranges.iter().map(|range| range.word(version));
    let problem = Problem::error(typed.span, format!("{version} has no range `{}`", typed.text));
    let problem = if ranges.contains(&Range::Tile) && typed.text.eq_ignore_ascii_case("Tile") {
        problem.help("did you mean `Local`?").fix(typed.span, "\"Local\"")
    } else {
        problem.suggest(typed.text, words(), format!("use {}", quoted_list(words())))
    };
    let problem = with_range_history(problem, typed.text);
    if (type_name, version) == ("Good", Version::F21) {
        problem.as_lint(&LINT).note("Freeciv21 falls back on `Local`, which Good cannot have").code(REFUSED_BY_ENGINE)
    } else if version.forgives_unknown_ranges() {
        problem.as_lint(&LINT).note(format!("Freeciv reads it as `{}`", usual.word(version)))
    } else if is_loaded {
        problem.note("Freeciv can never test this row").code(LOADED_BY_ENGINE)
    } else {
        problem
    }
}
