//! What a rename cannot see to, and so must say.

use std::collections::BTreeSet;
use std::path::Path;

use effects_core::diagnostic::MOST_LISTED;
use effects_core::source::{Memory, Sources, Span};

use super::mentions::{Thing, is_same};
use super::ruleset::Ruleset;
use super::site::Scope;
use super::wanted::Wanted;

/// `renamed` are the places that the rename changes.
pub(super) fn warnings(ruleset: &Ruleset, thing: &Thing, renamed: &[Span], memory: &Memory) -> Vec<String> {
    let (sources, name) = (ruleset.sources(), &thing.name);
    let place = |span: Span| format!("{}:{}", sources[span.file].name, sources[span.file].line(span));

    let sites = ruleset.scopes().flat_map(Scope::sites).filter(|site| is_same(&site.name(), name));
    let doubtful = sites.filter(|&site| {
        let may_name = !site.cell.is_text() || matches!(ruleset.wanted(site), Wanted::Unknown);
        may_name && ruleset.dialect().declared(site).is_none()
    });
    let strays = ruleset.scopes().flat_map(|scope| &scope.section.strays).copied();
    let strays = strays.filter(|stray| is_same(&stray.name(ruleset.texts()), name));
    let doubtful = doubtful.map(|site| site.cell).chain(strays).map(|cell| place(cell.span));

    let includes = ruleset.parts().flat_map(|part| &part.outline.includes);
    let missing = includes.filter(|(_, file)| file.is_none()).map(|(name, _)| sources.text(name.inner).to_owned());

    let files: BTreeSet<_> = renamed.iter().map(|span| span.file).collect();
    let is_own = |path: &Path| sources.folder().is_some_and(|folder| path.starts_with(folder));
    let shared = files.into_iter().map(|file| &sources[file]).filter(|file| !is_own(&file.path));

    [
        (format!("Scripts are not changed, and these have `{name}`"), in_scripts(sources, name, memory)),
        (format!("These have `{name}` too, where its meaning is not known, and are not changed"), doubtful.collect()),
        (format!("These includes were not found, and may have `{name}`"), missing.collect()),
        (
            "These files change too, and other rulesets may read them".to_owned(),
            shared.map(|file| file.name.clone()).collect(),
        ),
    ]
    .into_iter()
    .filter(|(_, places)| !places.is_empty())
    .map(|(sentence, places)| format!("{sentence}: {}.", some_of(&places)))
    .collect()
}

/// The lines of the ruleset's Lua scripts that have the name in quotes.
fn in_scripts(ruleset: &Sources, name: &str, memory: &Memory) -> Vec<String> {
    let Some(folder) = ruleset.folder() else { return Vec::new() };
    let mut scripts = Sources::with_memory(folder, memory);
    for script in scripts.open_folder(&[folder.to_owned()], "lua") {
        // A script that cannot be read has no name to find.
        let _ = scripts.find(&script);
    }
    let has_it = |line: &str| ['"', '\''].into_iter().any(|quote| line.split(quote).any(|text| is_same(text, name)));
    let places = scripts.files().flat_map(|script| {
        let lines = script.text.lines().zip(1..).filter(|(line, _)| has_it(line));
        lines.map(|(_, number)| format!("{}:{number}", script.name))
    });
    places.collect()
}

fn some_of(places: &[String]) -> String {
    let shown = places[..places.len().min(MOST_LISTED)].join(", ");
    if places.len() > MOST_LISTED { format!("{shown} and {} more", places.len() - MOST_LISTED) } else { shown }
}
