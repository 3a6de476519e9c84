//! Says what a check had to leave out.

use effects_freeciv::dialect::modern::Version;

use crate::files::{File, Files};

/// One sentence, unless everything was checked. `version` is `None` for 2.0.
pub(crate) fn unchecked(files: &Files, version: Option<Version>) -> Option<String> {
    let stems = |is_listed: &dyn Fn(File) -> bool| {
        let listed = File::ALL.into_iter().filter(|&file| file.is_in(version) && is_listed(file));
        listed.map(|file| file.name().trim_end_matches(".ruleset")).collect::<Vec<_>>().join(", ")
    };
    let absent = stems(&|file| files.document(file).is_none());
    if files.is_fragment() {
        let absent = if absent.is_empty() { "effects" } else { &absent };
        return Some(format!("Not checked in this fragment: {absent}."));
    }
    let lacking = stems(&|file| files.document(file).is_some_and(|it| !it.log.missing_includes.is_empty()));
    let mut parts = Vec::new();
    parts.extend((!absent.is_empty()).then_some(absent));
    parts.extend((!lacking.is_empty()).then(|| format!("the missing includes of {lacking}")));
    parts.extend(
        (version < Some(Version::V3_0)).then(|| "the keys outside the effects, which needs 3.0 or later".into()),
    );
    (!parts.is_empty()).then(|| format!("Not checked: {}.", parts.join("; ")))
}
