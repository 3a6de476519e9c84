//! The rules that Freeciv21 adds while it loads a ruleset, for each feature that `options` does not claim.

use super::files::File;
use super::lowering::{Genus, Lowering};
use super::range::Range;
use super::rows::Row;
use super::rules::Listed;
use super::tables::facts::Topic;
use super::tables::lists::List;
use super::version::Version;
use crate::dialect::fields::{self, Text};
use effects_core::model::{EffectId, Expr, Requirement, Rule, Wording};
use effects_core::source::Span;

/// A requirement: its type, name and range, and whether it must be present.
type Added<'a> = (&'a str, &'a str, &'a str, bool);

const FORTIFIED: Added<'_> = ("Activity", "Fortified", "Local", true);
const IN_CITY: Added<'_> = ("CityTile", "Center", "Local", true);

impl<'a> Lowering<'a> {
    fn lacks(&self, feature: &str) -> bool {
        self.version == Version::F21 && !self.features.contains(&feature)
    }

    /// Before vision had layers, every rule about it meant the main one.
    pub(super) fn added_row(&self, effect: EffectId, span: Span) -> Option<Listed<'a>> {
        let is_vision =
            matches!(&*self.effects.list()[effect.0].rule_name, "Unit_Vision_Radius_Sq" | "City_Vision_Radius_Sq");
        (is_vision && self.lacks("Vision_Layer")).then(|| row(("VisionLayer", "Main", "Local", true), span))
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
