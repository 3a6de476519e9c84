//! The engine's checks of sense, which it makes once every file is loaded.
//!
//! These follow the engine, and not logic: they refuse some lists that could hold, and pass some that cannot.
//! Whatever rests on a name that is unknown is passed over, since that name has been reported.

mod actions;
mod buildings;
mod contradictions;
mod cycles;
mod effects;
mod enablers;
mod game;
mod lists;
mod loaded;
mod obligations;
mod roles;
mod techs;
mod terrain;
mod units;

use effects_freeciv::dialect::modern::Version;

use crate::findings::Findings;
use crate::requirements::{EffectRows, RequirementTables};
use crate::ruleset::Ruleset;
use loaded::Loaded;

pub(crate) fn check<'a>(
    ruleset: &Ruleset<'a>,
    tables: &RequirementTables<'a>,
    effects: &[EffectRows<'a>],
    findings: &mut Findings,
) {
    if ruleset.version < Version::V3_0 {
        return;
    }
    let loaded = Loaded::new(ruleset, tables, effects);
    lists::check(&loaded, findings);
    effects::check(&loaded, findings);
    actions::check(&loaded, findings);
    enablers::check(&loaded, findings);
    techs::check(&loaded, findings);
    units::check(&loaded, findings);
    roles::check(&loaded, findings);
    terrain::check(&loaded, findings);
    buildings::check(&loaded, findings);
    game::check(&loaded, findings);
}
