//! An amount for every effect.

use core::fmt::{self, Debug};
use core::iter::{FusedIterator, Zip};
use core::ops::Index;
use core::slice;

use crate::kind::{Array, Kind};

/// The amount of every effect for one target, indexed by the generated `Effect`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Amounts<E: Kind> {
    pub(crate) values: E::Numbers,
}

impl<E: Kind> Amounts<E> {
    /// Every effect with its amount, zeros included.
    #[must_use]
    pub fn iter(&self) -> AmountsIter<'_, E> {
        AmountsIter { pairs: E::ALL.iter().zip(self.values.as_ref()) }
    }
}

/// All zeros.
impl<E: Kind> Default for Amounts<E> {
    #[inline]
    fn default() -> Self {
        Self { values: E::Numbers::ZERO }
    }
}

impl<E: Kind> Index<E> for Amounts<E> {
    type Output = i32;

    #[inline]
    fn index(&self, effect: E) -> &i32 {
        &self.values.as_ref()[effect.index()]
    }
}

/// Leaves out the zeros.
impl<E: Kind> Debug for Amounts<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter().filter(|&(_, amount)| amount != 0)).finish()
    }
}

impl<'a, E: Kind> IntoIterator for &'a Amounts<E> {
    type Item = (E, i32);
    type IntoIter = AmountsIter<'a, E>;

    fn into_iter(self) -> AmountsIter<'a, E> {
        self.iter()
    }
}

/// The effects of an [`Amounts`] with their amounts, in the order of the ruleset.
#[derive(Clone, Debug)]
pub struct AmountsIter<'a, E: Kind> {
    pairs: Zip<slice::Iter<'static, E>, slice::Iter<'a, i32>>,
}

impl<E: Kind> Iterator for AmountsIter<'_, E> {
    type Item = (E, i32);

    #[inline]
    fn next(&mut self) -> Option<(E, i32)> {
        self.pairs.next().map(|(&effect, &amount)| (effect, amount))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.pairs.size_hint()
    }
}

impl<E: Kind> ExactSizeIterator for AmountsIter<'_, E> {}

impl<E: Kind> FusedIterator for AmountsIter<'_, E> {}
