//! `+effects-1`, where a game declares its own vocabulary. It has no legacy, so all that is doubtful is an error.

mod conditions;
mod facts;
mod form;
mod layout;
mod naming;
mod numbers;
mod punctuation;
mod replacements;
mod rows;
mod rules;
mod subject;
mod vocabulary;

use super::context::{Context, options};
use super::family::Family;
use crate::syntax::{Document, Flavor};
use conditions::Conditions;
use effects_core::diagnostic::Report;
use effects_core::model::Model;
use layout::{Layout, OPTION};
use vocabulary::Vocabulary;

const NAME: &str = "effects-1";

pub(super) static FAMILY: Family = Family { names: &[NAME], recognise, guess, lower };

const FLAVOR: Flavor = Flavor { is_pedantic: true, ..Flavor::STRICT };

fn recognise(document: &Document, context: &mut Context<'_>) -> Option<&'static str> {
    let says_so = |document: &Document| options(document).contains(&OPTION);
    // A mod may leave its header, and everything else, to the files that it includes.
    let mut includes_it =
        || says_so(&context.reader.read(context.sources, context.main, FLAVOR, &mut Report::default()));
    let has_no_header = options(document).is_empty();
    (says_so(document) || (has_no_header && includes_it())).then_some(NAME)
}

fn guess(document: &Document) -> Option<&'static str> {
    ["kind_", "fact_", "rule_"].iter().any(|prefix| document.sections_named(prefix).next().is_some()).then_some(NAME)
}

fn lower(_: &'static str, context: &mut Context<'_>) -> Model {
    // Freeciv's families may have looked there for a version.
    context.sources.search_parent(false);
    let mut document = context.read_main(FLAVOR);
    let is_whole = document.missing_includes.is_empty() && !document.is_refused;
    context.report.extend(document.missing_includes.drain(..));
    let layout = Layout::new(&document, is_whole, context);
    let report = &mut *context.report;

    // No other dialect could declare a game's own vocabulary, so a half-saved file is not to be taken for one.
    let mut model = Model { pins_dialect: true, requires_all_facts: true, has_rust_names: true, ..Model::default() };
    let mut vocabulary = Vocabulary::read(&layout, &mut model, report);
    let mut conditions = Conditions::read(&layout, &mut vocabulary, &mut model, report);
    rules::read(&layout, &mut vocabulary, &mut conditions, &mut model, report);
    conditions.finish(&mut model);
    punctuation::check(&layout, context.sources, report);
    model
}
