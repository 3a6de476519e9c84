use effects_freeciv::dialect::modern::Version::{F21, V3_0, V3_1, V3_2};

use super::common::{HELP, NAMED};
use crate::schema::key::{Key, name, number, requirements, tag, text};
use crate::schema::kind::{Kind, section, sections};
use crate::schema::lists::List;

pub(super) const KINDS: &[Kind] = &[
    section("governments", &[&[name("during_revolution", List::Government).required()]]),
    sections("government_", "government", &[NAMED, GOVERNMENT]).needed().at_most(&[(V3_0, 127)]),
    sections("multiplier_", "multiplier", &[NAMED, MULTIPLIER]).at_most(&[(V3_0, 15), (V3_2, 50)]),
];

const GOVERNMENT: &[Key] = &[
    requirements("reqs"),
    name("ai_better", List::Government).typed(),
    text("{graphic, graphic_alt}"),
    tag("{sound, sound_alt, sound_alt2}").since(V3_2),
    text("ruler_{male, female}_title").required(),
    HELP,
];

const MULTIPLIER: &[Key] = &[
    number("{start, stop, step, default}").required(),
    number("offset").or(0),
    number("factor").or(100),
    number("minimum_turns").or(0).since(V3_1),
    requirements("reqs").since(F21),
    HELP,
];
