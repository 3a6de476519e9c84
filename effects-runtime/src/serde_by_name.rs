//! Serialisation by rule name, so that a saved game survives a reordered ruleset.

use core::fmt;
use core::marker::PhantomData;

use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::text::Shown;
use crate::{Kind, Set};

/// Serialises any kind's value as its rule name.
pub struct ByName<K>(pub K);

impl<K: Kind> Serialize for ByName<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.0.rule_name())
    }
}

impl<'de, K: Kind> Deserialize<'de> for ByName<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(NameVisitor(PhantomData)).map(Self)
    }
}

struct NameVisitor<K>(PhantomData<K>);

impl<K: Kind> Visitor<'_> for NameVisitor<K> {
    type Value = K;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the rule name of a {}", Shown(K::NAME))
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<K, E> {
        crate::kind::parse(name)
            .map_err(|_| E::custom(format_args!("the ruleset has no {} named {name:?}", Shown(K::NAME))))
    }
}

impl<K: Kind> Serialize for Set<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter().map(ByName))
    }
}

impl<'de, K: Kind> Deserialize<'de> for Set<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(SetVisitor(PhantomData))
    }
}

struct SetVisitor<K>(PhantomData<K>);

impl<'de, K: Kind> Visitor<'de> for SetVisitor<K> {
    type Value = Set<K>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of {} names", Shown(K::NAME))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut names: A) -> Result<Set<K>, A::Error> {
        let mut set = Set::new();
        while let Some(ByName(value)) = names.next_element()? {
            set.insert(value);
        }
        Ok(set)
    }
}
