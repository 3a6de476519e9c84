//! Freeciv 2.1 to 3.2 and Freeciv21, where effects.ruleset gives each rule a list of requirements.
//!
//! A version is its rows in `tables` and its switches in `version`. A section becomes `rows`, `resolving`
//! makes each a `need`, and `conditions` says what that tests.

mod attributes;
mod branch;
mod buildings;
pub mod catalogue;
mod columns;
mod conditions;
mod facts;
mod files;
mod freeciv21;
pub mod lints;
mod lowering;
mod need;
mod negation;
mod outdated;
pub mod porting;
mod range;
mod reading;
mod real_games;
mod recognise;
mod resolving;
mod rows;
mod rules;
mod surroundings;
mod tables;
mod traits;
mod truth;
mod version;
mod vocabulary;
mod wording;

use super::context::{Context, options, options_span};
use super::family::Family;
use super::freeciv::StateBinding;
use super::names::Names;
use crate::syntax::Document;
use crate::syntax::lints::missing_file;
pub use branch::Branch;
use effects_core::diagnostic::Report;
use effects_core::model::{Effect, FactId, Model, Name};
use lowering::{Genus, Lowering};
pub use range::Range;
pub use reading::{Grouping, Reading, TableReader, Test};
pub(super) use recognise::unknown_release;
pub use tables::casts::Cast;
pub use tables::changes::Subject;
use tables::effects::{EFFECT_TYPES, OPTIONAL_EFFECT_TYPES};
use tables::facts::{SERVED_BY_STATE, Topic};
pub use tables::lists::List;
pub use tables::targets::Part;
pub use tables::{built_in, effects::EFFECT_TYPES as EFFECTS};
pub use version::{Version, Versions};

pub(super) static FAMILY: Family =
    Family { names: version::NAMES, recognise: recognise::version, guess: |_| None, lower };

fn lower(name: &'static str, context: &mut Context<'_>) -> Model {
    let version = Version::named(name).expect("the family lists only its own versions");
    context.search_parent();
    let mut document = recognise::rules_document(version, context);
    let missing = document.missing_includes.drain(..);
    // Unless we have looked everywhere that the engine would, it might have found the file.
    let skips = version.skips_missing_includes() && context.may_search_parent;
    context.report.extend(missing.map(|problem| if skips { problem.as_lint(&missing_file::LINT) } else { problem }));
    let (documents, mut flaws) = files::read(context, version, |file| vocabulary::reads(version, file));
    // Without this file no building is ever obsolete.
    flaws[files::File::Buildings as usize].dependence.is_shaping = true;

    let branch = Branch::of_dialect(name);
    let mut lowering = Lowering::new(version, branch, context.sources, documents.each_ref().map(Option::as_ref), flaws);
    lowering.features = options(&document).into_iter().map(|word| word.trim_start_matches('+')).collect();
    lowering.effects = effects(version, branch, &lowering.features, &document);
    lowering.report = std::mem::take(context.report);
    lowering.add_rules(&document);
    lowering.check_misplaced_rules(&document);
    lowering.add_implied_rules(options_span(&document, context.main));
    if let Some(kept) = &mut context.kept {
        kept.games = Some(lowering.real_games());
    }
    let (model, report) = lowering.finish();
    *context.report = report;
    if let Some(kept) = &mut context.kept {
        let others =
            files::File::ALL.into_iter().zip(documents).filter_map(|(file, other)| Some((file.name(), other?)));
        kept.documents = others.chain([("effects.ruleset", document)]).collect();
        (kept.version, kept.flavor) = (Some(version), Some(version.flavor()));
    }
    model
}

fn effects(version: Version, branch: Branch, features: &[&str], rules: &Document) -> Names {
    let is_named = |effect: &str| {
        let mut named = rules.sections_named("effect_").filter_map(|rule| rule.text("type"));
        features.contains(&effect) || named.any(|named| named.eq_ignore_ascii_case(effect))
    };
    let optional = OPTIONAL_EFFECT_TYPES.iter().filter(|_| version == Version::F21);
    let optional = optional.filter(|effect| branch != Branch::Any || is_named(effect.name));
    let is_in_branch = |effect: &str| {
        tables::branches::with_effect(effect).is_none_or(|owners| owners.iter().any(|&owner| branch.covers(owner)))
    };
    let mut names = Names::new("effect", format!("use an effect of {version}"));
    for effect in EFFECT_TYPES
        .iter()
        .chain(optional)
        .filter(|effect| effect.versions.contains(&version) && is_in_branch(effect.name))
    {
        names.declare(Name::new(effect.name, None).with_help(effect.help), &mut Report::default());
    }
    names
}

impl Lowering<'_> {
    fn finish(mut self) -> (Model, Report) {
        let obsolescence = self.obsolescence();
        self.add_attributes();
        self.model.classes = self.classes();
        surroundings::mark_optional_facts(&mut self.model, &self.facts);
        let [building, tech, government] =
            [List::Building, List::Tech, List::Government].map(|list| self.vocabulary.kind(list));
        if let Some(fact) = self.facts.of_target(Topic::Of(List::Building), Range::Local) {
            self.model.methods = std::mem::take(&mut self.grants).into_methods(building, fact, obsolescence);
        }
        let is_served = |&fact: &FactId| SERVED_BY_STATE.contains(&&*self.model[fact].name.rule_name);
        let state = StateBinding {
            building,
            tech,
            government,
            great_wonders: self.buildings_of(Genus::GreatWonder),
            lost_on_transfer: self.buildings_of(Genus::SmallWonder),
            served: self.model.fact_ids().filter(is_served).collect(),
        };
        self.model.adapter = Some(state.into_adapter());
        self.model.effects = self.effects.into_list().into_iter().map(Effect::sum).collect();
        self.vocabulary.finish(&mut self.model, &mut self.report);
        (self.model, self.report)
    }
}
