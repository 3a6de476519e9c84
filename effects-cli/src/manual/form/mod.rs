//! The form on an effect's page, where a reader tries the numbers.
//!
//! The model is written as data, and `templates/form` has the one script that evaluates and explains it. That follows
//! the runtime's walker and not the plan, because a plan has no lines left to explain.

mod book;
mod fields;
mod needs;
mod script;
mod stored;

use std::collections::{BTreeMap, BTreeSet};

use effects_compiler::dialect::RealGames;
use effects_compiler::model::{EffectId, ExprKind, Item, Model};

use super::content::Addresses;
use book::Book;
use stored::Part;

const SCRIPT: &str = "form.js";
const STYLE: &str = "form.css";
/// It has the small parts that several pages need.
const COMMON: &str = "form-common.js";
/// A shared part of more bytes than this has a file of its own, so that only the pages that need it load it.
/// A browser takes longer to open one more file than to read a smaller part that it does not need.
const LARGEST_COMMON_PART: usize = 16 * 1024;

pub struct Forms<'a> {
    model: &'a Model,
    /// For each effect that has a form, its scripts of data.
    scripts: BTreeMap<EffectId, Vec<String>>,
    files: Vec<(String, String)>,
}

/// What a page needs for its form.
pub struct Form {
    /// It goes into the page as it is, and starts with its own `<h2>`.
    pub html: String,
    /// The scripts and style sheets for the page's head, in order. Scripts are deferred.
    pub needs: Vec<String>,
}

impl<'a> Forms<'a> {
    pub fn new(model: &'a Model, games: Option<&RealGames>, addresses: &Addresses<'_>) -> Self {
        let mut book = Book::new(model, addresses);
        let pages = model.effect_ids().filter_map(|effect| Some((effect, addresses.get(Item::Effect(effect))?)));
        let is_constant = |effect: EffectId| matches!(model[effect].base.kind(), ExprKind::Constant(_));
        let pages: Vec<_> = pages
            .filter(|(effect, page)| {
                page.anchor.is_none() && !(is_constant(*effect) && book.rules[effect.0].is_empty())
            })
            .map(|(effect, page)| (effect, format!("form-{}.js", page.stem)))
            .collect();
        let needed: Vec<_> = pages.iter().map(|&(effect, _)| book.needed_by(effect)).collect();

        // Each part is written once: beside its page's form, unless another page needs it too.
        let mut homes = BTreeMap::new();
        for ((_, own), parts) in pages.iter().zip(&needed) {
            for &part in parts {
                homes.entry(part).and_modify(|home| *home = shared_home(&book, part)).or_insert_with(|| own.clone());
            }
        }
        let mut contents: BTreeMap<&str, Vec<Part>> = pages.iter().map(|(_, own)| (&**own, Vec::new())).collect();
        for (&part, home) in &homes {
            contents.entry(home).or_default().push(part);
        }
        let mut files: BTreeMap<_, _> = contents.iter().map(|(&name, parts)| (name, book.script(parts))).collect();

        let mut scripts = BTreeMap::new();
        for ((effect, own), parts) in pages.iter().zip(&needed) {
            let form = fields::form(model, &book.rules, games, *effect);
            files.entry(own).or_default().push_str(&script::of_form(&form));
            let names: BTreeSet<_> = parts.iter().map(|part| &homes[part]).chain([own]).collect();
            scripts.insert(*effect, names.into_iter().cloned().collect());
        }
        Self { model, scripts, files: files.into_iter().map(|(name, text)| (name.to_owned(), text)).collect() }
    }

    /// An effect that nothing can change has none.
    pub fn form(&self, effect: EffectId) -> Option<Form> {
        let data = self.scripts.get(&effect)?.iter().cloned();
        // An identifier has only ASCII letters, digits and `_`.
        let html = format!(
            "<h2>Try it</h2>\n<div id=\"try-it\" data-effect=\"{}\"><noscript><p>This needs JavaScript.</p></noscript></div>",
            self.model[effect].name.ident
        );
        Some(Form { html, needs: data.chain([SCRIPT, STYLE].map(str::to_owned)).collect() })
    }

    /// The name and the text of each script and style sheet.
    pub fn files(&self) -> Vec<(String, String)> {
        let style = include_str!("../../../templates/form/form.css").to_owned();
        self.files.iter().cloned().chain([(SCRIPT.to_owned(), script::of_page()), (STYLE.to_owned(), style)]).collect()
    }
}

fn shared_home(book: &Book<'_>, part: Part) -> String {
    if book.size(part) > LARGEST_COMMON_PART { format!("form-{part}.js") } else { COMMON.to_owned() }
}
