//! Counts how often `effects check` agrees with the engine, and shows where it does not.

use super::slip::Edit;
use super::verdict::Verdict;

const LEAST_PERCENT_OF_REFUSED: f64 = 99.0;
const LIMIT_PERCENT_OF_LOADED: f64 = 1.0;

#[derive(Default)]
pub struct Tally {
    refused: Share,
    loaded: Share,
    /// The engine crashed or timed out. These are in neither rate.
    undecided: u32,
    /// `effects check` crashed or timed out.
    broke_check: u32,
    disagreements: Vec<String>,
}

/// Some slips, and how many of them `effects check` fails.
#[derive(Default)]
struct Share {
    slips: u32,
    failed: u32,
}

impl Tally {
    /// Gives what is worth saying about the slip, if anything is.
    pub fn count(&mut self, number: u32, engine: &Verdict, check: &Verdict) -> Option<&'static str> {
        let fails = matches!(check, Verdict::Refuses(_));
        match engine {
            Verdict::Refuses(_) => self.refused.count(fails),
            Verdict::Loads => self.loaded.count(fails),
            Verdict::Crashes(_) | Verdict::TimesOut => self.undecided += 1,
        }
        let disagreement = match (engine, check) {
            (_, Verdict::Crashes(_) | Verdict::TimesOut) => {
                self.broke_check += 1;
                "BROKE CHECK"
            }
            (Verdict::Refuses(_), Verdict::Loads) => "MISSED",
            (Verdict::Loads, Verdict::Refuses(_)) => "FALSE ALARM",
            (Verdict::Crashes(_) | Verdict::TimesOut, Verdict::Loads) => return Some("UNDECIDED"),
            _ => return None,
        };
        self.disagreements.push(number.to_string());
        Some(disagreement)
    }

    pub fn print(&self) {
        let Self { refused, loaded, undecided, broke_check, disagreements } = self;
        if !disagreements.is_empty() {
            println!("To try the disagreements again: --only {}", disagreements.join(","));
        }
        println!("The engine refuses {refused}; the target is at least {LEAST_PERCENT_OF_REFUSED}%.");
        println!("The engine loads {loaded}; the target is under {LIMIT_PERCENT_OF_LOADED}%.");
        println!("The engine crashes or times out on {undecided}, and `check` on {broke_check}.");
    }

    pub fn meets_target(&self) -> bool {
        self.refused.slips + self.loaded.slips > 0
            && self.broke_check == 0
            && self.refused.percent().is_none_or(|percent| percent >= LEAST_PERCENT_OF_REFUSED)
            && self.loaded.percent().is_none_or(|percent| percent < LIMIT_PERCENT_OF_LOADED)
    }
}

impl Share {
    fn count(&mut self, fails: bool) {
        self.slips += 1;
        self.failed += u32::from(fails);
    }

    fn percent(&self) -> Option<f64> {
        (self.slips > 0).then(|| 100.0 * f64::from(self.failed) / f64::from(self.slips))
    }
}

impl std::fmt::Display for Share {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} slips, and `check` fails {}", self.slips, self.failed)?;
        self.percent().map_or(Ok(()), |percent| write!(f, " ({percent:.2}%)"))
    }
}

pub fn show(heading: &str, number: u32, kind: &str, edit: &Edit, engine: &Verdict, check: &Verdict) {
    println!("{heading} {number}: {kind} at {}:{} in {}", edit.file, edit.line, edit.ruleset);
    for (sign, lines) in [('-', &edit.old), ('+', &edit.new)] {
        // A swap may reach over a long comment.
        for line in lines.first().into_iter().chain(lines.iter().skip(1).next_back()) {
            println!("  {sign} {line}");
        }
    }
    for (judge, verdict) in [("engine", engine), ("check", check)] {
        match verdict {
            Verdict::Loads => {}
            Verdict::Refuses(reason) => println!("  {judge}: {reason}"),
            Verdict::Crashes(reason) => println!("  {judge} crashes: {reason}"),
            Verdict::TimesOut => println!("  {judge} times out"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Tally, Verdict};

    #[test]
    fn the_target_is_missed_by_one_slip_too_many() {
        let meets_target = |missed, false_alarms| {
            let mut tally = Tally::default();
            let verdict = |refuses| if refuses { Verdict::Refuses(String::new()) } else { Verdict::Loads };
            for number in 0..200 {
                tally.count(number, &verdict(true), &verdict(number >= missed));
                tally.count(number, &verdict(false), &verdict(number < false_alarms));
            }
            tally.meets_target()
        };
        assert_eq!([meets_target(2, 1), meets_target(3, 1), meets_target(2, 2)], [true, false, false]);
        assert!(!Tally::default().meets_target());
    }
}
