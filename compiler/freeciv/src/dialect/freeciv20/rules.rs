//! Turns rows into rules. A row counts if its building is in range, no rival of its group is,
//! and its requirement holds.

use std::collections::HashMap;

use super::buildings::Building;
use super::effects::{EFFECT_TYPES, EffectType, Target};
use super::rows::{Element, Groups, Need, Placement, Range, Row};
use super::vocabulary::{Facts, TECHS_FILE, Vocabulary};
use crate::dialect::formulas::named_condition;
use crate::dialect::lints::never_asked;
use crate::dialect::methods::{Grants, Role};
use crate::dialect::real_games::{FactScope, Query, RealGames};
use effects_core::diagnostic::Report;
use effects_core::model::{Expr, FactId, Model, Name, Piece, Reference, Requirement, Rule, ValueId, Wording};
use effects_core::source::Span;

/// With more, a requirement names their group.
const MOST_RIVALS_NAMED: usize = 4;
/// Up to so many then follow in brackets.
const MOST_RIVALS_LISTED: usize = 16;

pub(super) struct Lowering<'a> {
    pub(super) model: &'a mut Model,
    vocabulary: &'a Vocabulary,
    buildings: &'a [Building<'a>],
    groups: &'a Groups,
    /// By group and number of leading elements: whether any of those is in range.
    rivals: HashMap<(usize, usize), Expr>,
    pub(super) grants: Grants,
}

impl<'a> Lowering<'a> {
    pub(super) fn new(
        model: &'a mut Model,
        vocabulary: &'a Vocabulary,
        buildings: &'a [Building<'a>],
        groups: &'a Groups,
    ) -> Self {
        Self { model, vocabulary, buildings, groups, rivals: HashMap::new(), grants: Grants::default() }
    }

    pub(super) fn add_rule(&mut self, building: ValueId, row: &Row) {
        let mut rule = Rule::adding(row.effect, row.value, &self.buildings[building.0].section.name, row.span);
        self.name(building).clone_into(&mut rule.source);
        // The engine skips a row of range None, so the building would not give it either.
        let is_granted = row.placement.range != Range::None;
        rule.granter = is_granted.then_some((self.vocabulary.kinds.building, building));
        let mut roles = vec![if is_granted { Role::Source(building) } else { Role::Plain }];
        let span = self.vocabulary.buildings.list()[building.0].span.unwrap_or(row.span);
        rule.requirements.push(self.presence(Element { building, span, placement: row.placement }));
        if let Some(exclusion) = row.group.and_then(|(group, span)| self.exclusion(building, group, span)) {
            rule.requirements.push(exclusion);
            roles.push(Role::Exclusion);
        }
        if let Some((need, value, span)) = row.need {
            let (requirement, detail) = self.need(need, value, span);
            rule.requirements.push(requirement);
            roles.push(Role::Plain);
            rule.detail = detail;
        }
        self.grants.add(&rule, &roles);
        self.model.rules.push(rule);
    }

    pub(super) fn obsolete(&self, building: ValueId) -> Expr {
        let (building, facts) = (&self.buildings[building.0], self.vocabulary.facts);
        let fact = if building.is_wonder { facts.world_techs } else { facts.player_techs };
        let span = building.obsolete_by_span;
        Expr::has(self.model, fact, building.obsolete_by.tech()).named_at(span, span)
    }

    fn in_range(&mut self, Element { building: id, span, placement }: Element) -> Expr {
        let (building, facts) = (&self.buildings[id.0], self.vocabulary.facts);
        // Without the file, a removed tech would be taken for an ordinary one.
        if building.names_removed_tech() && !self.model.shaping_files.contains(&TECHS_FILE) {
            self.model.shaping_files.push(TECHS_FILE);
        }
        let has = |fact| Expr::has(self.model, fact, [id]).named_at(placement.span, span);
        let exists = !building.is_removed();
        let present = match (placement.range, placement.survives) {
            (Range::Local, false) if exists => Expr::all([has(facts.building), has(facts.city_buildings)]),
            (Range::City, false) if exists => has(facts.city_buildings),
            (Range::Continent, false) if building.is_wonder => has(facts.continent_buildings),
            (Range::Player, false) if building.is_wonder => has(facts.player_buildings),
            (Range::World, false) if building.is_wonder => has(facts.world_buildings),
            (Range::World, true) if building.is_wonder => has(facts.world_buildings_ever),
            _ => Expr::flag(false),
        };
        Expr::all([present, !self.obsolete(id)])
    }

    fn presence(&mut self, element: Element) -> Requirement {
        let (building, placement) = (&self.buildings[element.building.0], element.placement);
        let (before, after) = match (placement.range, placement.survives) {
            (Range::None, _) => ("", " has a range other than None"),
            (Range::Local, _) => ("the target is the city's ", ""),
            (Range::City, _) => ("the city has ", ""),
            (Range::Continent, _) => ("the player has ", " on this continent"),
            (Range::Player, _) => ("the player has ", ""),
            (Range::World, false) => ("anyone has ", ""),
            (Range::World, true) => ("anyone ever built ", ""),
        };
        let mut wording = Wording::from([before.into(), self.mention(element), after.into()]);
        if let Some(tech) = building.obsolete_by.tech() {
            let tech = Piece::label(Reference::Value(self.vocabulary.kinds.tech, tech), building.obsolete_by_span);
            wording.pieces.extend([", and ".into(), tech, " has not made it obsolete".into()]);
        }
        Requirement::new(self.in_range(element), wording, placement.span)
    }

    /// The rivals are the elements before the building, or all of them if it is not in the group.
    fn exclusion(&mut self, building: ValueId, group: usize, span: Span) -> Option<Requirement> {
        let elements = &self.groups.elements[group];
        let rivals = &elements[..elements.iter().take_while(|element| element.building != building).count()];
        if rivals.is_empty() {
            return None;
        }
        let group_name = &self.groups.names.list()[group].rule_name;
        let key = (group, rivals.len());
        if !self.rivals.contains_key(&key) {
            let condition = Expr::any(rivals.iter().map(|&rival| self.in_range(rival)));
            let name = Name::new(format!("a rival of {} in {group_name}", self.name(building)), span);
            let named = self.model.add_formula(named_condition(name, condition));
            self.rivals.insert(key, Expr::named(named));
        }
        let mut wording = Wording::default();
        if rivals.len() > MOST_RIVALS_NAMED {
            wording.push(format!("no earlier building of {group_name}"));
        } else {
            for (position, &rival) in rivals.iter().enumerate() {
                wording.push(if position == 0 { "no " } else { " or " });
                wording.push(self.mention(rival));
            }
        }
        wording.push(" is in range");
        let proviso = (MOST_RIVALS_NAMED + 1..=MOST_RIVALS_LISTED).contains(&rivals.len()).then(|| {
            let joints = std::iter::once(" (").chain(std::iter::repeat(", "));
            let named = joints.zip(rivals).flat_map(|(joint, &rival)| [joint.into(), self.mention(rival)]);
            Wording::from(named.chain([")".into()]).collect::<Vec<_>>())
        });
        let condition = !self.rivals[&key].clone().named_at(span, span);
        Some(Requirement { is_shared: true, proviso, ..Requirement::new(condition, wording, span) })
    }

    /// The requirement, and its short form for players.
    fn need(&mut self, need: Need, value: ValueId, span: Span) -> (Requirement, String) {
        let Vocabulary { kinds, facts, techs, governments, terrains, specials, .. } = self.vocabulary;
        let (fact, kind, names, clause, preposition) = match need {
            Need::Tech => (facts.player_techs, kinds.tech, techs, "the player knows ", "with"),
            Need::Government => (facts.government, kinds.government, governments, "the government is ", "under"),
            Need::Special => (facts.specials, kinds.special, specials, "the tile has ", "with"),
            Need::Terrain => (facts.terrain, kinds.terrain, terrains, "the tile is ", "on"),
            Need::Building => {
                let placement = Placement { range: Range::City, survives: false, span };
                return (
                    self.presence(Element { building: value, span, placement }),
                    format!("with {}", self.name(value)),
                );
            }
        };
        let condition = Expr::has(self.model, fact, [value]).named_at(span, span);
        let wording = Wording::from([clause.into(), Piece::label(Reference::Value(kind, value), span)]);
        (Requirement::new(condition, wording, span), format!("{preposition} {}", names.list()[value.0].label))
    }

    fn mention(&self, element: Element) -> Piece {
        Piece::rule_name(Reference::Value(self.vocabulary.kinds.building, element.building), element.span)
    }

    fn name(&self, building: ValueId) -> &'a str {
        &self.vocabulary.buildings.list()[building.0].rule_name
    }
}

/// Warns of the rules that need more than the engine asks about.
pub(super) fn check_targets(model: &Model, vocabulary: &Vocabulary, report: &mut Report) {
    for rule in &model.rules {
        let effect = &EFFECT_TYPES[rule.effect.0];
        let lacked = |fact| thing_of(fact, vocabulary.facts).filter(|thing| !things_in(effect.target).contains(thing));
        report.extend(never_asked::check(rule, effect.name, || effect.target.to_string(), lacked));
    }
}

pub(super) fn real_games(model: &Model, facts: Facts) -> RealGames {
    let query = |effect: &EffectType| Query {
        always: things_in(effect.target).to_vec(),
        sometimes: Vec::new(),
        is_own_city: true,
    };
    let scope = |fact| FactScope { about: thing_of(fact, facts), is_optional: false };
    RealGames {
        queries: EFFECT_TYPES.iter().map(query).collect(),
        facts: model.fact_ids().map(scope).collect(),
        ..RealGames::default()
    }
}

/// What a query must be about, beside a player, for a fact to be there.
fn thing_of(fact: FactId, facts: Facts) -> Option<&'static str> {
    if fact == facts.terrain || fact == facts.specials {
        Some("a tile")
    } else if fact == facts.building {
        Some("a building")
    } else {
        (fact == facts.city_buildings || fact == facts.continent_buildings).then_some("a city")
    }
}

fn things_in(target: Target) -> &'static [&'static str] {
    match target {
        Target::Player => &[],
        Target::City => &["a city"],
        Target::Tile => &["a city", "a tile"],
        Target::Building | Target::Project => &["a city", "a building"],
    }
}
