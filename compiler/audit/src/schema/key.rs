//! A key, and the words in which the data describes one: `number("hitpoints").clamped(1, 10_000).or(10)`.

use effects_freeciv::dialect::modern::Version::{self, V3_0, V3_2};
use effects_freeciv::dialect::modern::Versions;
use effects_freeciv::syntax::Data;

use super::lists::List;

/// A key of a section, or a column of a table.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// `uk_{food,gold}` stands for two keys, and a `#` at the end for any number.
    pub pattern: &'static str,
    pub shape: Shape,
    /// Whether it takes any number of values, with commas between them.
    pub is_list: bool,
    pub need: Need,
    pub fallback: Fallback,
    /// The least and the greatest number.
    pub range: (i32, i32),
    /// How many values a list may have.
    pub most: usize,
    /// Words that stand for no name, such as `Never`. Their case matters.
    pub special_words: &'static [&'static str],
    /// Whether the case of a name matters too.
    pub minds_case: bool,
    /// For a number out of range, or an unknown name.
    pub penalty: Penalty,
    first: Version,
    last: Version,
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Text,
    Number,
    Boolean,
    /// Text that names one of the list.
    Name(List),
    /// A number of tiles, or `"unlimited"`.
    Distance,
    Requirements,
    /// Its rows end at the first one that lacks the first of these columns.
    Table(&'static [Key]),
    /// What the value must be depends on another one.
    Any,
}

impl Shape {
    /// Whether `data` has the right type.
    pub fn fits(self, data: &Data) -> bool {
        match (self, data) {
            (Self::Any, _)
            | (Self::Text | Self::Name(_), Data::Text(_))
            | (Self::Number | Self::Distance, Data::Integer(_))
            | (Self::Boolean, Data::Bool(_)) => true,
            (Self::Distance, Data::Text(text)) => text.eq_ignore_ascii_case("unlimited"),
            _ => false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    /// A value of the wrong type counts as none.
    Optional,
    /// It may be left out, but a value of the wrong type is refused.
    Typed,
    Required,
}

/// The value of a key that is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fallback {
    /// There is none, or it depends on other keys.
    None,
    Number(i32),
    Boolean(bool),
    Text(&'static str),
}

/// What the engine does about a value of the right type that it cannot use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Penalty {
    Refusal,
    /// It goes on with the nearest number, or without the name.
    Correction,
    /// It goes on, and that is no mistake: a nation may name another that this ruleset lacks.
    None,
}

const fn key(pattern: &'static str, shape: Shape) -> Key {
    Key {
        pattern,
        shape,
        is_list: false,
        need: Need::Optional,
        fallback: Fallback::None,
        range: (i32::MIN, i32::MAX),
        most: usize::MAX,
        special_words: &[],
        minds_case: false,
        penalty: Penalty::Refusal,
        first: V3_0,
        last: V3_2,
    }
}

pub(super) const fn text(pattern: &'static str) -> Key {
    key(pattern, Shape::Text)
}

/// The name of a picture or a sound.
pub(super) const fn tag(pattern: &'static str) -> Key {
    text(pattern).or_text("-")
}

pub(super) const fn number(pattern: &'static str) -> Key {
    key(pattern, Shape::Number)
}

/// The turns that some work takes.
pub(super) const fn time(pattern: &'static str) -> Key {
    const LONGEST: i32 = 6553;
    number(pattern).within(i32::MIN, LONGEST)
}

pub(super) const fn boolean(pattern: &'static str, fallback: bool) -> Key {
    Key { fallback: Fallback::Boolean(fallback), ..key(pattern, Shape::Boolean) }
}

pub(super) const fn name(pattern: &'static str, list: List) -> Key {
    key(pattern, Shape::Name(list))
}

pub(super) const fn names(pattern: &'static str, list: List) -> Key {
    name(pattern, list).list()
}

pub(super) const fn distance(pattern: &'static str) -> Key {
    key(pattern, Shape::Distance).typed()
}

pub(super) const fn requirements(pattern: &'static str) -> Key {
    key(pattern, Shape::Requirements)
}

pub(super) const fn table(pattern: &'static str, columns: &'static [Key]) -> Key {
    key(pattern, Shape::Table(columns))
}

pub(super) const fn any(pattern: &'static str) -> Key {
    key(pattern, Shape::Any)
}

impl Key {
    pub fn versions(&self) -> Versions {
        self.first..=self.last
    }

    /// The pattern, spelt out.
    pub fn names(&self) -> impl Iterator<Item = String> + use<> {
        let (before, rest) = self.pattern.split_once('{').unwrap_or(("", self.pattern));
        let (choices, after) = rest.split_once('}').unwrap_or((rest, ""));
        choices.split(',').map(move |choice| [before, choice.trim(), after].concat())
    }

    pub(super) const fn required(self) -> Self {
        Self { need: Need::Required, ..self }
    }

    pub(super) const fn typed(self) -> Self {
        Self { need: Need::Typed, ..self }
    }

    pub(super) const fn list(self) -> Self {
        Self { is_list: true, ..self }
    }

    pub(super) const fn at_most(self, most: usize) -> Self {
        Self { most, ..self }
    }

    pub(super) const fn or(self, fallback: i32) -> Self {
        Self { fallback: Fallback::Number(fallback), ..self }
    }

    pub(super) const fn or_text(self, fallback: &'static str) -> Self {
        Self { fallback: Fallback::Text(fallback), ..self }
    }

    pub(super) const fn without_fallback(self) -> Self {
        Self { fallback: Fallback::None, ..self }
    }

    pub(super) const fn within(self, least: i32, greatest: i32) -> Self {
        Self { range: (least, greatest), ..self }
    }

    pub(super) const fn clamped(self, least: i32, greatest: i32) -> Self {
        self.within(least, greatest).forgiving()
    }

    pub(super) const fn forgiving(self) -> Self {
        Self { penalty: Penalty::Correction, ..self }
    }

    pub(super) const fn open(self) -> Self {
        Self { penalty: Penalty::None, ..self }
    }

    pub(super) const fn also(self, special_words: &'static [&'static str]) -> Self {
        Self { special_words, ..self }
    }

    pub(super) const fn exact(self) -> Self {
        Self { minds_case: true, ..self }
    }

    pub(super) const fn or_blank(self) -> Self {
        self.also(&[""])
    }

    pub(super) const fn since(self, first: Version) -> Self {
        Self { first, ..self }
    }

    pub(super) const fn until(self, last: Version) -> Self {
        Self { last, ..self }
    }

    pub(super) const fn only(self, version: Version) -> Self {
        self.since(version).until(version)
    }
}
