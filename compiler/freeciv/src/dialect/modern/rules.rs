//! Turns each `[effect_*]` section into a rule.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap};

use super::conditions::Viewpoint;
use super::files::File;
use super::lints::{default_value, ignored_negation};
use super::lowering::Lowering;
use super::need::{Need, Operand};
use super::porting::with_history;
use super::range::Range;
use super::rows::Row;
use super::tables::casts::Cast;
use super::tables::changes::Subject;
use super::tables::facts::Topic;
use super::tables::lists::List;
use super::tables::targets::{self, Part};
use crate::dialect::fields::{self, Text};
use crate::dialect::formulas;
use crate::dialect::lints::{misspelt_key, misspelt_section, never_asked, unread_data};
use crate::dialect::methods::Role;
use crate::syntax::{Document, Section};
use effects_core::diagnostic::{Problem, closest};
use effects_core::model::{EffectId, Expr, Input, Piece, Reference, Requirement, Rule, Wording};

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
        let asked: HashMap<_, _> = targets::asked_about(self.version, self.vocabulary.branch).collect();
        for rule in &self.model.rules {
            let effect = &*self.effects.list()[rule.effect.0].rule_name;
            let Some(parts) = asked.get(effect) else { continue };
            let nouns = || parts.iter().map(|part| part.noun()).chain(parts.is_empty().then_some("the world"));
            // A row about an extra has had its warning, as it has in any other table.
            let is_lacked = |part: &Part| !parts.contains(part) && *part != Part::Extra;
            let lacked = |fact| self.facts.part(fact).filter(is_lacked).map(Part::noun);
            self.report.extend(never_asked::check(rule, effect, || nouns().collect::<Vec<_>>().join(", "), lacked));
        }
    }

    fn add_section(&mut self, section: &'a Section) {
        let effect = self.effect_name(section).and_then(|name| self.effect(name));
        let misspelt = self.check_keys(section);
        let value = default_value::read(section, misspelt.contains(&"value"), self.version, &mut self.report);
        let mut rule = Rule::adding(EffectId(effect.unwrap_or(0)), value, &section.name, section.span);
        let scaled_by = self.scale(&mut rule, section);
        if section.is_damaged {
            rule.value = Expr::error(section.span);
        }

        let mut rows = Vec::new();
        for (key, in_nreqs) in [("reqs", false)].into_iter().chain(self.version.has_nreqs().then_some(("nreqs", true)))
        {
            for row in self.rows(section, key) {
                match row {
                    Ok(row) => rows.push((row, in_nreqs)),
                    Err(span) => rule.requirements.push(Requirement::broken(span)),
                }
            }
        }
        rows.extend(effect.and_then(|effect| self.added_row(EffectId(effect), section.span)));
        let roles = self.require(&mut rule, &rows);
        if let Some(label) = scaled_by {
            rule.detail.push_str(if rule.detail.is_empty() { "scaled by " } else { ", scaled by " });
            rule.detail.push_str(&label);
        }
        if effect.is_some() {
            self.grants.add(&rule, &roles);
            self.model.rules.push(rule);
        }
    }

    fn effect(&mut self, name: Text<'_>) -> Option<usize> {
        let explain = |problem| with_history(problem, Subject::Effect, name.text, self.version);
        self.renamed_effect(name.text).or_else(|| self.effects.resolve_with(name, &mut self.report, explain))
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

    /// Scales a rule by the section's multiplier, if it has one, and gives the multiplier's label.
    fn scale(&mut self, rule: &mut Rule, section: &Section) -> Option<String> {
        let fact = self.facts.of_target(Topic::Of(List::Multiplier), Range::Player)?;
        let name = fields::text(section, "multiplier", &mut self.report)?;
        let multiplier = self.vocabulary.resolve(List::Multiplier, name, &mut self.report)?;
        let definition = self.vocabulary.sections(List::Multiplier)[multiplier.0];
        let report = &mut self.vocabulary.flaws[File::Governments as usize].report;
        unread_data::check_single(definition, &["offset", "factor"], report);
        let mut number = |key| fields::integer(definition, key, fields::ANY_I32, report);
        let (offset, factor) = (number("offset").unwrap_or(0), number("factor").unwrap_or(100));

        let setting = Expr::read(&self.model, Input::Entry(fact, multiplier)).named_at(name.span, name.span);
        rule.value = formulas::multiplied(rule.value.clone(), setting, offset, factor);
        let named = Reference::Value(self.vocabulary.kind(List::Multiplier), multiplier);
        let named = Piece::label(named, name.span);
        rule.scaling = Some(if (offset, factor) == (0, 100) {
            Wording::from([" times the setting of ".into(), named])
        } else {
            let rest = format!(" {offset:+}) times {factor}%");
            Wording::from([" times (the setting of ".into(), named, rest.into()])
        });
        Some(self.vocabulary.names(List::Multiplier)[multiplier.0].label.clone())
    }

    /// Gives a rule these requirements, and its wording. Returns the role of each requirement that it then has.
    pub(super) fn require(&mut self, rule: &mut Rule, rows: &[Listed<'_>]) -> Vec<Role> {
        let mut needs = Vec::new();
        for (row, in_nreqs) in rows {
            match self.need(row) {
                Some(need) => needs.push((need, row, *in_nreqs)),
                None => rule.requirements.push(Requirement::broken(row.span)),
            }
        }
        let is_asked_for = |&(need, row, in_nreqs): &(Need, &Row<'_>, bool)| {
            row.is_negated == in_nreqs && matches!(need.operand, Operand::Value(..) | Operand::Number(_))
        };
        let lead =
            (0..needs.len()).filter(|&index| is_asked_for(&needs[index])).min_by_key(|&index| needs[index].0.rank);
        // An output says what a rule gives, and not why.
        let lead = lead.filter(|&index| needs[index].0.kind().name != "OutputType");
        let granter = lead.and_then(|index| needs[index].0.building());
        rule.granter = granter.map(|building| (self.vocabulary.kind(List::Building), building));
        rule.source = lead.map_or_else(|| "Base value".to_owned(), |index| self.title(&needs[index].0));

        let effect = self.effects.list().get(rule.effect.0);
        let cast = effect.map_or(&Cast::PLAIN, |effect| Cast::of_effect(&effect.rule_name, self.version));
        let mut roles = vec![Role::Plain; rule.requirements.len()];
        let mut phrases = Vec::new();
        for (index, &(need, row, in_nreqs)) in needs.iter().enumerate() {
            let is_negated = row.is_negated != in_nreqs;
            let condition = self.condition(&need, row.is_negated, in_nreqs, Viewpoint::Query);
            let role = match need.building() {
                Some(building) if !is_negated => Role::Source(building),
                Some(_) if granter.is_some() => Role::Exclusion,
                _ => Role::Plain,
            };
            let is_shared = role == Role::Exclusion;
            rule.requirements.push(Requirement { is_shared, ..self.worded(condition, &need, is_negated, cast) });
            roles.push(role);
            if Some(index) != lead && !row.is_quiet {
                phrases.push(self.phrase(&need, is_negated));
            }
        }
        phrases.retain(|phrase| !phrase.is_empty());
        rule.detail = phrases.join(", ");
        roles
    }
}
