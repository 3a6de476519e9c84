//! Says which instances a step of time must look at, so that a pulse does not bring all the others into the cache.

/// Enough for the instances that pulse or decay on nearly any actor.
const ROOM: usize = 8;

/// When instances are next due on the clock that was last advanced. A time here may be too early, but never too late.
#[derive(Clone, Copy, Debug)]
pub(super) struct Agenda {
    /// Nothing is due before this.
    pub(super) quiet_until: u64,
    /// No instance that is not listed is due before this.
    pub(super) rest_due: u64,
    listed: u32,
    /// Where the record of each listed instance starts, oldest first.
    starts: [u32; ROOM],
    dues: [u64; ROOM],
}

impl Agenda {
    /// It sends the next step to look at every instance.
    pub(super) const UNKNOWN: Self = Self::clear_until(0);

    pub(super) const fn clear_until(time: u64) -> Self {
        Self { quiet_until: time, rest_due: time, listed: 0, starts: [0; ROOM], dues: [0; ROOM] }
    }

    /// Notes an instance that will be due again and again, and lists it if there is room.
    #[inline]
    pub(super) fn list(&mut self, start: usize, due: u64) {
        let position = self.listed as usize;
        match u32::try_from(start) {
            Ok(start) if position < ROOM => {
                (self.starts[position], self.dues[position], self.listed) = (start, due, self.listed + 1);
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
        let mut quiet_until = self.rest_due;
        for (&start, due) in self.starts.iter().zip(&mut self.dues).take(self.listed as usize) {
            if *due <= now {
                *due = handle(start as usize);
            }
            quiet_until = quiet_until.min(*due);
        }
        self.quiet_until = quiet_until;
    }

    /// Forgets where the records are, because they have moved.
    #[inline]
    pub(super) fn forget_starts(&mut self) {
        (self.listed, self.rest_due) = (0, self.quiet_until);
    }
}
