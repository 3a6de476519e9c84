//! Holds each file to the schema: its sections, their keys, and the values of those.

mod checker;
mod records;
mod sections;
mod values;

use crate::findings::Findings;
use crate::names::Names;
use crate::ruleset::Ruleset;
use crate::schema::Schema;
use checker::Checker;

pub(crate) fn check(ruleset: &Ruleset<'_>, schema: &Schema, names: &Names<'_>, findings: &mut Findings) {
    let mut checker = Checker { ruleset, schema, names, findings };
    for (file, document) in ruleset.files.documents() {
        checker.check_file(file, document);
    }
}
