//! Ordering any number of values without allocating.

/// How many distinct offers one pass gives out.
const CELLS: usize = 16;

/// Visits offers from the greatest down, and asks for them again when its buffer is too small.
///
/// ```
/// use effects_runtime::support::Sorter;
///
/// let mut visited = Vec::new();
/// let mut sorter = Sorter::new();
/// while sorter.wants_offers() {
///     for (priority, value) in [(0, 7), (1, 2), (0, 9), (0, 7)] {
///         sorter.offer(priority, value, 0);
///     }
///     while let Some(entry) = sorter.take() {
///         visited.push((entry.rank, entry.value));
///     }
/// }
/// assert_eq!(visited, [(1, 2), (2, 9), (3, 7), (4, 7)]);
/// ```
///
/// Each pass must make the same offers, in any order, and then take until there is none.
/// A pass gives out the 16 greatest distinct offers that are left, each as often as it was made.
/// So the number of passes is the number of distinct offers divided by 16, rounded up, and at least one.
#[derive(Clone, Debug)]
pub struct Sorter<T> {
    /// The first `filled` are the greatest offers of this pass, in descending order.
    cells: [Cell<T>; CELLS],
    filled: usize,
    /// How many cells have been given out in full.
    emptied: usize,
    /// The last offer that an earlier pass gave out. Only those below it are left.
    ceiling: Option<Offer<T>>,
    needs_pass: bool,
    rank: i64,
}

/// An offer, as a [`Sorter`] gives it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ranked<T> {
    /// What is compared first.
    pub major: i32,
    /// What is compared second.
    pub value: T,
    /// What is compared last.
    pub minor: i32,
    /// Its place over all passes, from 1.
    pub rank: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Offer<T> {
    major: i32,
    value: T,
    minor: i32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Cell<T> {
    offer: Offer<T>,
    count: u64,
}

impl<T: Copy + Ord + Default> Sorter<T> {
    /// A sorter that wants its first offers.
    #[inline]
    #[must_use]
    pub fn new() -> Self {
        Self { cells: [Cell::default(); CELLS], filled: 0, emptied: 0, ceiling: None, needs_pass: true, rank: 0 }
    }

    /// Starts a pass, if this is the first or the last one left offers over.
    #[inline]
    pub fn wants_offers(&mut self) -> bool {
        if !self.needs_pass {
            return false;
        }
        self.ceiling = self.cells[..self.filled].last().map(|cell| cell.offer);
        (self.filled, self.emptied, self.needs_pass) = (0, 0, false);
        true
    }

    /// Offers are ordered by `major`, then by `value`, then by `minor`.
    #[inline]
    pub fn offer(&mut self, major: i32, value: T, minor: i32) {
        let offer = Offer { major, value, minor };
        if self.ceiling.is_some_and(|ceiling| offer >= ceiling) {
            return;
        }
        let mut place = self.filled;
        while place > 0 && self.cells[place - 1].offer < offer {
            place -= 1;
        }
        if place > 0 && self.cells[place - 1].offer == offer {
            self.cells[place - 1].count += 1;
            return;
        }
        // The least offer of a full buffer only rises, so one that is left over cannot return with half its count.
        self.needs_pass |= self.filled == CELLS;
        self.filled = (self.filled + 1).min(CELLS);
        let mut carried = Cell { offer, count: 1 };
        for cell in &mut self.cells[place..self.filled] {
            core::mem::swap(cell, &mut carried);
        }
    }

    /// The next offer of this pass.
    #[inline]
    pub fn take(&mut self) -> Option<Ranked<T>> {
        let cell = self.cells[..self.filled].get_mut(self.emptied)?;
        cell.count = cell.count.saturating_sub(1);
        self.emptied += usize::from(cell.count == 0);
        self.rank += 1;
        let Offer { major, value, minor } = cell.offer;
        Some(Ranked { major, value, minor, rank: self.rank })
    }
}

impl<T: Copy + Ord + Default> Default for Sorter<T> {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}
