//! Draws a plot. Places are in percent, so that it fits any width and its text keeps its size.

use std::fmt::Write;

use askama::Template;
use askama::filters::HtmlSafe;
use effects_compiler::text::printable;

use crate::manual::content::{Plot, PlotShape, Series};

/// An axis is cut into about this many steps.
const STEPS: f64 = 4.0;

#[derive(Template)]
#[template(path = "plot.html")]
pub struct Chart<'a> {
    plot: &'a Plot,
    across: Scale,
    up: Scale,
}

impl HtmlSafe for Chart<'_> {}

struct Scale {
    least: f64,
    greatest: f64,
    /// One, two or five times a power of ten.
    step: f64,
}

impl<'a> Chart<'a> {
    pub fn new(plot: &'a Plot) -> Self {
        let points = plot.series.iter().flat_map(|series| &series.points);
        let across = Scale::new(points.clone().map(|point| point.0), 1.0);
        // It starts from 0, so that heights can be compared.
        let up = Scale::new(points.filter_map(|point| point.1).chain([0.0]), 0.000_001).widened();
        Self { plot, across, up }
    }

    fn path(&self, series: &Series) -> String {
        let (mut path, mut is_drawing) = (String::new(), false);
        for &(key, result) in &series.points {
            let x = self.across.percent(key);
            if is_drawing && self.plot.shape == PlotShape::Steps {
                _ = write!(path, "H{x:.2}");
            }
            if let Some(result) = result {
                let y = 100.0 - self.up.percent(result);
                // A line of no length shows as a dot, for a point that stands alone.
                _ = if is_drawing { write!(path, "L{x:.2} {y:.2}") } else { write!(path, "M{x:.2} {y:.2}h0") };
            }
            is_drawing = result.is_some();
        }
        path
    }
}

impl Scale {
    fn new(numbers: impl Iterator<Item = f64> + Clone, finest_step: f64) -> Self {
        let least = numbers.clone().fold(f64::INFINITY, f64::min);
        let greatest = numbers.fold(least, f64::max);
        let greatest = if greatest > least { greatest } else { least + 1.0 };
        let rough = ((greatest - least) / STEPS).max(finest_step);
        let power = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|times| times * power >= rough).unwrap_or(10.0) * power;
        Self { least, greatest, step }
    }

    /// With a tick at each end.
    fn widened(self) -> Self {
        let step = self.step;
        Self { least: (self.least / step).floor() * step, greatest: (self.greatest / step).ceil() * step, step }
    }

    fn percent(&self, number: f64) -> f64 {
        100.0 * (number - self.least) / (self.greatest - self.least)
    }

    /// The place and the label of each.
    fn ticks(&self) -> Vec<(f64, String)> {
        let to_millionths = |number: f64| (number * 1e6).round() / 1e6;
        let first = to_millionths(self.least / self.step).ceil();
        let ticks = (0..).map(|count| to_millionths((first + f64::from(count)) * self.step));
        let ticks = ticks.take_while(|&tick| tick <= to_millionths(self.greatest));
        ticks.map(|tick| ((self.percent(tick) * 100.0).round() / 100.0, label(tick))).collect()
    }
}

/// "250", "2.5k" or "40M".
fn label(tick: f64) -> String {
    let units = [(1e9_f64, "G"), (1e6, "M"), (1e3, "k")].into_iter();
    let mut fitting = units.filter(|(unit, _)| tick.abs() >= unit.max(1e4) && (tick / unit * 10.0).fract() == 0.0);
    // Adding 0 turns -0 into 0.
    fitting.next().map_or_else(|| (tick + 0.0).to_string(), |(unit, letter)| format!("{}{letter}", tick / unit))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_round_numbers_that_cover_the_range() {
        let labels = |numbers: [f64; 2]| {
            let ticks = Scale::new(numbers.into_iter(), 0.000_001).widened().ticks();
            ticks.into_iter().map(|tick| tick.1).collect::<Vec<_>>().join(" ")
        };
        assert_eq!(labels([0.0, 0.3]), "0 0.1 0.2 0.3");
        assert_eq!(labels([-7.0, 12.0]), "-10 -5 0 5 10 15");
        assert_eq!(labels([0.0, 0.0]), "0 0.5 1");
        assert_eq!(labels([0.0, 1_400_000.0]), "0 500k 1M 1.5M");
    }

    #[test]
    fn steps_stay_level_and_leave_gaps() {
        let points = vec![(0.0, Some(4.0)), (1.0, Some(2.0)), (2.0, None), (3.0, Some(0.0)), (4.0, Some(0.0))];
        let series = vec![Series { name: String::new(), points }];
        let plot = Plot { across: String::new(), up: String::new(), shape: PlotShape::Steps, series };
        assert_eq!(
            Chart::new(&plot).path(&plot.series[0]),
            "M0.00 0.00h0H25.00L25.00 50.00H50.00M75.00 100.00h0H100.00L100.00 100.00"
        );
    }
}
