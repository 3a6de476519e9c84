//! The flags that a ruleset declares in `[control]`.

use effects_core::diagnostic::Problem;

use crate::findings::Findings;
use crate::names::without_qualifier;
use crate::read;
use crate::ruleset::Ruleset;
use crate::schema::{Defined, List};

pub(super) fn check(ruleset: &Ruleset<'_>, findings: &mut Findings) {
    let version = ruleset.version;
    for &list in List::ALL {
        let Defined::Control(file, table, limits) = list.defined() else { continue };
        let Some(&(_, most)) = limits.iter().rfind(|(first, _)| *first <= version) else { continue };
        let Some(control) = ruleset.section(file, "control") else { continue };
        let mut taken: Vec<_> = list.built_in(version).map(|name| (name, None)).collect();
        for (position, (flag, _)) in read::rows(control, table, "name").enumerate() {
            // The engine lets one too many pass.
            if position > most {
                let message = format!("{version} has room for only {most} of the ruleset's own {}s", list.what());
                findings.refuse(Problem::error(flag.span, message).help("declare fewer"));
                break;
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
