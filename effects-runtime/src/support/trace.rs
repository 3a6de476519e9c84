//! How one generated function serves both `amount` and `explain`.

/// Hears which rules hold. `()` ignores it all, and compiles to nothing.
pub trait Trace {
    /// Reports an effect's rule by its position.
    fn rule(&mut self, index: usize, holds: bool);

    /// Reports the value of a scaled rule, in thousandths.
    fn scaled(&mut self, slot: usize, value: i128);
}

impl Trace for () {
    #[inline]
    fn rule(&mut self, _: usize, _: bool) {}

    #[inline]
    fn scaled(&mut self, _: usize, _: i128) {}
}

/// What a [`Trace`] heard.
pub trait Recording: Clone + Send + Sync {
    /// Whether the rule at this position holds.
    fn holds(&self, index: usize) -> bool;

    /// The value of a scaled rule, in thousandths.
    fn scaled_value(&self, slot: u32) -> i128;
}

/// Room for the trace of a ruleset's largest effect.
#[derive(Clone)]
pub struct Record<const WORDS: usize, const SCALED: usize> {
    holds: [u64; WORDS],
    scaled: [i128; SCALED],
}

impl<const WORDS: usize, const SCALED: usize> Record<WORDS, SCALED> {
    /// Nothing heard yet.
    pub const EMPTY: Self = Self { holds: [0; WORDS], scaled: [0; SCALED] };
}

impl<const WORDS: usize, const SCALED: usize> Trace for &mut Record<WORDS, SCALED> {
    #[inline]
    fn rule(&mut self, index: usize, holds: bool) {
        self.holds[index / 64] |= u64::from(holds) << (index % 64);
    }

    #[inline]
    fn scaled(&mut self, slot: usize, value: i128) {
        self.scaled[slot] = value;
    }
}

impl<const WORDS: usize, const SCALED: usize> Recording for Record<WORDS, SCALED> {
    fn holds(&self, index: usize) -> bool {
        self.holds[index / 64] >> (index % 64) & 1 != 0
    }

    fn scaled_value(&self, slot: u32) -> i128 {
        self.scaled[slot as usize]
    }
}
