use std::collections::BTreeSet;
use std::fmt::Debug;

use effects_runtime::support::Sorter;
use rand::RngExt;
use rand::seq::SliceRandom;

use crate::random::Random;

/// Compares with a plain sort, and counts the passes. Each pass makes its offers in a new order.
fn check<T: Copy + Ord + Default + Debug>(random: &mut Random, mut offers: Vec<(i32, T, i32)>) {
    let (mut sorter, mut found, mut passes) = (Sorter::new(), Vec::new(), 0);
    while sorter.wants_offers() {
        passes += 1;
        offers.shuffle(&mut random.0);
        for &(major, value, minor) in &offers {
            sorter.offer(major, value, minor);
        }
        while let Some(entry) = sorter.take() {
            found.push((entry.major, entry.value, entry.minor));
            assert_eq!(usize::try_from(entry.rank), Ok(found.len()));
        }
    }
    offers.sort_by(|left, right| right.cmp(left));
    assert_eq!(found, offers);
    assert_eq!(passes, BTreeSet::from_iter(offers).len().div_ceil(16).max(1));
}

#[test]
fn any_number_of_offers_come_out_as_sorted() {
    let mut random = Random::new(1);
    for count in 0..200 {
        let key = |random: &mut Random| random.pick(&[i32::MIN, 0, 0, 0, i32::MAX]);
        let integers = (0..count).map(|_| (key(&mut random), random.0.random_range(-5..5_i64), key(&mut random)));
        let integers = integers.collect();
        check(&mut random, integers);
        let fractions = (0..count).map(|_| (key(&mut random), random.ratio(), key(&mut random))).collect();
        check(&mut random, fractions);
    }
}

#[test]
fn equal_offers_cost_no_more_passes() {
    let offers = (0..50_000_i64).map(|index| (0, index % 100, 0)).collect();
    check(&mut Random::new(2), offers);
}
