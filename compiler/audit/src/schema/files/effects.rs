use effects_freeciv::dialect::modern::Version::V3_2;

use crate::schema::key::{Key, name, number, requirements, text};
use crate::schema::kind::{Kind, sections};
use crate::schema::lists::List;

pub(super) const KINDS: &[Kind] = &[
    sections("effect_", "effect", &[EFFECT]),
    sections("ueff_", "user effect", &[&[text("{type, ai_valued_as}").required()]]).since(V3_2),
];

const EFFECT: &[Key] = &[
    text("type").required(),
    number("value").or(1),
    name("multiplier", List::Multiplier),
    requirements("reqs"),
    text("comment").since(V3_2),
];
