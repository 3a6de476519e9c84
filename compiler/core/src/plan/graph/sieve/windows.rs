//! Cuts the bits that are tested of a word into **windows**: a few bits that one multiplication gathers into an index.

use super::bits::{all_of, positions};

/// Masks of at most `widest` bits that cover `bits` between them.
pub(super) fn windows(mut bits: u64, widest: u32) -> Vec<u64> {
    let mut windows = Vec::new();
    while bits != 0 {
        let mut window = 0;
        for bit in positions(bits) {
            let wider = window | 1 << bit;
            // Bits that are close but not neighbours get in each other's way, so they may take their gaps along.
            let fits = |&mask: &u64| mask.count_ones() <= widest && can_be_gathered(mask);
            window = [wider, without_gaps(wider)].into_iter().find(fits).unwrap_or(window);
        }
        windows.push(window);
        bits &= !window;
    }
    windows
}

/// What moves the bits of `mask` to the top of a word, in their order. It has one bit for each distance to go.
pub(super) fn multiplier(mask: u64) -> u64 {
    let first = 64 - mask.count_ones() as usize;
    positions(mask).zip(first..).fold(0, |multiplier, (bit, place)| multiplier | 1 << (place - bit))
}

/// Every word that has only bits of `mask`, in rising order. The nth is gathered into n.
pub(super) fn subsets(mask: u64) -> impl Iterator<Item = u64> {
    std::iter::successors(Some(0_u64), move |&last| (last != mask).then(|| last.wrapping_sub(mask) & mask))
}

pub(super) fn has_gaps(mask: u64) -> bool {
    mask != without_gaps(mask)
}

/// The multiplication also moves each bit by the others' distances. Those copies must not reach the top.
fn can_be_gathered(mask: u64) -> bool {
    let (multiplier, shift) = (multiplier(mask), 64 - mask.count_ones());
    subsets(mask).zip(0..).all(|(word, index)| word.wrapping_mul(multiplier) >> shift == index)
}

fn without_gaps(mask: u64) -> u64 {
    u64::MAX >> mask.leading_zeros() & !all_of(mask.trailing_zeros() as usize)
}

#[cfg(test)]
mod tests {
    use effects_runtime::support::gather;

    use super::super::bits::gathered;
    use super::{multiplier, subsets, windows};

    #[test]
    fn windows_cover_the_bits_and_are_gathered_exactly() {
        let random =
            std::iter::successors(Some(1_u64), |last| Some(last.wrapping_mul(0x5851_f42d_4c95_7f2d) ^ last >> 29));
        let sparse = random.take(300).map(|word| word & word.rotate_left(17) & word.rotate_left(40));
        for bits in [1, 1 << 63, 1 << 63 | 1, 0b1001_0000, u64::MAX].into_iter().chain(sparse) {
            let masks = windows(bits, 6);
            assert_eq!(masks.iter().fold(0, |covered, mask| covered | mask) & bits, bits);
            for mask in masks {
                assert!(mask.count_ones() <= 6);
                for word in subsets(mask).map(|word| word | !mask) {
                    let index = gather(word.cast_signed(), mask, multiplier(mask));
                    assert_eq!(u64::try_from(index), Ok(gathered(word, mask)), "{word:#x} under {mask:#x}");
                }
            }
        }
    }
}
