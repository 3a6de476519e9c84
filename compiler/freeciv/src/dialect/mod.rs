//! Lowers a ruleset's files to the model. No later stage knows what Freeciv is.

#[macro_use]
mod examples;
mod fields;
mod freeciv;
pub mod freeciv20;
pub mod lints;
pub mod modern;
mod names;
mod own;

use crate::syntax::{Document, Flavor, Reader, RuleForm};
use effects_core::diagnostic::{Problem, Report, quoted_list};
use effects_core::model::Model;
use effects_core::source::{FileId, ReadError, Sources, Span};

/// Dialects that share one lowering.
pub struct Family {
    /// The dialects, as the `dialect` option spells them.
    names: &'static [&'static str],
    /// Tells the dialect from the main file, read without its includes.
    recognise: fn(&Document, &mut Context<'_>) -> Option<&'static str>,
    /// Tells it from the sections alone, once no family has recognised the file.
    guess: fn(&Document) -> Option<&'static str>,
    /// Gives at least the vocabulary, even after errors.
    lower: fn(&'static str, &mut Context<'_>) -> Model,
}

const FAMILIES: &[&Family] = &[&own::FAMILY, &modern::FAMILY, &freeciv20::FAMILY];

/// Rules are counted before the dialect is known.
pub const RULE_FORMS: &[RuleForm] =
    &[RuleForm::Section("rule_"), RuleForm::Section("effect_"), RuleForm::Row("effect")];

/// What a lowering reads from and reports to.
pub struct Context<'a> {
    sources: &'a mut Sources,
    report: &'a mut Report,
    reader: Reader,
    /// The file that the user named.
    main: FileId,
    /// Whether a Freeciv dialect may read from the parent of the ruleset's folder.
    may_search_parent: bool,
    /// Whether an option chose the dialect, so that the file need not name it.
    is_chosen: bool,
}

/// Lowers the ruleset that starts at `main`. Gives `None`, with an error, if its dialect is unknown
/// or it is too large to read.
pub fn lower(
    sources: &mut Sources,
    main: FileId,
    chosen: Option<&str>,
    may_search_parent: bool,
    report: &mut Report,
) -> Option<Model> {
    let reader = Reader::new(RULE_FORMS);
    let mut context = Context { sources, report, reader, main, may_search_parent, is_chosen: chosen.is_some() };
    let dialect = match chosen {
        Some(chosen) => by_name(chosen, context.report),
        None => recognise(&mut context),
    };
    let model = dialect.map(|(family, name)| {
        let model = (family.lower)(name, &mut context);
        Model { dialect: name, pins_dialect: model.pins_dialect || chosen.is_some(), ..model }
    });
    let Some(refusal) = context.reader.into_refusal() else { return model };
    report.refuse(refusal);
    None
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
        let span = options_span(&skimmed, context.main);
        let problem = Problem::error(span, "cannot tell which version of the ruleset language this is")
            .note(format!("the known versions are {}", quoted_list(names())))
            .help("correct `options` in `[datafile]`, or choose a version with the `dialect` option (`--dialect`)");
        context.report.push(problem);
    }
    None
}

fn slip_in_header(skimmed: &Document, slips: Report) -> Option<Problem> {
    let header = skimmed.section("datafile");
    let is_sound = header.is_some_and(|header| !header.is_damaged || header.text("options").is_some());
    let is_after_start = |slip: &Problem| slip.is_error && slip.span >= header.map(|header| header.span);
    slips.finish().into_iter().find(is_after_start).filter(|_| !is_sound)
}

/// The words of `options` in `[datafile]`.
fn options(document: &Document) -> Vec<&str> {
    let options = document.section("datafile").and_then(|datafile| datafile.text("options"));
    options.unwrap_or_default().split_whitespace().collect()
}

/// Where `options` is, or else the start of the main file.
fn options_span(document: &Document, main: FileId) -> Span {
    let options = document.section("datafile").and_then(|datafile| datafile.value("options"));
    options.map_or(Span::new(main, 0..0), |options| options.span)
}

impl Context<'_> {
    /// Reads the main file. Its missing includes are left to the caller.
    fn read_main(&mut self, flavor: Flavor) -> Document {
        self.reader.read(self.sources, self.main, flavor, self.report)
    }

    /// Reads another file of a Freeciv ruleset, if there is one. Its missing includes are left to the caller.
    fn read_sibling(&mut self, file_name: &str, flavor: Flavor) -> Option<Document> {
        match self.sources.find_sibling(file_name) {
            Ok(file) => Some(self.reader.read(self.sources, file, flavor, self.report)),
            Err(ReadError::Missing { .. }) => None,
            Err(error) => {
                self.report.push(Problem::unreadable(None, file_name, &error));
                None
            }
        }
    }

    /// Freeciv's includes start with a ruleset's name, so they need the folder's parent.
    fn search_parent(&mut self) {
        self.sources.search_parent(self.may_search_parent);
    }
}
