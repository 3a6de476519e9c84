//! A style may go without a name, so the lowering cannot tell that a mention of one is a mistake.

use crate::files::File;
use crate::findings::Findings;
use crate::names::Names;
use crate::read;
use crate::ruleset::Ruleset;
use crate::schema::List;

pub(super) fn check(ruleset: &Ruleset<'_>, names: &Names<'_>, findings: &mut Findings) {
    if ruleset.sections(File::Styles, "style_").all(|style| style.is_damaged || style.text("name").is_some()) {
        return;
    }
    let sections = ["citystyle_", "musicstyle_"].into_iter().flat_map(|prefix| ruleset.sections(File::Styles, prefix));
    let rows = sections.flat_map(|section| read::rows(section, "reqs", "type")).filter(|(kind, _)| kind.is("Style"));
    for style in rows.filter_map(|(_, row)| read::text(row, "name")).filter(|it| names.lacks(List::Style, it.text)) {
        findings.refuse_absence(names.unknown(List::Style, style, &[], findings));
    }
}
