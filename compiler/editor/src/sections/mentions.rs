//! What each name refers to, and where a thing is named.

use effects_core::source::Span;

use super::part::{Declaration, Part};
use super::ruleset::Ruleset;
use super::site::{Scope, Site};
use super::wanted::{List, TERRAINS, Wanted};
use crate::answers::Position;

/// Something with a name. It may be declared, built in or unknown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Thing {
    pub(super) list: List,
    /// As it is declared or built in.
    pub(super) name: String,
}

pub(super) struct Mention {
    pub(super) thing: Thing,
    /// Without quotes.
    pub(super) span: Span,
    pub(super) standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Declaration,
    Declared,
    BuiltIn,
    Unknown,
}

impl Ruleset {
    pub(super) fn wanted(&self, site: Site<'_>) -> Wanted<'_> {
        self.dialect().wanted(site, &|| self.main())
    }

    pub(super) fn find(&self, list: &List, name: &str) -> Option<(&Part, &Declaration)> {
        let part = self.part_declaring(list)?;
        Some((part, part.find(list, name)?))
    }

    pub(super) fn scopes(&self) -> impl Iterator<Item = Scope<'_>> {
        self.parts().flat_map(|part| part.scopes(self.texts()))
    }

    pub(super) fn site_at(&self, at: Position) -> Option<Site<'_>> {
        let mut sites = self.part_with(at.file)?.scopes(self.texts()).flat_map(Scope::sites);
        sites.find(|site| at.touches(site.cell.span))
    }

    /// The cursor may be on the quotes around it.
    pub(super) fn mention_at(&self, at: Position) -> Option<Mention> {
        let Some(site) = self.site_at(at) else {
            let mut scopes = self.part_with(at.file)?.scopes(self.texts());
            return self.mention_in_header(scopes.find(|scope| at.touches(scope.section.header.span))?);
        };
        let whole = site.cell.name_span(site.scope.texts);
        self.mentions_in(site).into_iter().find(|mention| mention.span == whole || at.touches(mention.span))
    }

    /// In the order of the files, each once.
    pub(super) fn mentions_of(&self, thing: &Thing) -> Vec<Mention> {
        let headers = self.scopes().filter_map(|scope| self.mention_in_header(scope));
        let may_hold_it = |site: &Site<'_>| {
            let name = site.name();
            is_same(&name, &thing.name) || (thing.list == TERRAINS && name.contains('('))
        };
        let values = self.scopes().flat_map(Scope::sites).filter(may_hold_it).flat_map(|site| self.mentions_in(site));
        let is_it = |mention: &Mention| match mention.standing {
            Standing::Unknown => mention.thing.list == thing.list && is_same(&mention.thing.name, &thing.name),
            Standing::Declaration | Standing::Declared | Standing::BuiltIn => mention.thing == *thing,
        };
        let mut mentions: Vec<_> = headers.chain(values).filter(is_it).collect();
        mentions.sort_by_key(|mention| mention.span);
        mentions.dedup_by_key(|mention| mention.span);
        mentions
    }

    pub(super) fn mentions_in(&self, site: Site<'_>) -> Vec<Mention> {
        let (name, span) = (site.name(), site.cell.name_span(site.scope.texts));
        if !site.cell.is_text() || name.is_empty() {
            return Vec::new();
        }
        if let Some((list, _)) = self.dialect().declared(site) {
            return vec![Mention { standing: Standing::Declaration, ..self.resolve(&name, span, &[list], &[]) }];
        }
        match self.wanted(site) {
            Wanted::Name { lists, words } => vec![self.resolve(&name, span, &lists, &words)],
            Wanted::City => self.terrains_around(span),
            Wanted::Boolean | Wanted::Free | Wanted::Unknown => Vec::new(),
        }
    }

    fn mention_in_header(&self, scope: Scope<'_>) -> Option<Mention> {
        let thing = Thing { list: self.dialect().declared_by_header(scope)?, name: scope.name.to_owned() };
        Some(Mention { thing, span: scope.section.header.inner, standing: Standing::Declaration })
    }

    fn resolve(&self, name: &str, span: Span, lists: &[List], words: &[&str]) -> Mention {
        let declared = lists.iter().find_map(|list| self.find(list, name));
        let (list, name, standing) = match (declared, words.iter().find(|word| is_same(word, name))) {
            (Some((_, declared)), _) => (&declared.list, &*declared.name, Standing::Declared),
            (None, Some(word)) => (&lists[0], *word, Standing::BuiltIn),
            (None, None) => (&lists[0], name, Standing::Unknown),
        };
        Mention { thing: Thing { list: list.clone(), name: name.to_owned() }, span, standing }
    }

    /// `Dover (ocean, !forests)` names two: a hint may be negated, and in the plural.
    fn terrains_around(&self, city: Span) -> Vec<Mention> {
        let text = self.sources().text(city);
        let Some((name, hints)) = text.split_once('(') else { return Vec::new() };
        let mut start = city.range().start + name.len() + 1;
        let mention = |hint: &str| {
            let word = hint.trim_start_matches([' ', '!']);
            let offset = start + hint.len() - word.len();
            start += hint.len() + 1;
            let mut spellings = [Some(word.trim_end()), word.trim_end().strip_suffix(['s', 'S'])].into_iter().flatten();
            let word = spellings.find(|word| self.find(&TERRAINS, word).is_some())?;
            Some(self.resolve(word, Span::new(city.file, offset..offset + word.len()), &[TERRAINS], &[]))
        };
        hints.split(')').next().unwrap_or_default().split(',').filter_map(mention).collect()
    }
}

/// Whether two names differ only in case.
pub(super) fn is_same(one: &str, other: &str) -> bool {
    one.eq_ignore_ascii_case(other)
        || (!one.is_ascii() && !other.is_ascii() && one.to_lowercase() == other.to_lowercase())
}
