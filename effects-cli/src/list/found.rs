//! What a word names in a section file. It may name several things, such as a building and a tech.

use effects_compiler::model::{KindId, Model, Requirement, Rule};

use crate::lookup;
use crate::uses::{Thing, Uses};

pub struct Found<'a> {
    pub kind: Option<KindId>,
    pub things: Vec<Thing>,
    /// The rules that name it as a class, a flag or a group.
    pub by_category: Vec<&'a Rule>,
}

impl<'a> Found<'a> {
    pub fn new(typed: &str, model: &Model, uses: &Uses<'a>) -> anyhow::Result<Self> {
        let mut lists = vec![model.effect_ids().map(Thing::Effect).collect::<Vec<_>>()];
        lists.extend(
            model.kind_ids().map(|kind| model[kind].value_ids().map(|value| Thing::Value((kind, value))).collect()),
        );
        lists.push(model.fact_ids().map(Thing::Fact).collect());
        let found_in = |list: &Vec<Thing>| Some(list[lookup::find(typed, list.iter().map(|thing| thing.name(model)))?]);
        let things: Vec<_> = lists.iter().filter_map(found_in).collect();
        let kinds = model.kinds.iter().map(|kind| &kind.name);
        let kind = lookup::find(typed, kinds.clone()).map(KindId);
        let categorised = |rule: &&Rule| {
            rule.requirements
                .iter()
                .filter_map(Requirement::category)
                .any(|category| lookup::is_like(typed, &category.name))
        };
        let by_category: Vec<_> = uses.rules.concat().into_iter().filter(categorised).collect();
        if things.is_empty() && kind.is_none() && by_category.is_empty() {
            let names = lists.iter().flatten().map(|thing| thing.name(model)).chain(kinds).map(|name| &*name.rule_name);
            let categories = model.rules.iter().flat_map(|rule| &rule.requirements).filter_map(Requirement::category);
            let names = names.chain(categories.map(|category| &*category.name));
            return Err(lookup::unknown(
                typed,
                names,
                "name",
                "give an effect, a fact, or a name such as a building's",
            ));
        }
        Ok(Self { kind, things, by_category })
    }
}
