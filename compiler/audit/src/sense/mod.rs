//! The engine's checks of sense, which it makes once every file is loaded.

use crate::findings::Findings;
use crate::ruleset::Ruleset;

pub(crate) fn check(_: &Ruleset<'_>, _: &mut Findings) {}
