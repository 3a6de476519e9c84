//! Reads any bytes as a spreadsheet. A refusal has a place, no row is lost, and how the file was saved changes nothing.
//!
//! The first byte chooses what reads the rest.

#![no_main]

use effects_compiler::analysis::Analysis;
use effects_compiler::language::{Layout, Reader};
use effects_compiler::model::{KindId, Model, TableId};
use effects_compiler::options::Options;
use effects_compiler::source::SourceFile;
use effects_fuzz::messages;

const GOODS: &str = "kind Good { Salt, Tea, RawSilk }";
const READERS: [(Reader, &str); 6] = [
    (Reader::Kind(KindId(0)), "kind Ship from 's.csv'"),
    (
        Reader::Kind(KindId(0)),
        "kind Ship(hold: number, top_speed: decimal?, cargo: set Good, armed: flag, twin: Ship?) from 's.csv'",
    ),
    (Reader::Table(TableId(0)), "table Toll(depth: number): decimal? from 's.csv'"),
    (Reader::Table(TableId(0)), "table Drag(depth: 0..999): 0.0..9999.0 smooth from 's.csv'"),
    (Reader::Table(TableId(0)), "table Duty(depth: 0..9, good: Good): 0..9999? from 's.csv'"),
    (Reader::Test(0), "test 'rows'(hold: 1..99, top_speed: decimal) from 's.csv' { expect hold > top_speed }"),
];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&choice, bytes)) = input.split_first() else { return };
    let (reader, declaration) = READERS[usize::from(choice) % READERS.len()];
    let analysis = read(declaration, bytes);
    messages::check(&analysis);
    assert!(analysis.problems.iter().all(|problem| problem.span.is_some()), "no place: {:?}", analysis.problems);

    let (Some(model), Some(file)) = (&analysis.model, analysis.sources.found("s.csv")) else { return };
    let sheet = &analysis.sources[file];
    if let Some(layout) = Layout::new(model, reader, file, &sheet.text) {
        for (span, _) in (0..sheet.text.len()).step_by(1 + sheet.text.len() / 16).filter_map(|at| layout.at(at)) {
            assert!(sheet.text.get(span.range()).is_some(), "an editor gets a bad place: {span:?}");
        }
    }
    if let Some(contents) = contents(&analysis) {
        assert_no_row_is_lost(model, reader, sheet);
        let on_windows = format!("\u{feff}{}\r\n\r\n", sheet.text.replace('\n', "\r\n"));
        let utf16: Vec<_> = on_windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(self::contents(&read(declaration, &utf16)), Some(contents), "saved again");
    }
});

fn read(declaration: &str, sheet: &[u8]) -> Analysis {
    let mut options = Options { reads_test_rows: true, ..Options::default() };
    options.memory.without_disk = true;
    options.memory.insert("main.rules".as_ref(), format!("{}\n{GOODS}\n", declaration.replace('\'', "\"")).as_bytes());
    options.memory.insert("s.csv".as_ref(), sheet);
    Analysis::new("main.rules".as_ref(), &options)
}

/// All that was read, unless the sheet was refused.
fn contents(analysis: &Analysis) -> Option<String> {
    let model = analysis.model.as_ref().filter(|_| !analysis.problems.iter().any(|problem| problem.is_error))?;
    let kind = &model[KindId(0)];
    let names: Vec<_> = kind.values.iter().map(|name| (&name.rule_name, &name.aliases)).collect();
    let attributes: Vec<_> = kind.attributes.iter().map(|attribute| &attribute.cells).collect();
    let tables: Vec<_> = model.tables.iter().map(|table| &table.cells).collect();
    let runs: Vec<_> = model.tests.iter().flat_map(|test| &test.runs).map(|run| (run.row, &run.arguments)).collect();
    Some(format!("{names:?} {attributes:?} {tables:?} {runs:?}"))
}

/// Without quotes a line is a row, so each line with a letter or a digit must count, from the first that does.
fn assert_no_row_is_lost(model: &Model, reader: Reader, sheet: &SourceFile) {
    let spans: Vec<_> = match reader {
        _ if sheet.text.contains('"') => return,
        Reader::Kind(kind) => model[kind].values.iter().map(|name| name.span.unwrap()).collect(),
        Reader::Test(test) => model.tests[test].runs.iter().map(|run| run.span).collect(),
        Reader::Table(_) => return,
    };
    let line_of = |offset: usize| sheet.text[..offset].matches('\n').count();
    let read: Vec<_> = spans.iter().map(|span| line_of(span.range().start)).collect();
    for (number, line) in sheet.text.split('\n').enumerate().skip(read[0]) {
        assert!(read.contains(&number) || !line.contains(char::is_alphanumeric), "a row is lost: {line:?}");
    }
}
