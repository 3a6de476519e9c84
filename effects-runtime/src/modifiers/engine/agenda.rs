//! Says which instances a step of time must look at, so that a pulse does not bring all the others into the cache.

use core::cmp::Ordering;

/// Enough for the timed instances on nearly any actor.
pub(super) const ROOM: usize = 8;
pub(super) const NEVER: u64 = u64::MAX;

/// When instances are next due on the clock that was last advanced. A time here may be too early, but never too late.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(super) struct Agenda {
    /// Nothing is due before this.
    pub(super) quiet_until: u64,
    /// No instance that is not listed is due before this.
    pub(super) rest_due: u64,
    /// When each listed instance is due, oldest first. The rest of the room has [`NEVER`].
    dues: [u64; ROOM],
    /// Where their records start.
    starts: [u32; ROOM],
    listed: usize,
}

impl Agenda {
    /// It sends the next step to look at every instance.
    pub(super) const UNKNOWN: Self = Self::clear_until(0);

    pub(super) const fn clear_until(time: u64) -> Self {
        Self { quiet_until: time, rest_due: time, listed: 0, starts: [0; ROOM], dues: [NEVER; ROOM] }
    }

    /// Notes an instance that is newer than all that are listed, and lists it if there is room.
    #[inline]
    pub(super) fn list(&mut self, start: usize, due: u64) {
        match u32::try_from(start) {
            Ok(start) if self.listed < ROOM && due != NEVER => {
                (self.starts[self.listed], self.dues[self.listed]) = (start, due);
                self.listed += 1;
                self.quiet_until = self.quiet_until.min(due);
            }
            _ => self.note(due),
        }
    }

    /// Notes that some instance is due then.
    #[inline]
    pub(super) fn note(&mut self, due: u64) {
        (self.quiet_until, self.rest_due) = (self.quiet_until.min(due), self.rest_due.min(due));
    }

    /// Calls `handle` with the start of each listed instance that is due by `now`. It gives when that is next due.
    #[inline]
    pub(super) fn handle_listed(&mut self, now: u64, mut handle: impl FnMut(usize) -> u64) {
        // Which are due is hard to predict, so one mask stands for a branch on each.
        let mut are_due = self.dues.iter().rfold(0_u32, |later, &due| later << 1 | u32::from(due <= now));
        // If `handle` panics, the next step must look at every timer.
        let rest_due = core::mem::take(&mut self.rest_due);
        while are_due != 0 {
            let position = are_due.trailing_zeros() as usize % ROOM;
            self.dues[position] = handle(self.starts[position] as usize);
            are_due &= are_due - 1;
        }
        (self.quiet_until, self.rest_due) = (self.dues.into_iter().fold(rest_due, u64::min), rest_due);
    }

    /// Forgets the record at `start`, and follows the later ones as they move up by its length.
    #[inline]
    pub(super) fn close_gap(&mut self, start: usize, length: usize) {
        let length = u32::try_from(length).unwrap_or(0);
        for position in (0..self.listed).rev() {
            match (self.starts[position] as usize).cmp(&start) {
                Ordering::Greater => self.starts[position] -= length,
                Ordering::Equal => {
                    self.listed -= 1;
                    self.starts.copy_within(position + 1.., position);
                    self.dues.copy_within(position + 1.., position);
                    self.dues[self.listed] = NEVER;
                }
                Ordering::Less => break,
            }
        }
    }
}
