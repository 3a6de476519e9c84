//! A kind without values.

use core::fmt::{self, Display};
use core::str::FromStr;

use crate::{Kind, UnknownName};

/// Stands for the kind of tags, or of pulses, in rules that have none. It has no values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Nothing {}

impl Kind for Nothing {
    const ALL: &'static [Self] = &[];
    const NAME: &'static str = "value";
    const ALIASES: &'static [(&'static str, Self)] = &[];
    type Words = [u64; 0];
    type Numbers = [i32; 0];

    fn rule_name(self) -> &'static str {
        match self {}
    }

    fn label(self) -> &'static str {
        match self {}
    }

    fn index(self) -> usize {
        match self {}
    }
}

impl Display for Nothing {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}

impl FromStr for Nothing {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        crate::kind::parse(name)
    }
}
