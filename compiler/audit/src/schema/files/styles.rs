use effects_freeciv::dialect::modern::Version::F21;

use super::common::NAMED;
use crate::schema::key::{Key, requirements, tag, text};
use crate::schema::kind::{Kind, sections};

pub(super) const KINDS: &[Kind] = &[
    sections("style_", "style", &[&[text("{name, rule_name}")]]).needed(),
    sections("citystyle_", "city style", &[NAMED, CITY_STYLE]),
    sections("musicstyle_", "music style", &[&[tag("music_{peaceful, combat}"), requirements("reqs")]]),
];

const CITY_STYLE: &[Key] = &[
    text("{graphic, graphic_alt}"),
    tag("citizens_graphic"),
    text("citizens_graphic_alt").or_text("generic").until(F21),
    requirements("reqs"),
];
