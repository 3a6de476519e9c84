//! Closed lists of names.

use core::fmt::{self, Debug, Display};
use core::hash::Hash;
use core::str::FromStr;

/// A closed list of names, such as the buildings or the effects of a ruleset.
///
/// Every generated enum implements this. It is not meant to be implemented by hand.
pub trait Kind: Copy + Ord + Hash + Debug + Display + FromStr<Err = UnknownName> + Send + Sync + 'static {
    /// Every value, in the order of the ruleset.
    const ALL: &'static [Self];

    /// The name that rules and saved games use.
    fn rule_name(self) -> &'static str;

    /// The name to show to players.
    fn label(self) -> &'static str;

    /// The position in [`ALL`](Self::ALL). It changes when the ruleset is reordered, so do not save it.
    fn index(self) -> usize;

    #[doc(hidden)]
    const NAME: &'static str;
    #[doc(hidden)]
    const ALIASES: &'static [(&'static str, Self)];
    /// An array with one bit for each value.
    #[doc(hidden)]
    type Words: Array<u64>;
    /// An array with one number for each value.
    #[doc(hidden)]
    type Numbers: Array<i32>;
}

/// An array of any length, since a length cannot yet be an associated constant.
pub trait Array<T>: Copy + Eq + Hash + AsRef<[T]> + AsMut<[T]> + Send + Sync + 'static {
    /// The array of zeros.
    const ZERO: Self;
}

impl<const N: usize> Array<u64> for [u64; N] {
    const ZERO: Self = [0; N];
}

impl<const N: usize> Array<i64> for [i64; N] {
    const ZERO: Self = [0; N];
}

impl<const N: usize> Array<i32> for [i32; N] {
    const ZERO: Self = [0; N];
}

/// Finds a value by its rule name or an alias. As in rulesets, ASCII letter case is ignored.
///
/// # Errors
/// If there is no such name.
pub fn parse<K: Kind>(text: &str) -> Result<K, UnknownName> {
    let names = || {
        let current = K::ALL.iter().map(|&value| (value.rule_name(), value));
        current.chain(K::ALIASES.iter().copied())
    };
    names()
        .find(|(name, _)| *name == text)
        .or_else(|| names().find(|(name, _)| name.eq_ignore_ascii_case(text)))
        .map(|(_, value)| value)
        .ok_or(UnknownName { kind: K::NAME })
}

/// The error of parsing a name that the ruleset does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownName {
    kind: &'static str,
}

impl Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the ruleset has no {} of that name", crate::text::Shown(self.kind))
    }
}

impl core::error::Error for UnknownName {}
