//! How one generated function serves both `amount` and `explain`.

/// Hears which rules hold. `()` ignores it all, and compiles to nothing.
pub trait Trace {
    /// Reports an effect's rule by its position, and passes on whether it holds. A position past the last is ignored.
    fn rule(&mut self, index: i64, holds: bool) -> bool;

    /// Reports several rules by their positions. `passing` has a bit for each that holds, from the lowest up.
    fn rules(&mut self, passing: i64, indices: &[u16]);

    /// Reports the value of a scaled rule, in thousandths.
    fn scaled(&mut self, slot: usize, value: i128);
}

impl Trace for () {
    #[inline]
    fn rule(&mut self, _: i64, holds: bool) -> bool {
        holds
    }

    #[inline]
    fn rules(&mut self, _: i64, _: &[u16]) {}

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

impl<const WORDS: usize, const SCALED: usize> Trace for Record<WORDS, SCALED> {
    #[inline]
    fn rule(&mut self, index: i64, holds: bool) -> bool {
        if let Some(word) = usize::try_from(index / 64).ok().and_then(|word| self.holds.get_mut(word)) {
            *word |= u64::from(holds) << (index % 64);
        }
        holds
    }

    #[inline(never)]
    fn rules(&mut self, passing: i64, indices: &[u16]) {
        for (bit, &index) in indices.iter().enumerate() {
            self.rule(index.into(), passing >> bit & 1 != 0);
        }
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
