//! Chooses the dialect, and hands the ruleset to its lowering.

use super::context::{Context, options_span};
use super::family::Family;
use super::kept::Kept;
use super::{freeciv20, modern, own};
use crate::syntax::{Document, Reader, RuleForm};
use effects_core::diagnostic::{Problem, Report, quoted_list};
use effects_core::model::Model;
use effects_core::source::{FileId, Sources};

const FAMILIES: &[&Family] = &[&own::FAMILY, &modern::FAMILY, &freeciv20::FAMILY];

/// Rules are counted before the dialect is known.
pub const RULE_FORMS: &[RuleForm] =
    &[RuleForm::Section("rule_"), RuleForm::Section("effect_"), RuleForm::Row("effect")];

/// Lowers the ruleset that starts at `main`. Gives `None`, with an error, if its dialect is unknown
/// or it is too large to read.
pub fn lower(
    sources: &mut Sources,
    main: FileId,
    chosen: Option<&str>,
    may_search_parent: bool,
    kept: Option<&mut Kept>,
    report: &mut Report,
) -> Option<Model> {
    let reader = Reader::new(RULE_FORMS);
    let mut context = Context { sources, report, reader, main, may_search_parent, is_chosen: chosen.is_some(), kept };
    let dialect = match chosen {
        Some(chosen) => by_name(chosen, context.report),
        None => recognise(&mut context),
    };
    let model = dialect.map(|(family, name)| {
        let model = (family.lower)(name, &mut context);
        Model { dialect: name, pins_dialect: model.pins_dialect || chosen.is_some(), ..model }
    });
    let Context { mut reader, kept, .. } = context;
    if let Some(refusal) = reader.take_refusal() {
        report.refuse(refusal);
        return None;
    }
    if let Some(kept) = kept {
        kept.reader = reader;
    }
    model
}

/// Every dialect's name.
pub fn names() -> impl Iterator<Item = &'static str> {
    FAMILIES.iter().flat_map(|family| family.names).copied()
}

fn by_name(chosen: &str, report: &mut Report) -> Option<(&'static Family, &'static str)> {
    let mut all = FAMILIES.iter().flat_map(|&family| family.names.iter().map(move |&name| (family, name)));
    let found = all.find(|(_, name)| name.eq_ignore_ascii_case(chosen));
    if found.is_none() {
        report.push(
            Problem::error(None, format!("unknown dialect `{chosen}`")).help(format!("use {}", quoted_list(names()))),
        );
    }
    found
}

fn recognise(context: &mut Context<'_>) -> Option<(&'static Family, &'static str)> {
    let mut slips = Report::default();
    let skimmed = context.reader.skim(context.sources, context.main, &mut slips);
    let found = FAMILIES.iter().find_map(|&family| Some((family, (family.recognise)(&skimmed, context)?)));
    let found = found.or_else(|| FAMILIES.iter().find_map(|&family| Some((family, (family.guess)(&skimmed)?))));
    if found.is_some() {
        return found;
    }
    // A slip in the header says more than that the version is unknown.
    if let Some(slip) = slip_in_header(&skimmed, slips) {
        context.report.push(slip);
    } else {
        let problem = modern::unknown_release(&skimmed, context.main).unwrap_or_else(|| {
            let span = options_span(&skimmed, context.main);
            Problem::error(span, "cannot tell which version of the ruleset language this is")
                .help("correct `options` in `[datafile]`, or choose a version with the `dialect` option (`--dialect`)")
        });
        let versions = names().filter(|name| modern::Branch::of_dialect(name) == modern::Branch::Any);
        context.report.push(problem.note(format!("the known versions are {}", quoted_list(versions))));
    }
    None
}

fn slip_in_header(skimmed: &Document, slips: Report) -> Option<Problem> {
    let header = skimmed.section("datafile");
    let is_sound = header.is_some_and(|header| !header.is_damaged || header.text("options").is_some());
    let is_after_start = |slip: &Problem| slip.is_error && slip.span >= header.map(|header| header.span);
    slips.finish().into_iter().find(is_after_start).filter(|_| !is_sound)
}
