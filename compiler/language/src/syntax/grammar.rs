//! The parser that pest makes from `rules.pest`.

pub(crate) use generated::{Grammar, Rule};

#[allow(dead_code, clippy::all, clippy::pedantic, reason = "pest wrote it")]
mod generated {
    pub struct Grammar;
    include!("rules.generated.rs");
}

pub(crate) type Pair<'a> = pest::iterators::Pair<'a, Rule>;

/// What a pair holds directly, to be picked by rule.
pub(super) struct Parts<'a>(Vec<Pair<'a>>);

impl<'a> Parts<'a> {
    pub(super) fn of(pair: Pair<'a>) -> Self {
        Self(pair.into_inner().collect())
    }

    pub(super) fn all(&self, rule: Rule) -> impl Iterator<Item = Pair<'a>> {
        self.0.iter().filter(move |pair| pair.as_rule() == rule).cloned()
    }

    pub(super) fn get(&self, rule: Rule) -> Option<Pair<'a>> {
        self.all(rule).next()
    }

    pub(super) fn has(&self, rule: Rule) -> bool {
        self.get(rule).is_some()
    }

    /// A part that the grammar requires.
    pub(super) fn one(&self, rule: Rule) -> Pair<'a> {
        self.get(rule).expect("the grammar requires this part")
    }

    pub(super) fn last(&self) -> Pair<'a> {
        self.0.last().expect("the grammar requires a part").clone()
    }
}
