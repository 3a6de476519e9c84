//! What the engine demands while it loads a file, beyond what each key takes by itself.

mod cities;
mod effects;
mod extras;
mod game;
mod governments;
mod nation;
mod nations;
mod settings;
mod styles;
mod techs;
mod terrain;
mod units;
mod user_flags;

use crate::findings::Findings;
use crate::names::Names;
use crate::ruleset::Ruleset;

pub(crate) fn check(ruleset: &Ruleset<'_>, names: &Names<'_>, findings: &mut Findings) {
    cities::check(ruleset, findings);
    effects::check(ruleset, names, findings);
    extras::check(ruleset, names, findings);
    game::check(ruleset, findings);
    governments::check(ruleset, findings);
    nations::check(ruleset, names, findings);
    settings::check(ruleset, findings);
    styles::check(ruleset, names, findings);
    techs::check(ruleset, names, findings);
    terrain::check(ruleset, names, findings);
    units::check(ruleset, findings);
    user_flags::check(ruleset, findings);
}
