//! An amount for every effect.

use core::fmt::{self, Debug};
use core::ops::{Index, IndexMut};

use crate::kind::{Array, Kind};

/// The amount of every effect for one target, indexed by the generated `Effect`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Amounts<E: Kind> {
    pub(crate) values: E::Numbers,
}

impl<E: Kind> Amounts<E> {
    /// Every effect with its amount, zeros included.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (E, i32)> + Clone {
        E::ALL.iter().copied().zip(self.values.as_ref().iter().copied())
    }
}

/// All zeros.
impl<E: Kind> Default for Amounts<E> {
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

impl<E: Kind> IndexMut<E> for Amounts<E> {
    #[inline]
    fn index_mut(&mut self, effect: E) -> &mut i32 {
        &mut self.values.as_mut()[effect.index()]
    }
}

/// Leaves out the zeros.
impl<E: Kind> Debug for Amounts<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter().filter(|&(_, amount)| amount != 0)).finish()
    }
}
