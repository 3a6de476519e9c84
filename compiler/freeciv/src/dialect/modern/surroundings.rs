//! In 2.2 and 2.3, `TerrainClass` and `Base` at the range Adjacent leave out the tile in the middle.
//!
//! Only `surrounding_terrains` and `surrounding_bases` answer that exactly. A game need not supply those, and then the
//! answer comes from the facts that include the middle tile, as far as they can tell.

use super::facts::Facts;
use super::range::Range;
use super::tables::facts::Topic;
use super::tables::lists::List;
use super::truth::Truth;
use effects_core::model::{Expr, FactId, Input, Model, Reads, ValueId};

/// The facts of one list.
pub(super) struct Surroundings {
    list: List,
    around: FactId,
    with_middle: FactId,
    middle: FactId,
}

impl Surroundings {
    /// `None` where a requirement that names one of `list` includes the middle tile.
    pub(super) fn of(list: List, range: Range, facts: &Facts) -> Option<Self> {
        let list = match list {
            List::TerrainClass => List::Terrain,
            List::Base => List::Base,
            _ => return None,
        };
        Some(Self {
            list,
            around: facts.of_target(Topic::Around(list), range)?,
            with_middle: facts.of_target(Topic::Of(list), range)?,
            middle: facts.of_target(Topic::Of(list), Range::Tile)?,
        })
    }

    /// Whether a tile around has one of `members`. `has` tests a fact for any of some values.
    pub(super) fn truth(
        &self,
        members: &[ValueId],
        terrain_count: usize,
        model: &Model,
        has: impl Fn(FactId, Vec<ValueId>) -> Expr,
    ) -> Truth {
        let known = |fact| Expr::known(model, Input::Fact(fact));
        let is_not_in_middle =
            |&member| Expr::all([has(self.with_middle, vec![member]), !has(self.middle, vec![member])]);
        let is_elsewhere = Expr::any(members.iter().map(is_not_in_middle));
        let inferred = if self.list == List::Terrain {
            // Every tile has a neighbour, and every neighbour has a terrain.
            let others = (0..terrain_count).map(ValueId).filter(|terrain| members.binary_search(terrain).is_err());
            let is_everywhere =
                Expr::all([has(self.with_middle, members.to_vec()), !Expr::has(model, self.with_middle, others)]);
            Expr::any([is_elsewhere, is_everywhere])
        } else {
            Expr::all([known(self.middle), is_elsewhere])
        };
        let yes = Expr::any([has(self.around, members.to_vec()), Expr::all([!known(self.around), inferred])]);
        Truth { no: Expr::all([Expr::any([known(self.around), known(self.with_middle)]), !yes.clone()]), yes }
    }
}

/// Marks the facts that a game may leave out although rules read them: those that only these requirements add.
pub(super) fn mark_optional_facts(model: &mut Model, facts: &Facts) {
    for list in [List::TerrainClass, List::Base] {
        let Some(Surroundings { around, middle, .. }) = Surroundings::of(list, Range::Adjacent, facts) else {
            continue;
        };
        model.unlisted_facts.insert(around);
        let reads = model.rules.iter().flat_map(|rule| &rule.requirements).map(|requirement| {
            let mut reads = Reads::default();
            reads.add_expr(&requirement.condition);
            reads.facts
        });
        let (these, others): (Vec<_>, Vec<_>) = reads.partition(|facts| facts.contains(&around));
        if !these.is_empty() {
            model.optional_facts.insert(around);
            model.optional_facts.extend(others.iter().all(|facts| !facts.contains(&middle)).then_some(middle));
        }
    }
}
