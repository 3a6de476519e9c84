//! Turns what a manual says into its files. The templates escape all that they show.

mod help;
mod layout;
mod picture;
mod plot;
mod search;

use askama::Template;
use askama::filters::HtmlSafe;
use effects_compiler::text::printable;

use super::content::{Block, Cell, Manual, Page, Style, Table, Text};
use super::form::Forms;

const ASSETS: [(&str, &str); 3] = [
    ("manual.css", include_str!("../../../templates/manual.css")),
    ("manual.js", include_str!("../../../templates/manual.js")),
    ("search.js", include_str!("../../../templates/search.js")),
];

/// Every file of the manual: its name and its text.
pub fn files(manual: &Manual, title: &str, forms: &Forms<'_>) -> askama::Result<Vec<(String, String)>> {
    let menu = MenuHtml { manual }.render()?;
    let frame = |page, body, needs| PageHtml { site: title, menu: &menu, page, body, needs }.render();
    let mut files = Vec::new();
    for page in &manual.pages {
        let mut needs = Vec::new();
        let body = blocks(&page.blocks, forms, &mut needs)?;
        files.push((page.address.file(), frame(page, body, needs)?));
    }
    let search = search::page();
    let needs = search::SCRIPTS.map(str::to_owned).to_vec();
    files.push((search.address.file(), frame(&search, search::BODY.to_owned(), needs)?));
    files.extend(search::files(manual));
    files.extend(ASSETS.map(|(name, text)| (name.to_owned(), text.to_owned())));
    files.extend(forms.files());
    Ok(files)
}

/// Adds to `needs` the scripts and style sheets of any form among them.
fn blocks(all: &[Block], forms: &Forms<'_>, needs: &mut Vec<String>) -> askama::Result<String> {
    let mut html = String::new();
    for block in all.iter().filter(|block| !block.is_empty()) {
        let inner = match block {
            Block::Folded(_, folded) => blocks(folded, forms, needs)?,
            Block::Form(effect) => forms.form(*effect).map_or_else(String::new, |form| {
                needs.extend(form.needs);
                form.html
            }),
            _ => String::new(),
        };
        BlockHtml { block, inner }.render_into(&mut html)?;
        html.push('\n');
    }
    Ok(html)
}

#[derive(Template)]
#[template(path = "page.html")]
struct PageHtml<'a> {
    site: &'a str,
    menu: &'a str,
    page: &'a Page,
    body: String,
    needs: Vec<String>,
}

#[derive(Template)]
#[template(path = "menu.html")]
struct MenuHtml<'a> {
    manual: &'a Manual,
}

#[derive(Template)]
#[template(path = "block.html", whitespace = "suppress")]
struct BlockHtml<'a> {
    block: &'a Block,
    /// The HTML of a form, or of folded blocks.
    inner: String,
}

#[derive(Template)]
#[template(path = "text.html", whitespace = "suppress")]
struct TextHtml<'a> {
    text: &'a Text,
}

impl HtmlSafe for TextHtml<'_> {}

fn linked(text: &Text) -> TextHtml<'_> {
    TextHtml { text }
}

/// The tags that open and close a style.
fn tags(style: Style) -> (&'static str, &'static str) {
    match style {
        Style::Plain => ("", ""),
        Style::Strong => ("<b>", "</b>"),
        Style::Code => ("<code>", "</code>"),
        Style::Faint => ("<span class=\"faint\">", "</span>"),
    }
}

/// Whether a column holds numbers and nothing else, so that its heading goes to the right as they do.
fn is_numeric(table: &Table, column: usize) -> bool {
    let cells = table.rows.iter().filter_map(|row| row.cells.get(column));
    let mut filled = cells.filter(|cell| !cell.text.is_empty()).peekable();
    column > 0 && filled.peek().is_some() && filled.all(|cell| cell.number.is_some())
}

/// Whether it holds sentences, which a phone has no room for in a column. A table of many columns scrolls anyway, and
/// is for comparing rows, so it takes more of them.
fn is_wordy(table: &Table) -> bool {
    if table.columns.len() <= 5 {
        let mut cells = table.rows.iter().flat_map(|row| row.cells.iter().skip(1));
        return cells.any(|cell| cell.text.to_string().split_whitespace().count() >= 4);
    }
    let is_long = |cell: &Cell| cell.text.phrases.iter().map(|phrase| phrase.words.len()).sum::<usize>() > 40;
    8 * table.rows.iter().filter(|row| row.cells.iter().any(is_long)).count() > table.rows.len()
}
