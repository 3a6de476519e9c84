//! Steps of a clock.

use core::time::Duration;

use crate::Fixed;

const BILLION: u64 = 1_000_000_000;

/// How far to advance a clock: a whole count, a [`Fixed`] or a [`Duration`], of which a second counts as 1.
///
/// It is kept in billionths, so frames of any length add up exactly. A negative time counts as 0.
/// One above [`MAX`](Self::MAX) counts as that.
///
/// ```
/// use effects_runtime::{Fixed, modifiers::Time};
/// use std::time::Duration;
///
/// assert_eq!(Time::from(Duration::from_millis(1500)), Time::from(Fixed::from_f64(1.5)));
/// assert_eq!(Time::from(-1), Time::from(0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(u64);

impl Time {
    /// The longest step, and the longest that an instance can last: 2^62 billionths, or 146 years of seconds.
    pub const MAX: Self = Self(1 << 62);

    #[inline]
    fn new(billionths: u64) -> Self {
        Self(billionths.min(Self::MAX.0))
    }

    #[inline]
    pub(super) const fn billionths(self) -> u64 {
        self.0
    }
}

macro_rules! from_counts {
    ($($count:ty),*) => {$(
        impl From<$count> for Time {
            #[inline]
            fn from(count: $count) -> Self {
                Self::new(u64::try_from(count.max(0)).unwrap_or(u64::MAX).saturating_mul(BILLION))
            }
        }
    )*};
}

from_counts!(i32, i64, u32, u64, usize);

impl From<Fixed> for Time {
    #[inline]
    fn from(time: Fixed) -> Self {
        Self::new(time.millionths().max(0).cast_unsigned().saturating_mul(1000))
    }
}

impl From<Duration> for Time {
    #[inline]
    fn from(time: Duration) -> Self {
        Self::new(time.as_secs().saturating_mul(BILLION).saturating_add(time.subsec_nanos().into()))
    }
}
