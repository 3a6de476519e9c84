//! The files that `use` and `from` name.

use std::path::Path;

use effects_core::model::Item;
use effects_core::source::{FileId, Span, without_dots};
use effects_language::Reader;
use effects_language::syntax::{Declared, File, Kind, Rows, Table, Word};

use super::ruleset::Ruleset;

pub(super) fn name_of_file(declared: &Declared) -> Option<&Word> {
    match declared {
        Declared::Use(name)
        | Declared::Kind(Kind { values: Rows::From(name), .. })
        | Declared::Table(Table { rows: Rows::From(name), .. }) => Some(name),
        Declared::Test(test) => test.from.as_ref(),
        _ => None,
    }
}

/// The file that was read for `name`: the one beside its namer, or else one of a data folder.
pub(super) fn file_named(ruleset: &Ruleset, name: &Word) -> Option<FileId> {
    let sources = &ruleset.sources;
    let beside = without_dots(&sources[name.span.file].path.parent()?.join(&name.text));
    let in_data_folder = || sources.ids().find(|&file| Path::new(&sources[file].name) == Path::new(&name.text));
    sources.ids().find(|&file| sources[file].path == beside).or_else(in_data_folder)
}

/// What reads `sheet`.
pub(super) fn readers(ruleset: &Ruleset, sheet: FileId) -> impl Iterator<Item = Reader> {
    let all = ruleset.trees.iter().flat_map(File::each_declaration).map(|(declaration, _)| &declaration.declared);
    let reads =
        move |declared: &&Declared| name_of_file(declared).and_then(|name| file_named(ruleset, name)) == Some(sheet);
    all.filter(reads).filter_map(|declared| match declared {
        Declared::Kind(kind) => ruleset.kind(&kind.heading.name.text).map(Reader::Kind),
        Declared::Table(table) => match ruleset.item(&table.heading.name.text)? {
            Item::Table(table) => Some(Reader::Table(table)),
            _ => None,
        },
        Declared::Test(test) => ruleset.model.tests.iter().position(|own| own.span == test.name.span).map(Reader::Test),
        _ => None,
    })
}

/// A text's span without its quotes, which may be curly ones.
pub(super) fn inside_quotes(ruleset: &Ruleset, text: Span) -> Span {
    let (mut inside, range) = (ruleset.sources.text(text).chars(), text.range());
    let start = range.start + inside.next().map_or(0, char::len_utf8);
    inside.next_back();
    Span::new(text.file, start..start + inside.as_str().len())
}
