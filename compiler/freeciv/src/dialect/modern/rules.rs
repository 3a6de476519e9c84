//! Turns each `[effect_*]` section into a rule.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap};

use super::Lowering;
use super::conditions::Viewpoint;
use super::files::File;
use super::lints::{default_value, ignored_negation};
use super::need::{Need, Operand};
use super::range::Range;
use super::rows::Row;
use super::tables::facts::Topic;
use super::tables::lists::{List, Usage};
use super::tables::targets::{self, Part};
use crate::dialect::fields::{self, Text};
use crate::dialect::lints::{misspelt_key, misspelt_section, never_asked, unread_data};
use crate::syntax::{Document, Section};
use effects_core::diagnostic::{Problem, closest};
use effects_core::model::{Category, Condition, EffectId, Input, Requirement, Role, Rule, Scale};

/// A row, and whether it is in `nreqs`.
pub(super) type Listed<'a> = (Row<'a>, bool);

impl<'a> Lowering<'a> {
    pub(super) fn add_rules(&mut self, document: &'a Document) {
        let mut unread = Vec::new();
        for section in &document.sections {
            if section.name.starts_with("effect_") {
                self.add_section(section);
            } else if !self.is_other_known_section(section) {
                let has_effect = self.version.effect_keys().iter().any(|key| section.entry(key).is_some());
                let prefix = (has_effect && !section.name.starts_with("ueff_")).then_some("effect");
                unread.push((section, prefix));
            }
        }
        misspelt_section::check(&unread, document, &mut self.report);
        self.check_targets();
    }

    /// Reports the rules in the ruleset's other files, unless `document` includes them too.
    pub(super) fn check_misplaced_rules(&mut self, document: &Document) {
        let read = LazyCell::new(|| document.sections.iter().map(|section| section.span).collect::<BTreeSet<_>>());
        let others = File::ALL.into_iter().filter_map(|file| self.vocabulary.document(file));
        let mut misplaced = BTreeSet::new();
        for section in others.flat_map(|other| &other.sections) {
            if section.name.starts_with("effect_") && !read.contains(&section.span) {
                misplaced.insert(section.span);
            } else if section.name.starts_with("building_") {
                misplaced.extend(section.table("effect").map(|table| table.key_span));
            }
        }
        let home = "an `[effect_...]` section of effects.ruleset";
        self.report.extend(misplaced.into_iter().map(|span| unread_data::misplaced_rules(span, self.version, home)));
    }

    fn is_other_known_section(&self, section: &Section) -> bool {
        section.name == "datafile" || (self.version.has_user_effect_sections() && section.name.starts_with("ueff_"))
    }

    fn check_targets(&mut self) {
        let asked: HashMap<_, _> = targets::asked_about(self.version).collect();
        for rule in &self.model.rules {
            let effect = &*self.effects.list()[rule.effect.0].rule_name;
            let Some(parts) = asked.get(effect) else { continue };
            let nouns = || parts.iter().map(|part| part.noun()).chain(parts.is_empty().then_some("the world"));
            let lacked = |fact| self.facts.part(fact).filter(|part| !parts.contains(part)).map(Part::noun);
            self.report.extend(never_asked::check(rule, effect, || nouns().collect::<Vec<_>>().join(", "), lacked));
        }
    }

    fn add_section(&mut self, section: &'a Section) {
        let effect = self.effect_name(section).and_then(|name| self.effects.resolve(name, &mut self.report));
        let misspelt = self.check_keys(section);
        let value = default_value::read(section, misspelt.contains(&"value"), self.version, &mut self.report);
        let scale = self.scale(section);

        let mut rows: Vec<_> = self.rows(section, "reqs").into_iter().map(|row| Some((row?, false))).collect();
        if self.version.has_nreqs() {
            rows.extend(self.rows(section, "nreqs").into_iter().map(|row| Some((row?, true))));
        }
        let mut is_whole = !section.is_damaged && rows.iter().all(Option::is_some);
        let mut rows: Vec<_> = rows.into_iter().flatten().collect();
        rows.extend(effect.and_then(|effect| self.added_row(EffectId(effect), section.span)));
        let mut rule =
            Rule { scale, ..Rule::adding(EffectId(effect.unwrap_or(0)), value, &section.name, section.span) };
        is_whole &= self.require(&mut rule, &rows);
        // What is left of a broken rule would only draw false warnings.
        if is_whole && effect.is_some() {
            self.model.rules.push(rule);
        }
    }

    /// Warns of the keys that nothing reads, and returns those that they seem to stand for.
    fn check_keys(&mut self, section: &Section) -> Vec<&'static str> {
        let tables: &[&str] = if self.version.has_nreqs() { &["reqs", "nreqs"] } else { &["reqs"] };
        let effect_keys = self.version.effect_keys();
        let known = [effect_keys, self.version.rule_keys(), tables].concat();
        let lacks_effect = effect_keys.iter().all(|key| section.entry(key).is_none());
        let keys = misspelt_key::Keys::new(section, &known);
        let mut meant = Vec::new();
        let entries = section.entries.iter().map(|entry| (&*entry.key, entry.key_span, false));
        for (key, span, is_table) in
            entries.chain(section.tables.iter().map(|table| (&*table.key, table.key_span, true)))
        {
            let near = || closest(key, known.iter().copied());
            if is_table && key == "nreqs" && !self.version.has_nreqs() {
                self.report.extend(ignored_negation::nreqs(section, self.version));
            } else if known.contains(&key) {
                if is_table != tables.contains(&key) {
                    self.report.extend(misspelt_key::wrong_shape(section, key, span, is_table));
                }
            } else if !(lacks_effect && (near() == Some(effect_keys[0]) || matches!(key, "name" | "type"))) {
                self.report.push(keys.unknown(key, span, near(), self.version));
                meant.extend(near());
            }
        }
        unread_data::check_single(section, &[effect_keys, self.version.rule_keys()].concat(), &mut self.report);
        meant
    }

    fn effect_name(&mut self, section: &'a Section) -> Option<Text<'a>> {
        let keys = self.version.effect_keys();
        let key = keys.iter().find(|key| section.entry(key).is_some());
        if let (None, Some(other)) = (key, section.entry("type").or_else(|| section.entry("name"))) {
            let problem = Problem::error(other.key_span, format!("{} calls this key `{}`", self.version, keys[0]));
            self.report.push(problem.help(format!("write `{}` for `{}`", keys[0], other.key)));
            return None;
        }
        fields::required_text(section, key.unwrap_or(&keys[0]), "Make_Content", &mut self.report)
    }

    fn scale(&mut self, section: &Section) -> Option<Scale> {
        let fact = self.facts.of_target(Topic::Of(List::Multiplier), Range::Player)?;
        let name = fields::text(section, "multiplier", &mut self.report)?;
        let multiplier = self.vocabulary.resolve(List::Multiplier, name, &mut self.report)?;
        let definition = self.vocabulary.sections(List::Multiplier)[multiplier.0];
        let report = &mut self.vocabulary.flaws[File::Governments as usize].report;
        unread_data::check_single(definition, &["offset", "factor"], report);
        let mut number = |key| fields::integer(definition, key, fields::ANY_I32, report);
        let (offset, factor) = (number("offset").unwrap_or(0), number("factor").unwrap_or(100));
        Some(Scale::Percent { input: Input::Entry(fact, multiplier), offset, factor })
    }

    fn category(&self, need: &Need) -> Option<Category> {
        let Operand::Value(list, value) = need.operand else { return None };
        matches!(list.definition().usage, Usage::TraitOf(_)).then(|| Category {
            sort: list.definition().what,
            name: self.vocabulary.names(list)[value.0].rule_name.clone(),
            is_exclusive: matches!(list, List::UnitClass | List::TerrainClass | List::Genus),
        })
    }

    /// Gives a rule its requirements and its wording. Returns whether every row was understood.
    pub(super) fn require(&mut self, rule: &mut Rule, rows: &[Listed<'_>]) -> bool {
        let needs: Vec<_> = rows.iter().filter_map(|(row, in_nreqs)| Some((self.need(row)?, row, *in_nreqs))).collect();
        let is_asked_for = |&(need, row, in_nreqs): &(Need, &Row<'_>, bool)| {
            row.is_negated == in_nreqs && matches!(need.operand, Operand::Value(..) | Operand::Number(_))
        };
        let lead =
            (0..needs.len()).filter(|&index| is_asked_for(&needs[index])).min_by_key(|&index| needs[index].0.rank);
        // An output says what a rule gives, and not why.
        let lead = lead.filter(|&index| needs[index].0.kind().name != "OutputType");
        let has_granter = lead.is_some_and(|index| needs[index].0.building().is_some());
        rule.source = lead.map_or_else(|| "Base value".to_owned(), |index| self.title(&needs[index].0));

        let mut phrases = Vec::new();
        for (index, &(need, row, in_nreqs)) in needs.iter().enumerate() {
            let is_negated = row.is_negated != in_nreqs;
            let condition = self.condition(&need, row.is_negated, in_nreqs, Viewpoint::Query);
            let role = match need.building() {
                Some(building) if !is_negated => Role::Source(building),
                Some(_) if has_granter => Role::Exclusion,
                _ => Role::Plain,
            };
            let mut wording = self.clause(&need, is_negated);
            let building = need.building().filter(|_| need.kind().name == "Building");
            if building.is_some_and(|building| self.obsolete(building) != Condition::FALSE) {
                wording.push_str(if is_negated { ", or it is obsolete" } else { ", and it is not obsolete" });
            }
            rule.requirements.push(Requirement {
                condition,
                wording,
                role,
                category: self.category(&need),
                span: need.span,
            });
            if Some(index) != lead && !row.is_quiet {
                phrases.push(self.phrase(&need, is_negated));
            }
        }
        if let Some(Input::Entry(_, multiplier)) = rule.scale.map(Scale::input) {
            phrases.push(format!("scaled by {}", self.vocabulary.names(List::Multiplier)[multiplier.0].label));
        }
        phrases.retain(|phrase| !phrase.is_empty());
        rule.detail = phrases.join(", ");
        needs.len() == rows.len()
    }
}
