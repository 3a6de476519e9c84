//! Text for players, with a key to translate it by.

use alloc::string::String;
use core::fmt::{self, Display};

use crate::text::Shown;

/// What something is called. `Display` gives the text, with any control characters spelt out.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    pub(crate) key: String,
    pub(crate) text: String,
}

impl Label {
    /// What to look a translation up by, such as `effect.Damage`, `rule.Zeal` or `value.Race.Undead`.
    ///
    /// It is made of the names in the rules, so it outlives a new label and a new order.
    #[must_use]
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The label in the rules.
    #[must_use]
    pub fn text(&self) -> &str {
        &self.text
    }
}

impl Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Shown(&self.text).fmt(f)
    }
}

/// A key and a text that are ours and not the ruleset's. Each `{}` is filled in.
#[derive(Clone, Copy)]
pub(crate) struct Word(pub(super) &'static str, pub(super) &'static str);

impl Word {
    pub(crate) const BASE: Self = Self("word.base", "Base");
    pub(crate) const ROUNDING: Self = Self("word.rounding", "Rounding");
    pub(crate) const LIMIT: Self = Self("word.limit", "Limit");
    pub(crate) const WHEN: Self = Self("word.when", "When");
    pub(crate) const SELF: Self = Self("word.self", "self");
    pub(super) const YES: Self = Self("word.yes", "yes");
    pub(super) const NO: Self = Self("word.no", "no");
    pub(super) const NONE: Self = Self("word.none", "none");
    pub(super) const OF: Self = Self("word.of", "of {}");
    pub(super) const SET_TO: Self = Self("word.set_to", "set to {}");
    pub(super) const AT_LEAST: Self = Self("word.at_least", "at least {}");
    pub(super) const AT_MOST: Self = Self("word.at_most", "at most {}");
    pub(super) const OUTRANKED: Self = Self("word.outranked", "does not stack");
    pub(super) const OVERRIDDEN: Self = Self("word.overridden", "overridden");
    pub(super) const RANK: Self = Self("word.rank", "rank {}");
    pub(super) const STACKS: Self = Self("word.stacks", "{} stacks");
    pub(super) const LEFT: Self = Self("word.left", "{} {} left");
    pub(super) const FROM: Self = Self("word.from", "from {}");
    pub(super) const SEE_ABOVE: Self = Self("word.see_above", "see above");

    pub(crate) fn label(self) -> Label {
        Label { key: self.0.into(), text: self.1.into() }
    }
}
