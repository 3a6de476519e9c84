//! Whether what each type of unit is given goes together.

use effects_core::diagnostic::Problem;
use effects_freeciv::dialect::modern::Version::F21;
use effects_freeciv::dialect::modern::{List, Test};
use effects_freeciv::syntax::Section;

use super::cycles::{self, Link};
use super::loaded::{Loaded, mention};
use super::obligations::ACTOR;
use crate::findings::Findings;
use crate::read::{Number, number};
use crate::requirements::actions::{self, is_among};

const LONGEST_PARADROP: i64 = 65_534;
const LARGEST_CITY: i64 = 255;

pub(super) fn check(loaded: &Loaded<'_, '_>, findings: &mut Findings) {
    let (units, sections): (Vec<_>, Vec<_>) = loaded.names.definitions(List::UnitType).unzip();
    let successor = |unit: &Section| {
        let name = unit.text("obsolete_by").filter(|name| *name != "None")?;
        let to = loaded.names.position(List::UnitType, name)?;
        Some(Link { to, span: unit.value("obsolete_by")?.span, is_harmless: false })
    };
    let links: Vec<_> = sections.iter().map(|unit| Vec::from_iter(successor(unit))).collect();
    for cycle in cycles::find(&units, &links, "is made obsolete by") {
        findings.refuse_outright(cycle);
    }

    let founders = founders(loaded);
    for (name, unit) in units.into_iter().zip(sections).filter(|(_, unit)| !unit.is_damaged) {
        if let Some(spy) = mention(unit, "flags", "Spy").filter(|_| mention(unit, "flags", "Diplomat").is_none()) {
            let problem = Problem::error(spy, format!("`{name}` has the flag `Spy`, so it needs `Diplomat` too"));
            findings.refuse(problem.help("add \"Diplomat\" to its flags"));
        }
        if let Some(Number { span, .. }) =
            number(unit, "paratroopers_range").filter(|it| !(0..=LONGEST_PARADROP).contains(&it.number))
        {
            let problem = Problem::error(span, "this `paratroopers_range` is out of range");
            findings.refuse(problem.help(format!("use a number from 0 to {LONGEST_PARADROP}")));
        }
        if let Some(Number { number: size, span }) =
            number(unit, "city_size").filter(|it| !(1..=LARGEST_CITY).contains(&it.number))
            && loaded.version != F21
            && founders.iter().any(|tests| loaded.suits(name, tests))
        {
            let problem = Problem::error(span, format!("`{name}` cannot found cities of size {size}"));
            findings.refuse(problem.help(format!("use a number from 1 to {LARGEST_CITY}")));
        }
    }
}

/// What each enabler of "Found City" requires of its actor.
fn founders<'l>(loaded: &Loaded<'l, '_>) -> Vec<&'l [Test]> {
    let enablers = actions::enablers(loaded.ruleset, loaded.names).into_iter();
    let founding = enablers.filter(|(action, _)| is_among(action, "Found City"));
    founding.filter_map(|(_, enabler)| loaded.tables.all_tests(enabler, ACTOR)).collect()
}
