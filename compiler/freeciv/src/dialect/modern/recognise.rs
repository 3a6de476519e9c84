//! Tells the version of a ruleset, and finds the file that holds its rules.

use super::version::Version;
use crate::dialect::context::{Context, options, options_span};
use crate::syntax::{Document, Section};
use effects_core::diagnostic::{Problem, Report};
use effects_core::source::{FileId, Span};

const RULES_FILE: &str = "effects.ruleset";

pub(super) fn version(skimmed: &Document, context: &mut Context<'_>) -> Option<&'static str> {
    // A mod often takes its `[datafile]` from the ruleset that it includes.
    let whole = options(skimmed).is_empty().then(|| read_in_silence(context.main, context));
    let document = whole.as_ref().unwrap_or(skimmed);
    // The buildings of 2.0 have the same `options` as those of 2.1 and 2.2, but no genus.
    let has_genus = document.sections_named("building_").any(|building| building.entry("genus").is_some());
    if has_genus && matches!(options(document)[..], [] | ["1.10.1" | "+1.10.1"]) {
        context.search_parent();
        let rules = context.sources.find_sibling(RULES_FILE).ok().map(|file| read_in_silence(file, context));
        let version = rules.and_then(|rules| stated_version(&rules, context));
        return Some(version.unwrap_or_else(|| early_version(document, context)).name());
    }
    stated_version(document, context).map(Version::name)
}

fn stated_version(document: &Document, context: &mut Context<'_>) -> Option<Version> {
    options(document).into_iter().find_map(|word| match word.trim_start_matches('+') {
        "Freeciv-ruleset-Devel-2017.Jan.02" => Some(Version::F21),
        "1.0" => Some(early_version(document, context)),
        word => Version::named(word.strip_prefix("Freeciv-")?.strip_suffix("-ruleset")?),
    })
}

/// An error for `options` that rightly name a later version, or a snapshot from before a release.
pub(in crate::dialect) fn unknown_release(skimmed: &Document, main: FileId) -> Option<Problem> {
    let (word, stated) = options(skimmed).into_iter().find_map(|word| {
        let mut parts = word.trim_start_matches('+').strip_prefix("Freeciv-")?.split('-');
        Some((word, parts.find_map(|part| Some((part, release_number(part)?)))?))
    })?;
    let (newest, (name, number)) = (Version::V3_2, stated);
    // A number past the next major version is more likely a slip.
    let is_later = release_number(newest.name()).is_some_and(|known| known < number && number.0 <= known.0 + 1);
    let (message, nearest) = if is_later {
        (format!("this ruleset is for Freeciv {name}, which is newer than any version that `effects` knows"), newest)
    } else {
        let version = Version::named(name).filter(|_| word.contains("-Devel"))?;
        (format!("this ruleset is for a development snapshot of {version}"), version)
    };
    let help = format!("read it as {nearest} with the `dialect` option (`--dialect {}`)", nearest.name());
    Some(Problem::error(options_span(skimmed, main), message).help(help))
}

fn release_number(text: &str) -> Option<(u32, u32)> {
    let (major, minor) = text.split_once('.')?;
    major.parse().ok().zip(minor.parse().ok())
}

fn read_in_silence(file: FileId, context: &mut Context<'_>) -> Document {
    context.search_parent();
    context.reader.read(context.sources, file, Version::V2_2.flavor(), &mut Report::default())
}

/// 2.1 and 2.2 have the same `options`.
fn early_version(document: &Document, context: &mut Context<'_>) -> Version {
    context.search_parent();
    let is_first = if let Ok(units) = context.sources.find_sibling("units.ruleset") {
        read_in_silence(units, context).sections_named("unitclass_").next().is_none()
    } else {
        let mut effects = document.sections_named("effect_").filter_map(|rule| rule.text("name"));
        effects.any(|effect| ["No_Sink_Deep", "Empire_Size_Mod"].iter().any(|old| old.eq_ignore_ascii_case(effect)))
    };
    if is_first { Version::V2_1 } else { Version::V2_2 }
}

/// Reads the rules. If the user named another file of the ruleset, they are in its effects.ruleset.
pub(super) fn rules_document(version: Version, context: &mut Context<'_>) -> Document {
    let mut report = Report::default();
    let document = context.reader.read(context.sources, context.main, version.flavor(), &mut report);
    let defines_names = |section: &Section| {
        let prefixes = ["building_", "advance_", "government_", "terrain_", "unit_", "specialist_", "style_", "nation"];
        prefixes.iter().any(|prefix| section.name.starts_with(prefix)) || matches!(&*section.name, "about" | "actions")
    };
    if document.sections_named("effect_").next().is_some() || !document.sections.iter().any(defines_names) {
        context.report.extend(report.finish());
        return document;
    }
    context.read_sibling(RULES_FILE, version.flavor()).unwrap_or_else(|| {
        let message = format!("this file holds no rules: {version} keeps them in {RULES_FILE}");
        let problem = Problem::error(Span::new(context.main, 0..0), message);
        context.report.push(problem.help(format!("put {RULES_FILE} beside this file")));
        Document::default()
    })
}
