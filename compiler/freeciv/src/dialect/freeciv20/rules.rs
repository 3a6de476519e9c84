//! Turns rows into rules. A row counts if its building is in range, no rival of its group is,
//! and its requirement holds.

use std::collections::HashMap;

use super::buildings::Building;
use super::effects::{EFFECT_TYPES, Target};
use super::rows::{Groups, Need, Placement, Range, Row};
use super::vocabulary::{TECHS_FILE, Vocabulary};
use crate::dialect::lints::never_asked;
use effects_core::diagnostic::Report;
use effects_core::model::{Condition, Model, NamedCondition, Requirement, Role, Rule, ValueId};
use effects_core::source::Span;

pub(super) struct Lowering<'a> {
    pub(super) model: &'a mut Model,
    vocabulary: &'a Vocabulary,
    buildings: &'a [Building<'a>],
    groups: &'a Groups,
    /// By group and number of leading elements: whether any of those is in range.
    rivals: HashMap<(usize, usize), Condition>,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(
        model: &'a mut Model,
        vocabulary: &'a Vocabulary,
        buildings: &'a [Building<'a>],
        groups: &'a Groups,
    ) -> Self {
        Self { model, vocabulary, buildings, groups, rivals: HashMap::new() }
    }

    pub(super) fn add_rule(&mut self, building: ValueId, row: &Row) {
        let mut rule = Rule::adding(row.effect, row.value, &self.buildings[building.0].section.name, row.span);
        self.name(building).clone_into(&mut rule.source);
        // The engine skips a row of range None, so the building would not give it either.
        let role = if row.placement.range == Range::None { Role::Plain } else { Role::Source(building) };
        rule.requirements.push(self.presence(building, row.placement, role));
        rule.requirements.extend(row.group.and_then(|(group, span)| self.exclusion(building, group, span)));
        if let Some((need, value, span)) = row.need {
            let (requirement, detail) = self.need(need, value, span);
            rule.requirements.push(requirement);
            rule.detail = detail;
        }
        self.model.rules.push(rule);
    }

    pub(super) fn obsolete(&self, building: ValueId) -> Condition {
        let (building, facts) = (&self.buildings[building.0], self.vocabulary.facts);
        Condition::has(
            if building.is_wonder { facts.world_techs } else { facts.player_techs },
            building.obsolete_by.tech(),
        )
    }

    fn in_range(&mut self, id: ValueId, Placement { range, survives, .. }: Placement) -> Condition {
        let (building, facts) = (&self.buildings[id.0], self.vocabulary.facts);
        // Without the file, a removed tech would be taken for an ordinary one.
        if building.names_removed_tech() && !self.model.shaping_files.contains(&TECHS_FILE) {
            self.model.shaping_files.push(TECHS_FILE);
        }
        let has = |fact| Condition::has(fact, [id]);
        let exists = !building.is_removed();
        let present = match (range, survives) {
            (Range::Local, false) if exists => Condition::all([has(facts.building), has(facts.city_buildings)]),
            (Range::City, false) if exists => has(facts.city_buildings),
            (Range::Continent, false) if building.is_wonder => has(facts.continent_buildings),
            (Range::Player, false) if building.is_wonder => has(facts.player_buildings),
            (Range::World, false) if building.is_wonder => has(facts.world_buildings),
            (Range::World, true) if building.is_wonder => has(facts.world_buildings_ever),
            _ => Condition::FALSE,
        };
        Condition::all([present, !self.obsolete(id)])
    }

    fn presence(&mut self, building: ValueId, placement: Placement, role: Role) -> Requirement {
        let name = self.name(building);
        let mut wording = match (placement.range, placement.survives) {
            (Range::None, _) => format!("{name} has a range other than None"),
            (Range::Local, _) => format!("the target is the city's {name}"),
            (Range::City, _) => format!("the city has {name}"),
            (Range::Continent, _) => format!("the player has {name} on this continent"),
            (Range::Player, _) => format!("the player has {name}"),
            (Range::World, false) => format!("anyone has {name}"),
            (Range::World, true) => format!("anyone ever built {name}"),
        };
        if let Some(tech) = self.buildings[building.0].obsolete_by.tech() {
            wording = format!("{wording}, and {} has not made it obsolete", self.vocabulary.techs.list()[tech.0].label);
        }
        Requirement {
            condition: self.in_range(building, placement),
            wording,
            role,
            category: None,
            span: placement.span,
        }
    }

    /// The rivals are the elements before the building, or all of them if it is not in the group.
    fn exclusion(&mut self, building: ValueId, group: usize, span: Span) -> Option<Requirement> {
        let elements = &self.groups.elements[group];
        let rivals = &elements[..elements.iter().take_while(|&&(element, _)| element != building).count()];
        if rivals.is_empty() {
            return None;
        }
        let group_name = &self.groups.names.list()[group].rule_name;
        let key = (group, rivals.len());
        if !self.rivals.contains_key(&key) {
            let condition = Condition::any(rivals.iter().map(|&(rival, placement)| self.in_range(rival, placement)));
            let name = format!("a rival of {} in {group_name}", self.name(building));
            let named = self.model.add_condition(NamedCondition { name, condition, span });
            self.rivals.insert(key, Condition::Named(named));
        }
        let wording = match rivals {
            [_, _, _, _, _, ..] => format!("no earlier building of {group_name} is in range"),
            _ => format!(
                "no {} is in range",
                rivals.iter().map(|&(rival, _)| self.name(rival)).collect::<Vec<_>>().join(" or ")
            ),
        };
        Some(Requirement {
            condition: !self.rivals[&key].clone(),
            wording,
            role: Role::Exclusion,
            category: None,
            span,
        })
    }

    /// The requirement, and its short form for players.
    fn need(&mut self, need: Need, value: ValueId, span: Span) -> (Requirement, String) {
        let Vocabulary { facts, techs, governments, terrains, specials, .. } = self.vocabulary;
        let (fact, names, clause, preposition) = match need {
            Need::Tech => (facts.player_techs, techs, "the player knows", "with"),
            Need::Government => (facts.government, governments, "the government is", "under"),
            Need::Special => (facts.specials, specials, "the tile has", "with"),
            Need::Terrain => (facts.terrain, terrains, "the tile is", "on"),
            Need::Building => {
                let in_city = Placement { range: Range::City, survives: false, span };
                return (self.presence(value, in_city, Role::Plain), format!("with {}", self.name(value)));
            }
        };
        let name = &names.list()[value.0].label;
        let requirement = Requirement {
            condition: Condition::has(fact, [value]),
            wording: format!("{clause} {name}"),
            role: Role::Plain,
            category: None,
            span,
        };
        (requirement, format!("{preposition} {name}"))
    }

    fn name(&self, building: ValueId) -> &'a str {
        &self.vocabulary.buildings.list()[building.0].rule_name
    }
}

/// Warns of the rules that need more than the engine asks about.
pub(super) fn check_targets(model: &Model, vocabulary: &Vocabulary, report: &mut Report) {
    let facts = vocabulary.facts;
    for rule in &model.rules {
        let effect = &EFFECT_TYPES[rule.effect.0];
        let lacked = |fact| {
            if fact == facts.terrain || fact == facts.specials {
                (effect.target != Target::Tile).then_some("a tile")
            } else if fact == facts.building {
                (!matches!(effect.target, Target::Building | Target::Project)).then_some("a building")
            } else {
                let is_of_city = fact == facts.city_buildings || fact == facts.continent_buildings;
                (is_of_city && effect.target == Target::Player).then_some("a city")
            }
        };
        report.extend(never_asked::check(rule, effect.name, || effect.target.to_string(), lacked));
    }
}
