//! Definitions, references and a file's outline.

use effects_core::source::{FileId, Span};
use effects_freeciv::syntax::TokenKind;

use super::mentions::Standing;
use super::part::Declaration;
use super::ruleset::Ruleset;
use super::site::Scope;
use crate::answers::{Category, Position, Reference, Symbol};

impl Ruleset {
    pub(super) fn definition(&self, at: Position) -> Option<Span> {
        if let Some(file) = self.file_named_at(at) {
            return Some(Span::new(file, 0..0));
        }
        let thing = self.mention_at(at)?.thing;
        Some(self.find(&thing.list, &thing.name)?.1.span)
    }

    fn file_named_at(&self, at: Position) -> Option<FileId> {
        let mut includes = self.part_with(at.file)?.outline.includes.iter();
        includes.find(|(name, _)| at.touches(name.span)).and_then(|&(_, file)| file).or_else(|| {
            let cell = self.site_at(at).map(|site| site.cell).filter(|cell| cell.kind == TokenKind::FileText)?;
            self.sources().found(self.sources().text(cell.inner))
        })
    }

    pub(super) fn references(&self, at: Position) -> Vec<Reference> {
        let mentions = self.mention_at(at).into_iter().flat_map(|mention| self.mentions_of(&mention.thing));
        mentions.map(|it| Reference { span: it.span, is_declaration: it.standing == Standing::Declaration }).collect()
    }

    /// A section goes by the name that it declares, which is the one that an author searches for.
    pub(super) fn symbols(&self, file: FileId) -> Vec<Symbol> {
        let Some(part) = self.part_with(file) else { return Vec::new() };
        let scopes = part.scopes(self.texts()).enumerate().filter(|(_, scope)| scope.section.span.file == file);
        let symbols = scopes.filter(|(_, scope)| !scope.name.trim().is_empty()).map(|(position, scope)| {
            let all = part.declarations();
            let own = all[all.partition_point(|it| it.section < position)..].iter();
            let own = own.take_while(|it| it.section == position).filter(|it| it.span.file == file);
            let (whole, listed): (Vec<_>, Vec<_>) = own.partition(|it| it.is_whole_section);
            let symbol = whole.first().map_or_else(|| of_section(scope), |declared| of_declaration(declared));
            Symbol { span: scope.section.span, children: listed.into_iter().map(of_declaration).collect(), ..symbol }
        });
        symbols.collect()
    }
}

fn of_section(scope: Scope<'_>) -> Symbol {
    let is_rule = scope.name.starts_with("effect_") || scope.name.contains("enabler_");
    let subject = is_rule.then(|| ["type", "name", "action"].into_iter().find_map(|key| scope.value(key))).flatten();
    Symbol {
        name: scope.name.to_owned(),
        category: if is_rule { Category::Rule } else { Category::Section },
        detail: subject.map(Into::into),
        span: scope.section.span,
        name_span: scope.section.header.inner,
        children: Vec::new(),
    }
}

fn of_declaration(Declaration { list, name, span, .. }: &Declaration) -> Symbol {
    let (name, detail) = (name.clone(), Some(list.what.to_owned()));
    Symbol { name, category: list.category(), detail, span: *span, name_span: *span, children: Vec::new() }
}
