//! What each requirement tests.

use super::files::File;
use super::lowering::Lowering;
use super::need::{Need, Operand};
use super::range::Range;
use super::surroundings::Surroundings;
use super::tables::facts::{FACT_TYPES, Topic};
use super::tables::lists::List;
use super::tables::requirement_types::Question;
use super::truth::Truth;
use super::version::Version;
use crate::dialect::fields;
use crate::dialect::lints::unread_data;
use effects_core::model::{Expr, FactId, Input, ValueId};

/// What a requirement is tested against.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Viewpoint {
    Query,
    /// For this building's `obsolete_by`: the building, the player, the city and the city's own tile.
    Obsolescence(ValueId),
}

impl Lowering<'_> {
    /// When a row lets its rule count. A row of `nreqs` must be certain not to hold.
    pub(super) fn condition(&mut self, need: &Need, is_negated: bool, in_nreqs: bool, view: Viewpoint) -> Expr {
        let Truth { yes, no } = self.truth(need, view);
        let has_unknown = if need.kind().name == "UnitClass" {
            self.version.has_unknown_classes()
        } else {
            self.version.has_unknown()
        };
        match (in_nreqs, is_negated) {
            (false, false) => yes,
            (true, false) => no,
            (false, true) if has_unknown => no,
            (true, true) if has_unknown => yes,
            (false, true) => !yes,
            (true, true) => !no,
        }
    }

    fn truth(&mut self, need: &Need, view: Viewpoint) -> Truth {
        let truth = match (need.operand, need.kind().question) {
            (Operand::Fixed(result), _) => return Truth::certain(Expr::flag(result)),
            (Operand::Value(_, building), Question::Building) => {
                Some(self.presence(building, need, view).unless(self.obsolete(building)))
            }
            (Operand::Value(List::Building, building), _) => Some(self.presence(building, need, view)),
            (Operand::Value(_, counter), Question::Counter) => self.counter(counter, need, view),
            (Operand::Value(_, status), Question::CityStatus) => self.city_status(status, need, view),
            (Operand::Value(list, value), Question::Names(_, topic)) => self.membership(list, value, topic, need, view),
            (Operand::Number(limit), question) => self.comparison(question, limit.into(), need, view),
            (Operand::NoTech, _) => self.no_tech(need),
            (Operand::Value(..), _) => None,
        };
        self.without_target(truth.unwrap_or_else(Truth::unknown), need)
    }

    /// Some types, and most in the early versions, give a plain answer where the target is absent.
    fn without_target(&self, truth: Truth, need: &Need) -> Truth {
        match need.kind().name {
            "OutputType" | "Specialist" | "Action" => Truth::certain(truth.yes),
            "Building" if !self.version.has_unknown_buildings() => Truth::certain(truth.yes),
            _ if self.version.has_unknown() => truth,
            "UnitType" | "UnitClass" | "UnitClassFlag" => Truth::certain(!truth.no),
            "UnitFlag" => truth,
            "Tech" if self.version == Version::V2_2 && need.range == Range::Player => truth,
            _ => Truth::certain(truth.yes),
        }
    }

    fn has(&self, fact: FactId, values: Vec<ValueId>, need: &Need) -> Truth {
        let yes = Expr::has(&self.model, fact, values).named_at(need.type_span, need.name_span);
        Truth::of(&self.model, Input::Fact(fact), yes)
    }

    fn at_least(&self, input: Input, least: i64, need: &Need) -> Truth {
        let yes = Expr::at_least(&self.model, input, least).named_at(need.type_span, need.name_span);
        Truth::of(&self.model, input, yes)
    }

    fn fact(&self, topic: Topic, range: Range, view: Viewpoint) -> Option<FactId> {
        match view {
            Viewpoint::Query => self.facts.of_target(topic, range),
            Viewpoint::Obsolescence(_) => self.facts.for_obsolescence(topic, range),
        }
    }

    /// Whether a building is in range, obsolete or not.
    fn presence(&mut self, building: ValueId, need: &Need, view: Viewpoint) -> Truth {
        let topic = Topic::Of(List::Building);
        let truth = self.membership(List::Building, building, topic, need, view).unwrap_or_else(Truth::unknown);
        match self.fact(topic, Range::City, view).zip(self.fact(topic, Range::Local, view)) {
            Some((in_city, target)) if need.range == Range::Local && self.version.needs_local_building_built() => {
                let is_built = self.has(in_city, vec![building], need).yes;
                Truth::of(&self.model, Input::Fact(target), Expr::all([truth.yes, is_built]))
            }
            _ => truth,
        }
    }

    fn membership(&mut self, list: List, value: ValueId, topic: Topic, need: &Need, view: Viewpoint) -> Option<Truth> {
        let members = self.members(list, value, need.span)?;
        if let Some(surroundings) = Surroundings::of(list, need.range, &self.facts) {
            let terrain_count = self.vocabulary.names(List::Terrain).len();
            return Some(
                surroundings
                    .truth(&members, terrain_count, &self.model, |fact, values| self.has(fact, values, need).yes),
            );
        }
        let topic = match (list, need.range) {
            _ if need.survives => Topic::Ever(list),
            (List::Tech, Range::World) if !self.version.world_forgets_techs() => Topic::Ever(list),
            (List::TechFlag, Range::World) => Topic::TechsIncludingDead,
            (List::BuildingFlag, Range::Local) => Topic::Of(List::Building),
            _ => topic,
        };
        if let (Topic::Of(List::Building), Range::Local, Viewpoint::Obsolescence(building)) = (topic, need.range, view)
        {
            return Some(Truth::certain(Expr::flag(members.contains(&building))));
        }
        let truth = self.has(self.fact(topic, need.range, view)?, members, need);
        let name = &*self.vocabulary.names(list)[value.0].rule_name;
        // These need a part of the target that their own fact does not.
        let witness = match (list, topic, need.range) {
            (List::Tech | List::NationGroup, Topic::Of(_), Range::World) => (topic, Range::Player),
            (List::TileState, ..) if matches!(name, "Same Continent" | "Bordering TClass Region") => {
                (Topic::Of(List::Building), Range::City)
            }
            _ => return Some(truth),
        };
        Some(truth.given(&self.model, self.fact(witness.0, witness.1, view)?))
    }

    fn comparison(&self, question: Question, limit: i64, need: &Need, view: Viewpoint) -> Option<Truth> {
        let range = need.range;
        let input = |topic| self.fact(topic, range, view).map(Input::Fact);
        match question {
            Question::AtMost(topic, _) => Some(self.at_least(input(topic)?, limit + 1, need).opposite()),
            Question::AtLeast(Topic::Culture, _)
                if range == Range::Traderoute && !self.version.denies_trade_culture() =>
            {
                Some(Truth { no: Expr::flag(false), ..self.at_least(input(Topic::Culture)?, limit, need) })
            }
            Question::AtLeast(Topic::ForeignPercent, _) if self.version.doubts_trade_foreigners() => {
                let percent = input(Topic::ForeignPercent)?;
                let yes = self.at_least(percent, limit, need).yes;
                let no = if range == Range::Traderoute { !Expr::known(&self.model, percent) } else { !yes.clone() };
                Some(Truth { yes, no })
            }
            // The engine takes one off for the tech "None", which it never counted.
            Question::AtLeast(Topic::TechCount, _) if range == Range::World => {
                Some(self.at_least(input(Topic::TechCount)?, limit + 1, need))
            }
            Question::AtLeast(topic, _) => Some(self.at_least(input(topic)?, limit, need)),
            _ => None,
        }
    }

    fn counter(&mut self, counter: ValueId, need: &Need, view: Viewpoint) -> Option<Truth> {
        let checkpoint = *self.checkpoints.entry(counter).or_insert_with(|| {
            let definition = self.vocabulary.sections(List::Counter)[counter.0];
            let report = &mut self.vocabulary.flaws[File::Game as usize].report;
            unread_data::check_single(definition, &["checkpoint"], report);
            fields::required_integer(definition, "checkpoint", 5, report).unwrap_or(0)
        });
        let fact = self.fact(Topic::Of(List::Counter), Range::City, view)?;
        Some(self.at_least(Input::Entry(fact, counter), checkpoint.into(), need))
    }

    fn city_status(&self, status: ValueId, need: &Need, view: Viewpoint) -> Option<Truth> {
        let name = &self.vocabulary.names(List::CityStatus)[status.0].rule_name;
        let fact = FACT_TYPES.iter().find(|fact| matches!(fact.topic, Topic::Status(status) if status == name))?;
        Some(self.at_least(Input::Fact(self.fact(fact.topic, need.range, view)?), 1, need))
    }

    /// Everyone knows the tech "None", so this only asks whether anyone is in range.
    fn no_tech(&mut self, need: &Need) -> Option<Truth> {
        if need.range == Range::World && (need.survives || !self.version.world_forgets_techs()) {
            return Some(Truth::certain(Expr::flag(true)));
        }
        let nations = self.vocabulary.sections(List::Nation).len();
        if matches!(need.range, Range::Team | Range::Alliance) && nations > 0 {
            let living = self.facts.of_target(Topic::Of(List::Nation), need.range)?;
            self.vocabulary.rely_on(File::Nations);
            return self
                .count_members(nations, need.span)
                .then(|| self.has(living, (0..nations).map(ValueId).collect(), need));
        }
        Some(
            Truth::certain(Expr::flag(true))
                .given(&self.model, self.facts.of_target(Topic::Of(List::Tech), Range::Player)?),
        )
    }
}
