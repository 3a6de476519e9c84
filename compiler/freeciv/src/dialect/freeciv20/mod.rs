//! Freeciv 2.0, where each building lists its own effects.

mod buildings;
pub mod effects;
pub mod lints;
mod rows;
mod rules;
mod tables;
mod unread;
mod vocabulary;

use super::names::Origin;
use super::{Context, Family, freeciv, options};
use crate::syntax::{Document, Flavor, Handling};
use effects_core::model::{Effect, Model, Predicate, StateBinding, Subject, ValueId};
use vocabulary::Vocabulary;

pub(super) static FAMILY: Family = Family { names: &["2.0"], recognise, guess, lower };

const FLAVOR: Flavor = Flavor { odd_names: Handling::Keep, ..Flavor::STRICT };

fn recognise(document: &Document, _: &mut Context<'_>) -> Option<&'static str> {
    options(document).iter().any(|word| word.trim_start_matches('+') == "1.10.1").then_some("2.0")
}

fn guess(document: &Document) -> Option<&'static str> {
    (options(document).is_empty() && document.sections_named("effect_").next().is_none()).then_some("2.0")
}

fn lower(_: &'static str, context: &mut Context<'_>) -> Model {
    context.search_parent();
    let mut document = context.read_main(FLAVOR);
    let mut model = Model::default();
    let lacks_includes = !document.missing_includes.is_empty();
    buildings::check_file(&mut document, context.main, context.report);
    let mut vocabulary = Vocabulary::read(&mut model, context);
    if lacks_includes {
        vocabulary.buildings.set_origin(Origin::Damaged);
    }
    let (sources, report) = (&*context.sources, &mut *context.report);

    unread::check(&document, report);
    let buildings = buildings::read(&document, &mut vocabulary, report);
    let mut groups = rows::read_groups(&document, &buildings, &mut vocabulary, sources, report);
    let rows: Vec<_> =
        buildings.iter().map(|building| rows::read(building, &mut groups, &mut vocabulary, sources, report)).collect();
    let mut lowering = rules::Lowering::new(&mut model, &vocabulary, &buildings, &groups);
    for (building, rows) in rows.iter().enumerate() {
        lints::spaceship_part::check(rows, report);
        for row in rows {
            lowering.add_rule(ValueId(building), row);
        }
    }
    rules::check_targets(lowering.model, &vocabulary, report);
    let obsolescence = Predicate {
        method: "is_obsolete",
        doc: "Whether the tech that ends this building is known: to anyone for a wonder, otherwise to the target's player. \
              It reads `world_techs` and `player_techs`, even where no rule does.",
        conditions: (0..buildings.len()).map(|index| (ValueId(index), lowering.obsolete(ValueId(index)))).collect(),
    };

    let Vocabulary { kinds, facts, .. } = vocabulary;
    let select =
        |chosen: &dyn Fn(usize) -> bool| (0..buildings.len()).filter(|&index| chosen(index)).map(ValueId).collect();
    model.state = Some(StateBinding {
        building: kinds.building,
        tech: kinds.tech,
        government: kinds.government,
        great_wonders: select(&|index| buildings[index].is_wonder),
        lost_on_transfer: select(&|index| rows[index].iter().any(rows::Row::makes_capital)),
        served: model.fact_ids().filter(|&fact| fact != facts.terrain && fact != facts.specials).collect(),
    });
    model.inclusions = vec![(facts.player_techs, facts.world_techs)];
    let predicates = vec![freeciv::redundancy(&model), obsolescence];
    model.subject = Some(Subject { kind: kinds.building, fact: facts.building, predicates });
    model[kinds.building].attributes = buildings::attributes(&buildings, &vocabulary);
    model.effects = vocabulary.effects.list().iter().cloned().map(Effect::sum).collect();
    vocabulary.fill_kinds(&mut model);
    model
}
