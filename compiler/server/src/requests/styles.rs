//! The protocol's icon and colour for each category of word.

use effects_editor::Category;
use gen_lsp_types::{CompletionItemKind as Item, MarkupContent, MarkupKind, SymbolKind as Symbol};

use crate::lines::narrow;

/// All are the protocol's own, so every theme colours them.
pub(crate) const TOKEN_TYPES: [&str; 15] = [
    "enum",
    "enumMember",
    "property",
    "variable",
    "function",
    "macro",
    "namespace",
    "class",
    "event",
    "parameter",
    "keyword",
    "number",
    "string",
    "comment",
    "struct",
];

pub(super) struct Style {
    pub(super) item: Item,
    pub(super) symbol: Symbol,
    /// A position among [`TOKEN_TYPES`].
    pub(super) token: u32,
}

pub(super) fn style(category: Category) -> Style {
    let (item, symbol, token) = match category {
        Category::Kind => (Item::Enum, Symbol::Enum, "enum"),
        Category::Value => (Item::EnumMember, Symbol::EnumMember, "enumMember"),
        Category::Attribute => (Item::Field, Symbol::Field, "property"),
        Category::Key => (Item::Property, Symbol::Key, "property"),
        Category::Fact | Category::Variable => (Item::Variable, Symbol::Variable, "variable"),
        Category::Table => (Item::Function, Symbol::Array, "function"),
        Category::Formula => (Item::Function, Symbol::Function, "function"),
        Category::Effect => (Item::Struct, Symbol::Struct, "struct"),
        Category::Rule => (Item::Method, Symbol::Method, "macro"),
        Category::Group | Category::Section => (Item::Module, Symbol::Namespace, "namespace"),
        Category::Clock => (Item::Unit, Symbol::Event, "event"),
        Category::Modifier => (Item::Class, Symbol::Class, "class"),
        Category::Test => (Item::Method, Symbol::Method, "string"),
        Category::Parameter => (Item::Variable, Symbol::Variable, "parameter"),
        Category::File => (Item::File, Symbol::File, "string"),
        Category::Keyword => (Item::Keyword, Symbol::Key, "keyword"),
        Category::Number => (Item::Value, Symbol::Number, "number"),
        Category::Text => (Item::Text, Symbol::String, "string"),
        Category::Comment => (Item::Text, Symbol::String, "comment"),
    };
    let token = TOKEN_TYPES.iter().position(|&known| known == token).expect("each is in the legend");
    Style { item, symbol, token: narrow(token) }
}

pub(super) fn markdown(value: String) -> MarkupContent {
    MarkupContent { kind: MarkupKind::Markdown, value }
}
