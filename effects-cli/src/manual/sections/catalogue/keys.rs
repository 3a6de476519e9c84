//! Fills sheets from the keys of sections.

use effects_audit::read;
use effects_audit::schema::{Fallback, Schema};
use effects_compiler::dialect::without_qualifier;
use effects_compiler::model::{Category, Piece, Reference, Value, Wording};

use super::fields::{self, Field, Form};
use super::{Definition, Entry, Occasion, Reader, Relation};
use crate::manual::content::Subject;

impl<'a> Reader<'a> {
    pub(super) fn read_keys(&mut self, definitions: &[Definition<'a>]) {
        let schema = self.version.and_then(Schema::of);
        for definition in definitions {
            let sort = match &definition.subject {
                Subject::Value(kind, _) => &*self.model[*kind].name.rule_name,
                Subject::Category(category) => category.sort,
                Subject::Item(_) | Subject::Kind(_) | Subject::Group(_) | Subject::Clock(_) => continue,
            };
            self.read_standing(definition);
            for field in fields::of(sort) {
                self.read_field(definition, field, number(definition, field.0, schema.as_ref()));
            }
            self.read_combat_bonuses(definition);
            if let Some(legend) = definition.section.text("legend") {
                without_qualifier(legend).clone_into(&mut self.sheet(definition.subject.clone()).legend);
            }
        }
    }

    fn read_standing(&mut self, definition: &Definition<'a>) {
        let standings = [
            ("is_removed", "In the game", "no: the ruleset takes it out"),
            ("is_great_wonder", "Wonder", "one in the whole world"),
            ("is_small_wonder", "Wonder", "one for each player"),
        ];
        for (attribute, term, words) in standings {
            if self.is_flagged(&definition.subject, attribute) {
                self.add(definition, term, [words.into()].into(), None);
            }
        }
    }

    fn read_field(&mut self, definition: &Definition<'a>, &(key, term, form): &Field, number: Option<i32>) {
        let filled = |template: &str, number: i32| Wording::from([template.replace("{}", &number.to_string()).into()]);
        match (form, number) {
            (Form::Main(template), Some(number)) => self.add(definition, term, filled(template, number), Some(number)),
            (Form::Minor(template), Some(number @ 1..)) => self.add(definition, term, filled(template, number), None),
            (Form::Defence, Some(number)) => {
                let percent =
                    if self.version.is_none() { number.saturating_sub(10).saturating_mul(10) } else { number };
                self.add(definition, term, [format!("{percent:+}%").into()].into(), Some(percent));
            }
            (Form::Main(_) | Form::Minor(_) | Form::Defence, _) => {}
            (Form::Word, _) => {
                let word = definition.section.text(key).map(|word| word.replace('_', " ").into());
                self.add(definition, term, word.into_iter().collect::<Vec<_>>().into(), None);
            }
            (Form::Names(kinds, relation), _) => {
                let named = self.named(definition, key, kinds, relation);
                self.add(definition, term, listed(named, definition), None);
            }
            (Form::Categories(sort), _) => {
                let named = definition.section.texts(key).filter_map(|name| self.category(sort, name)).collect();
                self.add(definition, term, listed(named, definition), None);
            }
            (Form::Needs(kind), _) => {
                let named = self.named(definition, key, &[kind], Some(Relation::Allows));
                self.add_conditions(definition, Occasion::Getting, term, named);
            }
            (Form::Ending, _) => {
                let named = self.named(definition, key, &["Tech"], Some(Relation::MakesObsolete));
                let is_great = self.is_flagged(&definition.subject, "is_great_wonder");
                let lead = if is_great { "some player knows " } else { "the player knows " };
                self.add_conditions(definition, Occasion::Obsolescence, lead, named);
            }
        }
    }

    fn read_combat_bonuses(&mut self, definition: &Definition<'a>) {
        for (flag, row) in read::rows(definition.section, "bonuses", "flag") {
            let (Some(flag), Some(bonus)) = (self.category("unit flag", flag.text), row.text("type")) else { continue };
            let value = read::number_or(row, "value", 0);
            let percent = if bonus.to_lowercase().ends_with("pct") { value } else { value.saturating_mul(100) };
            let words = match &*bonus.to_lowercase() {
                _ if value == 0 => continue,
                "defensemultiplier" | "defensemultiplierpct" => format!("{percent:+}% defence against attackers"),
                "defensedivider" | "defensedividerpct" => format!("{percent:+}% attack against defenders"),
                "citydefensepct" => format!("in a city, {percent:+}% in place of Defend_Bonus against attackers"),
                "firepower1" | "lowfirepower" => "lowers the firepower of defenders".to_owned(),
                _ => continue,
            };
            let pieces = [words.into(), " with the flag ".into(), Piece::label(flag, row.span)];
            self.add(definition, "Combat bonus", pieces.into(), None);
        }
    }

    /// The values that a key names, which are told of the `relation`. A word such as "None" names nothing.
    fn named(
        &mut self,
        definition: &Definition<'a>,
        key: &str,
        kinds: &[&'a str],
        relation: Option<Relation>,
    ) -> Vec<Reference> {
        let find = |name| kinds.iter().find_map(|kind| self.value(kind, name));
        let values = definition.section.texts(key).filter_map(find).map(|(kind, value)| Reference::Value(kind, value));
        let values: Vec<_> = values.filter(|value| Subject::from(value) != definition.subject).collect();
        if let Some(relation) = relation {
            for value in &values {
                self.relate(value.into(), relation, &definition.subject);
            }
        }
        values
    }

    fn category(&self, sort: &str, name: &str) -> Option<Reference> {
        let name = without_qualifier(name);
        let is_it = |category: &&Category| category.sort == sort && category.name.eq_ignore_ascii_case(name);
        Some(Reference::Category(Box::new(self.catalogue.groupings.keys().find(is_it)?.clone())))
    }

    fn is_flagged(&self, subject: &Subject, attribute: &str) -> bool {
        let Subject::Value(kind, value) = *subject else { return false };
        let mut attributes = self.model[kind].attributes.iter();
        attributes.any(|each| each.name.rule_name == attribute && each.cells[value.0] == Value::Flag(true))
    }

    fn add(&mut self, definition: &Definition<'a>, term: &'static str, wording: Wording, number: Option<i32>) {
        if !wording.pieces.is_empty() {
            self.sheet(definition.subject.clone()).entries.push(Entry { term, wording, number });
        }
    }

    fn add_conditions(
        &mut self,
        definition: &Definition<'a>,
        occasion: Occasion,
        lead: &'static str,
        named: Vec<Reference>,
    ) {
        for named in named {
            let clause = Wording::from([lead.into(), Piece::label(named, definition.section.span)]);
            self.sheet(definition.subject.clone()).conditions.entry(occasion).or_default().push(clause);
        }
    }
}

/// What the section says, or else what the engine takes.
fn number(definition: &Definition<'_>, key: &str, schema: Option<&Schema>) -> Option<i32> {
    let fallback = || match schema?.layout(definition.file, definition.section)?.key(key)?.fallback {
        Fallback::Number(number) => Some(number),
        Fallback::None | Fallback::Boolean(_) | Fallback::Text(_) => None,
    };
    read::number(definition.section, key).map_or_else(fallback, |written| written.number.try_into().ok())
}

fn listed(named: Vec<Reference>, definition: &Definition<'_>) -> Wording {
    let pieces = named.into_iter().flat_map(|named| [", ".into(), Piece::label(named, definition.section.span)]);
    pieces.skip(1).collect::<Vec<_>>().into()
}
