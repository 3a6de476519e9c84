//! Which facts hold all that others do: what the player knows, the world knows.

use effects_core::model::{FactId, Model};

/// For each fact, all those that include it, directly or not.
pub(crate) struct Inclusions(Vec<Vec<FactId>>);

impl Inclusions {
    /// Of each pair, the second includes the first.
    pub(crate) fn new(model: &Model, pairs: &[(FactId, FactId)]) -> Self {
        let wider = |fact| {
            let (mut found, mut open) = (Vec::new(), vec![fact]);
            while let Some(next) = open.pop() {
                for &(narrow, wide) in pairs {
                    if narrow == next && !found.contains(&wide) {
                        found.push(wide);
                        open.push(wide);
                    }
                }
            }
            found
        };
        Self(model.fact_ids().map(wider).collect())
    }

    pub(crate) fn wider(&self, fact: FactId) -> &[FactId] {
        &self.0[fact.0]
    }
}
