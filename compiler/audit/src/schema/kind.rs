//! A kind of section.

use effects_freeciv::dialect::modern::Version::{self, V3_0, V3_2};
use effects_freeciv::dialect::modern::Versions;

use super::key::Key;

#[derive(Clone, Copy, Debug)]
pub struct Kind {
    pub naming: Naming,
    /// What one is called in a message: "unit type".
    pub what: &'static str,
    /// Whether the engine refuses a file without any.
    pub is_needed: bool,
    /// In groups, which kinds may share.
    key_groups: &'static [&'static [Key]],
    /// How many there may be, from each version on.
    limits: &'static [(Version, usize)],
    first: Version,
    last: Version,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// There is one section, of this name.
    Exactly(&'static str),
    /// Each section whose name starts with this is one more thing.
    Prefix(&'static str),
}

impl Naming {
    pub fn fits(self, section: &str) -> bool {
        match self {
            Self::Exactly(name) => section == name,
            Self::Prefix(prefix) => section.starts_with(prefix),
        }
    }
}

pub(super) const fn section(name: &'static str, key_groups: &'static [&'static [Key]]) -> Kind {
    Kind { naming: Naming::Exactly(name), ..sections(name, name, key_groups) }
}

pub(super) const fn sections(prefix: &'static str, what: &'static str, key_groups: &'static [&'static [Key]]) -> Kind {
    Kind { naming: Naming::Prefix(prefix), what, is_needed: false, key_groups, limits: &[], first: V3_0, last: V3_2 }
}

impl Kind {
    /// Those of every version.
    pub fn keys(&self) -> impl Iterator<Item = &'static Key> + use<> {
        self.key_groups.iter().copied().flatten()
    }

    pub fn versions(&self) -> Versions {
        self.first..=self.last
    }

    /// How many sections of this kind the engine takes.
    pub fn most(&self, version: Version) -> Option<usize> {
        self.limits.iter().rfind(|(first, _)| *first <= version).map(|&(_, most)| most)
    }

    pub(super) const fn needed(self) -> Self {
        Self { is_needed: true, ..self }
    }

    pub(super) const fn at_most(self, limits: &'static [(Version, usize)]) -> Self {
        Self { limits, ..self }
    }

    pub(super) const fn since(self, first: Version) -> Self {
        Self { first, ..self }
    }

    pub(super) const fn only(self, version: Version) -> Self {
        Self { first: version, last: version, ..self }
    }
}
