//! Every table of requirements, in every file.

use crate::findings::Findings;
use crate::ruleset::Ruleset;

pub(crate) fn check(_: &Ruleset<'_>, _: &mut Findings) {}
