//! What buildings.ruleset says of each building: its genus, its price and what makes it obsolete.

use super::conditions::Viewpoint;
use super::files::File;
use super::lints::unused_flaw;
use super::lowering::{Genus, Lowering};
use super::need::Need;
use super::range::Range;
use super::tables::facts::Topic;
use super::tables::lists::List;
use super::traits::lists;
use crate::dialect::fields;
use crate::dialect::formulas::named_condition;
use crate::dialect::methods::Obsolescence;
use crate::syntax::Section;
use effects_core::diagnostic::Problem;
use effects_core::limits::MAX_CONDITION_DEPTH;
use effects_core::model::{Condition, Expr, Input, Name, ValueId};

impl<'a> Lowering<'a> {
    pub(super) fn building_ids(&self) -> impl Iterator<Item = ValueId> + use<> {
        (0..self.vocabulary.names(List::Building).len()).map(ValueId)
    }

    pub(super) fn genus(&self, building: ValueId) -> Genus {
        match self.vocabulary.sections(List::Building).get(building.0) {
            Some(section) if lists(section, "genus", "GreatWonder") => Genus::GreatWonder,
            Some(section) if lists(section, "genus", "SmallWonder") => Genus::SmallWonder,
            Some(_) => Genus::Ordinary,
            None => self.buildings.inferred_genera.get(&building).copied().unwrap_or(Genus::Ordinary),
        }
    }

    pub(super) fn buildings_of(&self, genus: Genus) -> Vec<ValueId> {
        self.building_ids().filter(|&building| self.genus(building) == genus).collect()
    }

    /// Whether a building reaches as far as `least` does. An inferred one is made to.
    pub(super) fn is_at_least(&mut self, building: ValueId, least: Genus) -> bool {
        let section = self.vocabulary.sections(List::Building).get(building.0).copied();
        if section.is_none() {
            self.buildings.inferred_genera.insert(building, least.max(self.genus(building)));
        }
        self.genus(building) >= least || section.is_some_and(|section| section.is_damaged)
    }

    /// When a building is obsolete.
    pub(super) fn obsolete(&mut self, building: ValueId) -> Expr {
        if let Some(condition) = self.buildings.obsolete.get(&building) {
            return condition.clone();
        }
        let Some(&section) = self.vocabulary.sections(List::Building).get(building.0) else { return Expr::flag(false) };
        let name = self.vocabulary.names(List::Building)[building.0].rule_name.clone();
        let span = section.table("obsolete_by").map_or(section.span, |table| table.key_span);
        if self.buildings.open.contains(&building) || self.buildings.open.len() >= MAX_CONDITION_DEPTH {
            let how = if self.buildings.open.contains(&building) {
                "depends on itself".to_owned()
            } else {
                format!("is part of a chain longer than the limit of {MAX_CONDITION_DEPTH}")
            };
            let problem = Problem::error(span, format!("whether `{name}` is obsolete {how}"));
            self.report.push(problem.help("remove a `Building` from one of these `obsolete_by` tables"));
            return Expr::flag(false);
        }
        self.buildings.open.push(building);
        let mut condition = if self.version.has_obsolescence_tables() {
            self.obsolete_by_table(building, section)
        } else {
            self.obsolete_by_tech(building, section).unwrap_or(Expr::flag(false))
        };
        self.buildings.open.pop();
        if !matches!(condition.as_condition(), Condition::Constant(_) | Condition::Test(_)) {
            let name = Name::new(format!("{name} is obsolete"), span);
            condition = Expr::named(self.model.add_formula(named_condition(name, condition)));
        }
        self.buildings.obsolete.insert(building, condition.clone());
        condition
    }

    /// Any one row is enough.
    fn obsolete_by_table(&mut self, building: ValueId, section: &'a Section) -> Expr {
        let mut reasons = Vec::new();
        for row in self.rows(section, "obsolete_by").into_iter().flatten() {
            if let Some(need) = self.need(&row) {
                let reason = self.condition(&need, row.is_negated, false, Viewpoint::Obsolescence(building));
                if reason.as_condition() != Condition::Constant(false) {
                    self.buildings.endings.entry(building).or_default().push((need, row.is_negated));
                }
                reasons.push(reason);
            }
        }
        Expr::any(reasons)
    }

    fn obsolete_by_tech(&mut self, building: ValueId, section: &Section) -> Option<Expr> {
        let name = fields::text(section, "obsolete_by", &mut self.report)?;
        if ["", "None", "Never"].iter().any(|none| none.eq_ignore_ascii_case(name.text)) {
            return None;
        }
        let tech = self.vocabulary.resolve(List::Tech, name, &mut self.report)?;
        if self.is_removed(tech) {
            self.vocabulary.rely_on(File::Techs);
            return None;
        }
        let is_great = self.genus(building) == Genus::GreatWonder;
        let ending = Need::of_tech(tech, if is_great { Range::World } else { Range::Player }, name.span);
        self.buildings.endings.insert(building, vec![(ending, false)]);
        let knows = |fact| Expr::has(&self.model, fact, [tech]).named_at(name.span, name.span);
        let by_anyone = knows(self.facts.of_target(Topic::Ever(List::Tech), Range::World)?);
        if is_great {
            return Some(by_anyone);
        }
        // Without a player, the engine asks the world.
        let own = self.facts.of_target(Topic::Of(List::Tech), Range::Player)?;
        let without_player = Expr::all([!Expr::known(&self.model, Input::Fact(own)), by_anyone]);
        Some(Expr::any([knows(own), without_player]))
    }

    /// Call this after the rules: what is left to read then is no rule's business.
    pub(super) fn obsolescence(&mut self) -> Obsolescence {
        let needed = self.vocabulary.flaws.each_ref().map(|flaws| flaws.dependence.clone());
        let rules_report = std::mem::take(&mut self.report);
        let conditions = self.building_ids().map(|building| (building, self.obsolete(building))).collect();
        let flaws = std::mem::replace(&mut self.report, rules_report);
        self.report.extend(flaws.finish().into_iter().map(unused_flaw::from));
        for (flaws, dependence) in self.vocabulary.flaws.iter_mut().zip(needed) {
            flaws.dependence = dependence;
        }
        Obsolescence {
            doc: "Whether this building's `obsolete_by` holds for the target's player and city. A fact that \
                  only this reads is not a required method, so see that the target has it.",
            conditions,
        }
    }
}
