//! Rows that are written as before 3.2, which still loads them but never finds them met.

use super::lints::void_requirement;
use super::porting::local_for_tile;
use super::version::Version;
use crate::dialect::fields::Text;
use crate::dialect::lints::never_asked;
use crate::syntax::Section;
use effects_core::diagnostic::Problem;

/// The row is in any table of `section`.
pub(super) fn check(
    section: &Section,
    type_name: Text<'_>,
    name: &str,
    range: Text<'_>,
    version: Version,
) -> Option<Problem> {
    let is_among = |text: &str, words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
    if !version.has_tile_range() {
        None
    } else if is_among(type_name.text, &["Extra", "ExtraFlag", "RoadFlag"]) && is_among(range.text, &["Local"]) {
        let is_about_extra = section.text("type").is_some_and(|effect| is_among(effect, &["Activity_Time"]));
        let message = "this is never met: Local means an extra that Freeciv asks about, and here it asks about none";
        (!is_about_extra).then(|| local_for_tile(Problem::lint(&never_asked::LINT, range.span, message)))
    } else if is_among(type_name.text, &["Topology"]) && is_among(name, &["WrapX", "WrapY"]) {
        let problem = Problem::lint(
            &void_requirement::LINT,
            type_name.span,
            format!("no map of {version} has the topology `{name}`"),
        );
        Some(problem.help("use the type `Wrap`").fix(type_name.span, "\"Wrap\""))
    } else {
        None
    }
}
