//! The operations of a plan that Rust has no operator for. The compiler has proved that each number is in range.

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_possible_wrap,
    clippy::cast_sign_loss,
    reason = "the compiler has proved the ranges"
)]

/// One of two values, which have both been worked out.
#[inline]
pub fn select<T>(test: bool, then: T, otherwise: T) -> T {
    core::hint::select_unpredictable(test, then, otherwise)
}

/// The same number.
#[inline]
pub fn narrow_to_i32(number: impl Into<i128>) -> i32 {
    number.into() as i32
}

/// The same number.
#[inline]
#[must_use]
pub fn narrow_to_i64(number: i128) -> i64 {
    number as i64
}

/// The quotient of two numbers that are not negative, without the steps that a sign would take.
#[inline]
#[must_use]
pub fn divide_unsigned_i32(dividend: i32, divisor: i32) -> i32 {
    (dividend as u32 / divisor as u32) as i32
}

/// The same in 64 bits.
#[inline]
#[must_use]
pub fn divide_unsigned_i64(dividend: i64, divisor: i64) -> i64 {
    (dividend as u64 / divisor as u64) as i64
}

/// Whether a word has all the bits of `mask`.
#[inline]
#[must_use]
pub fn has(word: i64, mask: u64) -> bool {
    word as u64 & mask == mask
}

/// Whether a word has none of the bits of `mask`.
#[inline]
#[must_use]
pub fn lacks(word: i64, mask: u64) -> bool {
    word as u64 & mask == 0
}

/// Whether, of the bits of `mask`, a word has just those of `wanted`.
#[inline]
#[must_use]
pub fn has_just(word: i64, mask: u64, wanted: u64) -> bool {
    word as u64 & mask == wanted
}

/// The bits of `mask` in a word, moved down next to each other. `multiplier` puts them so at the top of a word.
#[inline]
#[must_use]
pub fn gather(word: i64, mask: u64, multiplier: u64) -> i32 {
    ((word as u64 & mask).wrapping_mul(multiplier) >> (64 - mask.count_ones())) as i32
}

/// Whether the bit for a position is set.
#[inline]
#[must_use]
pub fn among<const N: usize>(position: i32, mask: &[u64; N]) -> bool {
    let position = position as u32 as usize;
    mask[if N == 1 { 0 } else { position / 64 }] >> (position % 64) & 1 != 0
}

/// One word of the set that holds just `position`.
#[inline]
#[must_use]
pub fn bit(position: i32, word: i32) -> i64 {
    i64::from(position >> 6 == word) << (position & 63)
}

/// How many of a word's bits are set.
#[inline]
#[must_use]
pub fn count_bits(word: i64) -> i32 {
    word.count_ones() as i32
}

/// The positions of the bits that are set, from the lowest up.
#[inline]
pub fn members<const N: usize>(mut words: [i64; N]) -> impl Iterator<Item = i32> {
    let mut index = 0;
    core::iter::from_fn(move || {
        while *words.get(index)? == 0 {
            index += 1;
        }
        let lowest = words[index].trailing_zeros();
        words[index] ^= 1 << lowest;
        Some(index as i32 * 64 + lowest as i32)
    })
}

/// The cell at a position.
#[inline]
pub fn cell<T: Copy + Into<i64>, const N: usize>(cells: &[T; N], position: i32) -> i64 {
    cells[position as u32 as usize].into()
}

/// How many of the rising `starts` a number has reached.
#[inline]
pub fn band<T: Copy + Into<i64>>(starts: &[T], number: i64) -> i32 {
    starts.partition_point(|&start| start.into() <= number) as i32
}
