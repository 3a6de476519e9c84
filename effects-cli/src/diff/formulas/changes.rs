//! What was found to differ.

use std::collections::{BTreeMap, BTreeSet};

use crate::output::{BAD, CHANGED, GOOD, Output, PLAIN};

/// By the heading that they come under.
#[derive(Default)]
pub struct Changes(BTreeMap<String, Vec<Change>>);

pub enum Change {
    Added(String),
    Removed(String),
    /// What it was, and what it is.
    Altered(String, String),
    /// One line that says it all.
    Other(String),
}

impl Changes {
    pub fn add(&mut self, heading: &str, change: Change) {
        self.0.entry(heading.to_owned()).or_default().push(change);
    }

    pub fn count(&self) -> usize {
        self.0.values().map(Vec::len).sum()
    }

    pub fn show(&self, output: &mut Output) {
        for (heading, changes) in &self.0 {
            output.heading(heading);
            for change in changes {
                match change {
                    Change::Added(new) => output.line(GOOD, format!("  added    {new}")),
                    Change::Removed(old) => output.line(BAD, format!("  removed  {old}")),
                    Change::Other(text) => output.line(CHANGED, format!("  changed  {text}")),
                    Change::Altered(old, new) => {
                        output.line(PLAIN, format!("  changed  {old}"));
                        output.line(CHANGED, format!("       to  {new}"));
                    }
                }
            }
        }
    }
}

/// Each name of either side in order, with what each has under it.
pub fn by_name<'a, T: Copy>(sides: [impl Iterator<Item = (&'a str, T)>; 2]) -> Vec<(&'a str, [Option<T>; 2])> {
    let sides = sides.map(Iterator::collect::<BTreeMap<_, _>>);
    let names: BTreeSet<_> = sides.iter().flat_map(BTreeMap::keys).copied().collect();
    names.into_iter().map(|name| (name, [0, 1].map(|side| sides[side].get(name).copied()))).collect()
}
