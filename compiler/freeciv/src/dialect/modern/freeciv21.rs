//! The rules that Freeciv21 adds while it loads a ruleset, for each feature that `options` does not claim.

use std::collections::BTreeSet;

use super::files::File;
use super::lowering::{Genus, Lowering};
use super::range::Range;
use super::rows::Row;
use super::rules::Listed;
use super::tables::facts::Topic;
use super::tables::lists::List;
use super::traits::lists;
use super::version::Version;
use crate::dialect::fields::{self, Text};
use effects_core::model::{EffectId, Expr, Requirement, Rule, Wording};
use effects_core::source::Span;

/// A requirement: its type, name and range, and whether it must be present.
type Added<'a> = (&'a str, &'a str, &'a str, bool);

const PER_CITIZEN: &str = "Per_Citizen_Unhappy_Pct";
const FORTIFIED: Added<'_> = ("Activity", "Fortified", "Local", true);
const IN_CITY: Added<'_> = ("CityTile", "Center", "Local", true);

impl<'a> Lowering<'a> {
    fn lacks(&self, feature: &str) -> bool {
        self.version == Version::F21 && !self.features.contains(&feature)
    }

    /// The development branch takes the old name of an effect for the new one.
    pub(super) fn renamed_effect(&self, name: &str) -> Option<usize> {
        name.eq_ignore_ascii_case("Enemy_Citizen_Unhappy_Pct").then(|| self.effects.find(PER_CITIZEN)).flatten()
    }

    /// What every rule of an effect meant before it could say so.
    pub(super) fn added_row(&self, effect: EffectId, span: Span) -> Option<Listed<'a>> {
        let (feature, added) = match &*self.effects.list()[effect.0].rule_name {
            "Unit_Vision_Radius_Sq" | "City_Vision_Radius_Sq" => {
                ("Vision_Layer", ("VisionLayer", "Main", "Local", true))
            }
            PER_CITIZEN => (PER_CITIZEN, ("DiplRel", "War", "Local", true)),
            _ => return None,
        };
        self.lacks(feature).then(|| row(added, span))
    }

    /// `span` is the `options` that leave the features out.
    pub(super) fn add_implied_rules(&mut self, span: Span) {
        if self.lacks("HP_Regen_Min") {
            let wasting = self.wasting_classes();
            let mut hardy: Vec<_> = wasting.iter().map(|class| ("UnitClass", &**class, "Local", false)).collect();
            self.imply("HP_Regen", 10, &hardy, span);
            self.imply("HP_Regen", 10, &[FORTIFIED], span);
            self.imply("HP_Regen_Min", 33, &[IN_CITY], span);
            hardy.insert(0, IN_CITY);
            self.imply("HP_Regen_Min", 10, &hardy, span);
            self.imply("HP_Regen_Min", 10, &[IN_CITY, FORTIFIED], span);
        }
        if self.lacks("Bombard_Limit_Pct") {
            self.imply("Bombard_Limit_Pct", 1, &[], span);
        }
        if self.lacks("Wonder_Visible") {
            self.show_great_wonders(span);
        }
        if self.lacks("Vision_Layer") {
            self.imply("City_Vision_Radius_Sq", 2, &[("VisionLayer", "Main", "Local", false)], span);
        }
        if self.lacks("Nation_Intelligence") {
            self.share_intelligence(span);
        }
        if self.lacks("Unit_Reachable") && self.effects.find("Unit_Reachable").is_some() {
            for (extra, class) in self.bases_of_unreachable_classes() {
                self.imply(
                    "Unit_Reachable",
                    1,
                    &[("UnitClass", &class, "Local", true), ("Extra", &extra, "Local", true)],
                    span,
                );
            }
            self.imply("Unit_Reachable", 1, &[IN_CITY], span);
        }
    }

    /// The name of each base, with that of each unreachable class that is native to it.
    fn bases_of_unreachable_classes(&mut self) -> BTreeSet<(String, String)> {
        let vocabulary = &self.vocabulary;
        let mut pairs = BTreeSet::new();
        let extras = vocabulary.names(List::Extra).iter().zip(vocabulary.sections(List::Extra));
        for (extra, section) in extras.filter(|(_, section)| lists(section, "causes", "Base")) {
            for class in section.texts("native_to").filter_map(|class| vocabulary.find(List::UnitClass, class)) {
                let definition = vocabulary.sections(List::UnitClass).get(class.0);
                if definition.is_some_and(|definition| lists(definition, "flags", "Unreachable")) {
                    pairs.insert((
                        extra.rule_name.clone(),
                        vocabulary.names(List::UnitClass)[class.0].rule_name.clone(),
                    ));
                }
            }
        }
        if !pairs.is_empty() {
            self.vocabulary.rely_on(File::Units);
            self.vocabulary.rely_on(File::Terrain);
        }
        pairs
    }

    /// The names of the unit classes that lose hit points each turn.
    fn wasting_classes(&mut self) -> Vec<String> {
        let classes = self.vocabulary.names(List::UnitClass).iter().zip(self.vocabulary.sections(List::UnitClass));
        let mut loss = |class| fields::integer(class, "hp_loss_pct", fields::ANY_I32, &mut self.report).unwrap_or(0);
        let wasting = classes.filter(|(_, class)| loss(&class.record) > 0);
        let wasting: Vec<_> = wasting.map(|(class, _)| class.rule_name.clone()).collect();
        if !wasting.is_empty() {
            self.vocabulary.rely_on(File::Units);
        }
        wasting
    }

    /// It names no `BuildingGenus`, so that it also works where the buildings are inferred.
    fn show_great_wonders(&mut self, span: Span) {
        let fact = self.facts.of_target(Topic::Of(List::Building), Range::Local);
        let wonders = self.buildings_of(Genus::GreatWonder);
        let condition = fact.map_or(Expr::flag(false), |fact| Expr::has(&self.model, fact, wonders));
        let wording = Wording::from(["the building is a great wonder".into()]);
        if let Some(rule) = self.imply("Wonder_Visible", 1, &[], span) {
            rule.requirements.push(Requirement::new(condition, wording, span));
            "Great wonder".clone_into(&mut rule.source);
        }
    }

    fn share_intelligence(&mut self, span: Span) {
        let mut share = |information, relation: Option<&str>| {
            let relation = relation.map(|relation| ("DiplRel", relation, "Local", true));
            let rows: Vec<_> =
                [("NationalIntelligence", information, "Player", true)].into_iter().chain(relation).collect();
            self.imply("Nation_Intelligence", 1, &rows, span);
        };
        share("Wonders", None);
        for information in ["Score", "Gold", "Government", "Diplomacy"] {
            share(information, Some("Has Contact"));
            share(information, Some("Has embassy"));
        }
        for information in ["Multipliers", "Techs", "Tax Rates", "Culture"] {
            share(information, Some("Has embassy"));
        }
    }

    fn imply(&mut self, effect: &str, value: i32, rows: &[Added<'_>], span: Span) -> Option<&mut Rule> {
        let mut rule = Rule::adding(EffectId(self.effects.find(effect)?), value, "datafile", span);
        let rows: Vec<_> = rows.iter().map(|&added| row(added, span)).collect();
        self.require(&mut rule, &rows);
        self.model.rules.push(rule);
        self.model.rules.last_mut()
    }
}

fn row((type_name, name, range, is_present): Added<'_>, span: Span) -> Listed<'_> {
    let text = |text| Text { text, span };
    let (type_name, name, range, is_negated) = (text(type_name), name.into(), text(range), !is_present);
    (Row { type_name, name, name_span: span, range, survives: None, is_negated, is_quiet: false, span }, false)
}
