//! Freeciv 2.0, where each building lists its own effects.

mod buildings;
pub mod effects;
pub mod lints;
mod rows;
mod rules;
mod tables;
mod unread;
mod vocabulary;

use super::context::{Context, options};
use super::family::Family;
use super::freeciv::StateBinding;
use super::methods::Obsolescence;
use super::names::Origin;
use crate::syntax::Document;
use effects_core::model::{Effect, Model, ValueId};
pub use vocabulary::SPECIALS;
use vocabulary::{FLAVOR, Vocabulary};

pub(super) static FAMILY: Family = Family { names: &["2.0"], recognise, guess, lower };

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
    let (rows, broken_rules): (Vec<_>, Vec<_>) =
        buildings.iter().map(|building| rows::read(building, &mut groups, &mut vocabulary, sources, report)).unzip();
    let mut lowering = rules::Lowering::new(&mut model, &vocabulary, &buildings, &groups);
    for (building, (rows, broken_rules)) in rows.iter().zip(broken_rules).enumerate() {
        lints::spaceship_part::check(rows, report);
        for row in rows {
            lowering.add_rule(ValueId(building), row);
        }
        lowering.model.rules.extend(broken_rules);
    }
    rules::check_targets(lowering.model, &vocabulary, report);
    let obsolescence = Obsolescence {
        doc: "Whether the tech that ends this building is known: to anyone for a wonder, otherwise to the target's player. \
              It reads `world_techs` and `player_techs`, even where no rule does.",
        conditions: (0..buildings.len()).map(|index| (ValueId(index), lowering.obsolete(ValueId(index)))).collect(),
    };
    let grants = lowering.grants;

    let Vocabulary { kinds, facts, .. } = vocabulary;
    let select =
        |chosen: &dyn Fn(usize) -> bool| (0..buildings.len()).filter(|&index| chosen(index)).map(ValueId).collect();
    let state = StateBinding {
        building: kinds.building,
        tech: kinds.tech,
        government: kinds.government,
        great_wonders: select(&|index| buildings[index].is_wonder),
        lost_on_transfer: select(&|index| rows[index].iter().any(rows::Row::makes_capital)),
        served: model.fact_ids().filter(|&fact| fact != facts.terrain && fact != facts.specials).collect(),
    };
    model.adapter = Some(state.into_adapter());
    model.inclusions = vec![(facts.player_techs, facts.world_techs)];
    model.methods = grants.into_methods(kinds.building, facts.building, obsolescence);
    model[kinds.building].attributes = buildings::attributes(&buildings, &vocabulary);
    model.effects = vocabulary.effects.list().iter().cloned().map(Effect::sum).collect();
    vocabulary.fill_kinds(&mut model);
    if let Some(kept) = &mut context.kept {
        kept.games = Some(rules::real_games(&model, facts));
        (kept.flavor, kept.documents) = (Some(FLAVOR), vec![("buildings.ruleset", document)]);
    }
    model
}
