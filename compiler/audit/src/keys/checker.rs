//! What the checks of keys share.

use crate::findings::Findings;
use crate::names::Names;
use crate::ruleset::Ruleset;
use crate::schema::Schema;

pub(super) struct Checker<'a> {
    pub(super) ruleset: &'a Ruleset<'a>,
    pub(super) schema: &'a Schema,
    pub(super) names: &'a Names<'a>,
    pub(super) findings: &'a mut Findings,
}
