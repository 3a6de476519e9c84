//! Gives a name a new one, in every file and cell. The edited ruleset is analysed before the edits are given.

mod former;
mod proof;
mod spelling;

use std::collections::BTreeSet;

use effects_core::model::Symbol;
use effects_core::source::Span;

use self::spelling::Spelling;
use super::glossary;
use super::index::{Index, Meaning, Mention};
use super::ruleset::Ruleset;
use super::words::{Form, words};
use crate::answers::{Position, Rename};

pub(super) fn rename(ruleset: &Ruleset, index: &Index, at: Position, typed: &str) -> Result<Rename, String> {
    let target = target(ruleset, index, at)?;
    let spelling = Spelling::new(ruleset, target, typed.trim())?;
    let references = index.references(&tied(ruleset, index, target));
    let mut edits: Vec<_> = references.iter().map(|reference| spelling.edit(*reference)).collect();
    edits.retain(|edit| edit.replacement != ruleset.sources.text(edit.span));
    if edits.is_empty() {
        return Ok(Rename::default());
    }
    let mut offer = None;
    if let Meaning::Symbol(symbol) = target.meaning {
        match former::swap(ruleset, symbol, &spelling.declared) {
            Some(swap) => edits.push(swap),
            None => offer = former::offer(ruleset, symbol, &spelling.declared),
        }
    }
    let offer = offer.filter(|offer| proof::prove(ruleset, index, edits.iter().chain(&offer.edits)).is_ok());
    if offer.is_none() {
        proof::prove(ruleset, index, edits.iter())?;
    }
    Ok(Rename { edits, offer, warnings: Vec::new() })
}

/// The name at the cursor, if all its mentions are known.
pub(super) fn target(ruleset: &Ruleset, index: &Index, at: Position) -> Result<Mention, String> {
    let mention = *index.at(at).first().ok_or("There is no name of this ruleset here.")?;
    let (name, may_be_in_cells) = match mention.meaning {
        Meaning::File(_) => return Err("Rename the file itself, and then write its new name here.".to_owned()),
        Meaning::Symbol(symbol) => (
            symbol.spelt(&ruleset.model),
            matches!(symbol, Symbol::Value(..) | Symbol::Attribute(..) | Symbol::Variable(_)),
        ),
        Meaning::Rule(span) | Meaning::Test(span) => (ruleset.sources.text(span), false),
    };
    let mut errors = ruleset.errors().filter_map(|error| error.span);
    let in_sheet = || errors.find(|span| may_be_in_cells && ruleset.tree(span.file).is_none());
    match unread_mention(ruleset, index, name).or_else(in_sheet) {
        Some(span) => {
            let (file, line) = (&ruleset.sources[span.file].shown, ruleset.sources[span.file].line(span));
            Err(format!("Mend the mistake in line {line} of `{file}` first. It may hide a mention of `{name}`."))
        }
        None => Ok(mention),
    }
}

/// Where `name` stands in text that a mistake kept from being understood.
fn unread_mention(ruleset: &Ruleset, index: &Index, name: &str) -> Option<Span> {
    ruleset.errors().next()?;
    let all = ruleset.trees.iter().flat_map(|tree| words(tree, &ruleset.sources[tree.id].text));
    let mut alike = all.filter(|&(span, form)| form == Form::Word && ruleset.sources.text(span) == name);
    let is_unread = |span: Span| index.at(Position { file: span.file, offset: span.range().start }).is_empty();
    // An attribute may be spelt as a keyword is.
    let is_keyword = glossary::keyword(name).is_some();
    let has_error = |span: Span| ruleset.errors().any(|error| error.span.is_some_and(|own| own.file == span.file));
    alike.find(|&(span, _)| is_unread(span) && (!is_keyword || has_error(span))).map(|(span, _)| span)
}

/// What must keep one name with `target`. An argument is left out by its name, and one line may have several effects.
fn tied(ruleset: &Ruleset, index: &Index, target: Mention) -> Vec<Meaning> {
    let model = &ruleset.model;
    let Meaning::Symbol(Symbol::Variable(variable)) = target.meaning else { return vec![target.meaning] };
    let is_alike = |mention: &&Mention| match mention.meaning {
        Meaning::Symbol(Symbol::Variable(other)) => model[other].name == model[variable].name,
        _ => false,
    };
    let alike: Vec<_> = index.mentions.iter().chain(&index.left_out).filter(is_alike).collect();
    // A place that means several parameters at once ties their names together.
    let mut knots: Vec<_> = alike.chunk_by(|a, b| a.span == b.span).filter(|knot| knot.len() > 1).collect();
    let mut tied = BTreeSet::from([target.meaning]);
    loop {
        let before = knots.len();
        knots.retain(|knot| {
            let is_reached = knot.iter().any(|mention| tied.contains(&mention.meaning));
            tied.extend(knot.iter().map(|mention| mention.meaning).filter(|_| is_reached));
            !is_reached
        });
        if knots.len() == before {
            return tied.into_iter().collect();
        }
    }
}
