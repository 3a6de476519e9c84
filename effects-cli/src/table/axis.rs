//! One `--by`: the values that a fact or a parameter takes in turn.

use anyhow::{Context, ensure};
use effects_compiler::model::Ratio;
use effects_runtime::Fixed;

use crate::explain::formulas::words;

/// How many amounts one table may work out.
const MAX_CELLS: usize = 100_000;

pub struct Axis {
    pub name: String,
    pub is_parameter: bool,
    pub points: Vec<Point>,
}

/// One row or column.
pub struct Point {
    pub label: Label,
    /// What `--fact` or `--arg` would be given: one for a value, and one for each member of a class.
    pub flags: Vec<String>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Label {
    Number(Ratio),
    Flag(bool),
    Text(String),
}

impl Point {
    /// The point where `name` has this value.
    pub fn at(name: &str, label: Label) -> Self {
        Self { flags: vec![format!("{name}={label}")], label }
    }
}

impl std::fmt::Display for Label {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Number(number) => Fixed::from_millionths(millionths(*number)).fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

fn millionths(number: Ratio) -> i64 {
    let millionths = number.millionths();
    i64::try_from(millionths).unwrap_or(if millionths < 0 { i64::MIN } else { i64::MAX })
}

/// `Level=1..9` is the name `Level` and the values `1..9`.
pub fn split(by: &str) -> (&str, Option<&str>) {
    by.split_once('=').map_or((by.trim(), None), |(name, values)| (name.trim(), Some(values)))
}

/// `1,5,10`, `1..9`, or `10..60:10` for every tenth.
pub fn numbers(text: &str) -> anyhow::Result<Vec<Label>> {
    let number = |text: &str| {
        let number = words::number(text.trim()).filter(|&number| Ratio::from_millionths(number.millionths()) == number);
        number.map(Ratio::millionths).with_context(|| format!("`{text}` is no number of up to six decimals"))
    };
    let mut all = Vec::new();
    for part in words::list(text) {
        let (range, step) = part.split_once(':').unwrap_or((part, "1"));
        let (first, last) = range.split_once("..").unwrap_or((range, range));
        let (first, last, step) = (number(first)?, number(last)?, number(step)?);
        ensure!(first <= last && step > 0, "`{part}` does not count upwards");
        let count = (last - first) / step + 1;
        check_size(usize::try_from(count).unwrap_or(usize::MAX).saturating_add(all.len()))?;
        all.extend((0..count).map(|steps| Label::Number(Ratio::from_millionths(first + steps * step))));
    }
    Ok(all)
}

pub fn check_size(cells: usize) -> anyhow::Result<()> {
    ensure!(cells <= MAX_CELLS, "the table passes the limit of {MAX_CELLS} cells; list fewer values after `=`");
    Ok(())
}
