//! The best time of each side, for each thing that is measured.

/// A ratio above this is marked.
const TOLERATED_RATIO: f64 = 1.1;

#[derive(Clone, Copy)]
pub enum Side {
    Then,
    Now,
}

/// Which side goes first changes from turn to turn.
pub fn sides_in_turn(turn: usize) -> [Side; 2] {
    if turn.is_multiple_of(2) { [Side::Then, Side::Now] } else { [Side::Now, Side::Then] }
}

/// In the order in which they were first measured.
#[derive(Default)]
pub struct BestTimes(Vec<(String, [f64; 2])>);

impl BestTimes {
    /// Other work on the machine only ever adds time, so the least is kept.
    pub fn record(&mut self, name: &str, side: Side, time: f64) {
        let position = self.0.iter().position(|(known, _)| known == name).unwrap_or_else(|| {
            self.0.push((name.to_owned(), [f64::INFINITY; 2]));
            self.0.len() - 1
        });
        let best = &mut self.0[position].1[side as usize];
        *best = best.min(time);
    }

    pub fn table(&self, heading: &str) -> String {
        let row = |(name, [then, now]): &(String, [f64; 2])| {
            let mark = if now / then > TOLERATED_RATIO { "  slower" } else { "" };
            format!("{name:60}{then:10.2}{now:10.2}{:12.2}{mark}\n", now / then)
        };
        let rows: String = self.0.iter().map(row).collect();
        format!("{heading:60}{:>10}{:>10}{:>12}\n{rows}", "then", "now", "now / then")
    }
}

#[cfg(test)]
mod tests {
    use super::{BestTimes, Side};

    #[test]
    fn each_side_keeps_its_best_and_only_more_than_a_tenth_is_marked() {
        let mut times = BestTimes::default();
        for (name, then, now) in [("tile", 10.0, 30.0), ("city", 2.0, 2.5), ("tile", 12.0, 10.5)] {
            times.record(name, Side::Then, then);
            times.record(name, Side::Now, now);
        }
        let table = times.table("ns");
        let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split_whitespace().collect()).collect();
        assert_eq!(rows, [vec!["tile", "10.00", "10.50", "1.05"], vec!["city", "2.00", "2.50", "1.25", "slower"]]);
    }
}
