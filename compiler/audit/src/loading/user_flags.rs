//! The flags that a ruleset declares in `[control]`.

use effects_core::diagnostic::Problem;
use effects_freeciv::dialect::modern::Version;
use effects_freeciv::dialect::without_qualifier;

use crate::findings::Findings;
use crate::read;
use crate::ruleset::Ruleset;
use crate::schema::{Defined, List};

/// Freeciv 3.0 declares these itself for a file whose `format_version` is below 10.
const ONCE_BUILT_IN: [(List, &str); 3] = [
    (List::UnitFlag, "Capturer, Capturable, Cities, AddToCity, Bombarder, Nuclear, Paratroopers, Marines"),
    (List::UnitClassFlag, "Airliftable, AttFromNonNative"),
    (List::ExtraFlag, "ParadropFrom, DiplomatDefense"),
];

pub(super) fn check(ruleset: &Ruleset<'_>, findings: &mut Findings) {
    let version = ruleset.version;
    for &list in List::ALL {
        let Defined::Control(file, table, limits) = list.defined() else { continue };
        let Some(&(_, most)) = limits.iter().rfind(|(first, _)| *first <= version) else { continue };
        let Some(control) = ruleset.section(file, "control") else { continue };
        let mut taken: Vec<_> = list.built_in(version).map(|name| (name, None)).collect();
        let format = ruleset.section(file, "datafile").map(|datafile| read::number_or(datafile, "format_version", 1));
        let is_old = version == Version::V3_0 && format.is_some_and(|format| format < 10);
        let added = ONCE_BUILT_IN.iter().find(|&&(owner, _)| is_old && owner == list).map(|&(_, names)| names);
        for (position, (flag, _)) in read::rows(control, table, "name").enumerate() {
            // The engine lets one too many pass.
            if position > most {
                let message = format!("{version} has room for only {most} of the ruleset's own {}s", list.what());
                findings.refuse(Problem::error(flag.span, message).help("declare fewer"));
                break;
            }
            if added.is_some_and(|names| {
                names.split(", ").any(|name| name.eq_ignore_ascii_case(without_qualifier(flag.text)))
            }) {
                let message = format!("{version} adds the flag `{}` itself to a file of an old format", flag.text);
                findings.refuse_absence(
                    Problem::error(flag.span, message).help("write `format_version = 10` in `[datafile]`"),
                );
            }
            // A qualifier hides a repeat from the engine.
            if let Some(&(_, first)) = taken.iter().find(|(name, _)| flag.is(name)) {
                let problem = Problem::error(flag.span, format!("there is already a {} `{}`", list.what(), flag.text));
                findings.refuse(problem.related(first, "first declared here").help("rename or remove this one"));
            }
            taken.push((without_qualifier(flag.text), Some(flag.span)));
        }
    }
}
