//! What each page is called, and text with links to pages.

use std::collections::{BTreeMap, HashSet};

use effects_compiler::model::{KindId, Model, Name, Piece, Rule};
use effects_compiler::text::printable;

use crate::input::Ruleset;
use crate::uses::{self, Thing, Uses};
use crate::wording;

/// Well within what any file system takes.
const LONGEST_STEM: usize = 100;

pub struct Site<'a> {
    pub title: String,
    pub ruleset: &'a Ruleset,
    pub model: &'a Model,
    pub uses: Uses<'a>,
    /// The file of each effect and value.
    pub files: BTreeMap<Thing, String>,
    /// The kinds that have values, and the file that lists them.
    pub kinds: Vec<(KindId, Link)>,
    positions: BTreeMap<*const Rule, usize>,
}

/// Some text. It links nowhere if `href` is empty.
#[derive(Clone)]
pub struct Link {
    pub text: String,
    pub href: String,
}

/// A rule, as a sentence.
pub struct Sentence {
    /// Its anchor on its effect's page.
    pub id: String,
    pub amount: String,
    pub effect: Link,
    pub rest: Vec<Link>,
    pub place: String,
}

impl Link {
    pub fn plain(text: &str) -> Self {
        Self { text: printable(text), href: String::new() }
    }
}

impl Sentence {
    pub fn text(&self) -> String {
        let rest: String = self.rest.iter().map(|piece| piece.text.as_str()).collect();
        format!("{} {rest}", self.amount)
    }
}

impl<'a> Site<'a> {
    pub fn new(ruleset: &'a Ruleset, title: &str) -> Self {
        let model = &ruleset.model;
        let mut taken = HashSet::new();
        // Identifiers are ASCII, and the hyphen keeps clear of names that Windows reserves.
        let mut file = |prefix: &str, name: &Name| {
            let stem: String = format!("{prefix}-{}", name.snake_case()).chars().take(LONGEST_STEM).collect();
            let mut file = format!("{stem}.html");
            if !taken.insert(file.clone()) {
                file = format!("{stem}-{}.html", taken.len());
                taken.insert(file.clone());
            }
            file
        };
        let mut files = BTreeMap::new();
        files.extend(model.effect_ids().map(|effect| (Thing::Effect(effect), file("effect", &model[effect].name))));
        for (kind, value) in uses::values(model) {
            files.insert(Thing::Value((kind, value)), file(&model[kind].name.snake_case(), &model[kind][value]));
        }
        let kinds = model.kind_ids().filter(|&kind| !model[kind].values.is_empty()).map(|kind| {
            let name = &model[kind].name;
            (kind, Link { text: printable(&name.label), href: file("all", name) })
        });
        let uses = Uses::new(model);
        let numbered = uses.rules.iter().flat_map(|rules| rules.iter().zip(1..));
        let positions = numbered.map(|(&rule, position)| (std::ptr::from_ref(rule), position)).collect();
        Self { title: printable(title), ruleset, model, uses, files, kinds: kinds.collect(), positions }
    }

    /// A fact has no page.
    pub fn link(&self, thing: Thing) -> Link {
        Link { href: self.files.get(&thing).cloned().unwrap_or_default(), ..Link::plain(&thing.name(self.model).label) }
    }

    pub fn sentence(&self, rule: &Rule) -> Sentence {
        let mut rest = Vec::new();
        for (joint, requirement) in wording::joints(self.model, rule).zip(&rule.requirements) {
            rest.push(Link::plain(joint));
            let named = self.uses.named_by(requirement);
            for piece in &requirement.wording().pieces {
                let thing = if let Piece::Mention(mention) = piece { Thing::of(&mention.of) } else { None };
                let href = thing.filter(|thing| named.contains(thing)).map(|thing| self.link(thing).href);
                rest.push(Link { href: href.unwrap_or_default(), ..Link::plain(&piece.english(self.model)) });
            }
        }
        if rest.is_empty() {
            rest.push(Link::plain(&wording::circumstances(self.model, rule)));
        }
        let file = &self.ruleset.sources[rule.span.file];
        Sentence {
            id: format!("rule-{}", self.positions[&std::ptr::from_ref(rule)]),
            amount: printable(&wording::amount(self.model, rule, rule.nominal)),
            effect: self.link(Thing::Effect(rule.effect)),
            rest,
            place: printable(&format!("[{}] {}:{}", rule.section, file.name, file.line_and_column(rule.span).0)),
        }
    }
}
