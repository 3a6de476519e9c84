//! A file's outline, and the search for a name in the whole workspace.

use std::collections::HashSet;
use std::time::Duration;

use effects_core::source::FileId;
use effects_editor::Symbol;
use gen_lsp_types::{
    BaseSymbolInformation, DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse, SymbolInformation,
    WorkspaceSymbolParams,
};

use super::styles::style;
use crate::client::Client;
use crate::loaded::Depth;
use crate::rulesets::Rulesets;
use crate::view::View;

const MOST_FOUND: usize = 500;
/// Besides those of the open documents.
const MOST_RULESETS: usize = 50;
/// Each letter of a query is a request, and they share one reading of the workspace.
const ONE_SEARCH: Duration = Duration::from_secs(10);

pub(super) fn of_document(view: &View<'_>, file: FileId, _: &DocumentSymbolParams) -> DocumentSymbolResponse {
    let symbols = view.snapshot.symbols(file);
    if view.client.can("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport") {
        DocumentSymbolResponse::DocumentSymbolList(nested(view, symbols))
    } else {
        DocumentSymbolResponse::SymbolInformationList(flat(view, &symbols, None, &|_| true))
    }
}

/// A name is found if it has the letters of the query in their order, in any case.
pub(super) fn of_workspace(
    client: &Client,
    rulesets: &mut Rulesets,
    params: &WorkspaceSymbolParams,
) -> Vec<SymbolInformation> {
    rulesets.forget_unwatched(ONE_SEARCH);
    let query = params.query.to_lowercase();
    let is_found = |name: &str| {
        let mut letters = name.chars().flat_map(char::to_lowercase);
        query.chars().all(|wanted| letters.any(|letter| letter == wanted))
    };
    let others = rulesets.finder.all().into_iter().take(MOST_RULESETS);
    let mains: Vec<_> = rulesets.owners.values().cloned().chain(others).collect();
    let (workspace, mut seen, mut found) = (rulesets.workspace.clone(), HashSet::new(), Vec::new());
    for main in mains {
        let loaded = rulesets.load(&main, Depth::Quick);
        let view = View::new(client, &workspace, &loaded);
        for file in view.sources().ids().filter(|&file| seen.insert(view.sources()[file].path.clone())) {
            found.extend(flat(&view, &view.snapshot.symbols(file), None, &is_found));
        }
    }
    found.sort_by_cached_key(|symbol| {
        let name = symbol.base_symbol_information.name.to_lowercase();
        (name != query, !name.starts_with(&query), !name.contains(&query))
    });
    found.truncate(MOST_FOUND);
    found
}

#[expect(deprecated, reason = "the struct has no default for the field")]
fn nested(view: &View<'_>, symbols: Vec<Symbol>) -> Vec<DocumentSymbol> {
    let named = symbols.into_iter().filter(|symbol| !symbol.name.trim().is_empty());
    let symbols = named.map(|Symbol { name, category, detail, span, name_span, children }| DocumentSymbol {
        name,
        detail,
        kind: style(category).symbol,
        range: view.range(span),
        selection_range: view.range(name_span),
        children: (!children.is_empty()).then(|| nested(view, children)),
        tags: None,
        deprecated: None,
    });
    symbols.collect()
}

#[expect(deprecated, reason = "the struct has no default for the field")]
fn flat(
    view: &View<'_>,
    symbols: &[Symbol],
    parent: Option<&str>,
    is_wanted: &dyn Fn(&str) -> bool,
) -> Vec<SymbolInformation> {
    let mut all = Vec::new();
    for Symbol { name, category, name_span, children, .. } in symbols {
        if let Some(location) = is_wanted(name).then(|| view.location(*name_span)).flatten() {
            let (name, kind, container_name) = (name.clone(), style(*category).symbol, parent.map(str::to_owned));
            let base_symbol_information = BaseSymbolInformation { name, kind, tags: None, container_name };
            all.push(SymbolInformation { location, base_symbol_information, deprecated: None });
        }
        all.extend(flat(view, children, Some(name), is_wanted));
    }
    all
}
