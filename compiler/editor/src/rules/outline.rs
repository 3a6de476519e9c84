//! What a file declares.

use effects_core::source::{FileId, Span};
use effects_language::syntax::{Declaration, Declared, Rows, Word};

use super::describe::detail;
use super::ruleset::Ruleset;
use crate::answers::{Category, Symbol};

pub(super) fn symbols(ruleset: &Ruleset, file: FileId) -> Vec<Symbol> {
    match ruleset.tree(file) {
        Some(tree) => of_declarations(ruleset, &tree.declarations),
        None => of_sheet(ruleset, file),
    }
}

fn of_sheet(ruleset: &Ruleset, file: FileId) -> Vec<Symbol> {
    let values = ruleset.model.kinds.iter().flat_map(|kind| kind.values.iter().map(move |value| (kind, value)));
    let declared = values.filter_map(|(kind, value)| {
        let name = Word { span: value.span.filter(|span| span.file == file)?, text: value.rule_name.clone() };
        Some(Symbol { detail: Some(kind.name.rule_name.clone()), ..leaf(&name, Category::Value) })
    });
    declared.collect()
}

fn of_declarations(ruleset: &Ruleset, declarations: &[Declaration]) -> Vec<Symbol> {
    let each = declarations.iter().flat_map(|declaration| match &declaration.declared {
        Declared::Clocks(clocks) => clocks.iter().map(|clock| leaf(&clock.name, Category::Clock)).collect(),
        _ => Vec::from_iter(of_declaration(ruleset, declaration)),
    });
    each.collect()
}

fn of_declaration(ruleset: &Ruleset, Declaration { declared, span, .. }: &Declaration) -> Option<Symbol> {
    let named = |category| declared.keyword_and_heading().1.map(|heading| leaf(&heading.name, category));
    let item = |category| {
        let symbol = named(category)?;
        let detail = ruleset.item(&symbol.name).map(|item| detail(&ruleset.model, item));
        Some(Symbol { detail: detail.filter(|detail| !detail.is_empty()), ..symbol })
    };
    let symbol = match declared {
        Declared::Kind(kind) => {
            let values = if let Rows::Written(values) = &kind.values { &values[..] } else { &[] };
            let attributes = kind.heading.parameters.iter().map(|attribute| leaf(&attribute.name, Category::Attribute));
            let values = values.iter().map(|(value, _)| leaf(&value.name, Category::Value));
            Symbol { children: attributes.chain(values).collect(), ..named(Category::Kind)? }
        }
        Declared::With(parameters, inside) => {
            let names: Vec<_> = parameters.iter().map(|parameter| parameter.name.text.as_str()).collect();
            let name = Word { text: format!("with {}", names.join(", ")), span: parameters.first()?.name.span };
            Symbol { children: of_declarations(ruleset, inside), ..leaf(&name, Category::Section) }
        }
        Declared::Fact(_) => item(Category::Fact)?,
        Declared::Let(_) => item(Category::Formula)?,
        Declared::Table(_) => item(Category::Table)?,
        Declared::Effect(_) => item(Category::Effect)?,
        Declared::Modifier(_) => item(Category::Modifier)?,
        Declared::Rule(_) => named(Category::Rule)?,
        Declared::Group(_) => named(Category::Group)?,
        // An editor refuses a symbol without a name.
        Declared::Test(test) if !test.name.text.trim().is_empty() => leaf(&test.name, Category::Test),
        _ => return None,
    };
    Some(Symbol { span: Span::to(*span, symbol.name_span), ..symbol })
}

fn leaf(name: &Word, category: Category) -> Symbol {
    Symbol {
        name: name.text.clone(),
        category,
        detail: None,
        span: name.span,
        name_span: name.span,
        children: Vec::new(),
    }
}
