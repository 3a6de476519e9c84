//! The page of an effect, and that of a fact.

use std::collections::BTreeMap;

use effects_compiler::model::{EffectId, FactId, GroupId, Item, Op, Rule, Shape};

use super::arithmetic;
use super::guide::Guide;
use crate::manual::content::{Address, Block, Page, Subject, Text};
use crate::uses::Thing;

impl Guide<'_> {
    pub fn describe_effect(&self, effect: EffectId, page: &mut Page) {
        let (name, rules) = (&self.model[effect].name, &self.uses.rules[effect.0]);
        page.sort = Text::link("Effect", Address::fixed("index"));
        page.other_names.push(name.rule_name.clone());
        page.add(Block::Help(name.help.clone()));
        page.section("How it is worked out", [arithmetic::of(self.model, effect, rules)]);
        if rules.is_empty() {
            page.add(Block::Paragraph("No rule changes it.".into()));
        } else {
            page.add(Block::Form(effect));
        }
        page.section("Rules", self.rules_by_step(rules));
        self.add_rules_reading(Thing::Effect(effect), page);
        page.section("What feeds what", [Block::Picture(self.picture_of_effect(effect))]);
    }

    /// Rules that compete stand together.
    fn rules_by_step(&self, rules: &[&Rule]) -> Vec<Block> {
        let mut steps = BTreeMap::<_, Vec<_>>::new();
        for &rule in rules {
            steps.entry((rule.op, rule.group)).or_default().push(rule);
        }
        if steps.keys().all(|step| *step == (Op::Add, None)) {
            return vec![self.rules_at_home(rules)];
        }
        let blocks = |((op, group), rules): (_, Vec<_>)| {
            [Block::Subheading(self.name_of_step(op, group).into()), self.rules_at_home(&rules)]
        };
        steps.into_iter().flat_map(blocks).collect()
    }

    fn name_of_step(&self, op: Op, group: Option<GroupId>) -> String {
        let rules = match op {
            Op::Percent => "Percentages",
            Op::Multiply => "Factors",
            Op::Override => "Overrides",
            _ => "Additions",
        };
        let grouped =
            |group: GroupId| format!("{rules} of the group {}, which do not stack", self.model[group].name.label);
        group.map_or(rules.to_owned(), grouped)
    }

    pub fn describe_fact(&self, fact: FactId, page: &mut Page) {
        let name = &self.model[fact].name;
        page.sort = Text::link("Fact", Address::fixed("facts"));
        page.other_names.push(name.rule_name.clone());
        page.add(Block::Help(self.help_of_fact(fact)));
        page.add(Block::Paragraph(Text::from("The game gives it as ").then(self.shape(fact)).then(".")));
        match (self.uses.readers.get(&Thing::Fact(fact)), self.model.shape(fact).kind()) {
            (None, _) => page.add(Block::Paragraph("No rule depends on it.".into())),
            (Some(readers), Some(_)) => page.section("Rules that read it", [self.rules_abroad(&readers.direct)]),
            (Some(_), None) => self.add_rules_reading(Thing::Fact(fact), page),
        }
        self.add_conditions_naming(&Item::Fact(fact).into(), page);
    }

    /// A fact's help is also its method's documentation. This leaves out what is only for programmers.
    pub fn help_of_fact(&self, fact: FactId) -> String {
        let name = &self.model[fact].name;
        if self.is_freeciv() {
            return name.help.split(" Absent ").next().unwrap_or_default().replace("target ", "");
        }
        let stand_in = format!("The fact {}.\n\n", name.rule_name);
        name.help.strip_prefix(&stand_in).unwrap_or(&name.help).to_owned()
    }

    /// "a count of each Item".
    pub fn shape(&self, fact: FactId) -> Text {
        let shape = self.model.shape(fact);
        let lead = match shape {
            Shape::One(_) => "one ",
            Shape::Set(_) => "a set of ",
            Shape::Counts(_) => "a count of each ",
            Shape::Numbers(_) => "a number for each ",
            Shape::Number => "a number",
            Shape::Flag => "yes or no",
        };
        let kind =
            |kind| Text::link(crate::wording::kind_label(self.model, kind), self.addresses.get(Subject::Kind(kind)));
        Text::from(lead).then(shape.kind().map(kind).unwrap_or_default())
    }

    /// For a number or a flag.
    fn add_rules_reading(&self, thing: Thing, page: &mut Page) {
        let dependents = self.uses.dependence.of(thing);
        let [starting, stopping] = match thing {
            Thing::Fact(fact) if self.model.shape(fact) == Shape::Flag => {
                ["Rules that start with it", "Rules that stop with it"]
            }
            _ => ["Rules that start or grow as it rises", "Rules that stop as it rises"],
        };
        page.section(starting, [self.rules_abroad(&dependents.starting)]);
        page.section(stopping, [self.rules_abroad(&dependents.stopping)]);
    }
}
