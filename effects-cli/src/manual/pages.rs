//! The manual's pages. Templates escape all that they show.

use std::collections::{BTreeMap, BTreeSet};

use askama::Template;
use effects_compiler::model::{Answer, EffectId, KindId, Name, Rule};
use effects_compiler::text::printable;
use serde_json::json;

use super::picture::{Edge, Picture};
use super::site::{Link, Sentence, Site};
use crate::uses::{self, Thing, Value};
use crate::wording;

/// Every page has this shape, and leaves out the parts that it does not need.
#[derive(Template)]
#[template(path = "page.html")]
struct Page<'a> {
    site: &'a Site<'a>,
    /// "Building", above the heading.
    sort: String,
    heading: String,
    paragraphs: Vec<String>,
    /// A term, and what it stands for.
    details: Vec<(String, Vec<Link>)>,
    sections: Vec<Section>,
    /// Each has a note beside it.
    lists: Vec<(&'static str, Vec<(Link, String)>)>,
    picture: Option<Picture>,
    is_search: bool,
}

struct Section {
    title: &'static str,
    /// Whether the rules are at home here, and need not name their effect.
    is_own: bool,
    sentences: Vec<Sentence>,
}

/// Every file of the manual: its name and its text.
pub fn all(site: &Site<'_>) -> askama::Result<Vec<(String, String)>> {
    let graph = Graph::new(site);
    let map = Page {
        paragraphs: vec![
            "Each curve stands for the rules of the effect on its right that name what is on its left.".into(),
        ],
        picture: Picture::new(site, &graph.overview(site), None),
        ..Page::new(site, "What feeds what")
    };
    let mut files = vec![
        ("index.html".to_owned(), index(site).render()?),
        ("map.html".to_owned(), map.render()?),
        ("search.html".to_owned(), Page { is_search: true, ..Page::new(site, "Search") }.render()?),
        ("search-index.js".to_owned(), search_index(site)),
        ("manual.js".to_owned(), include_str!("../../templates/manual.js").to_owned()),
        ("manual.css".to_owned(), include_str!("../../templates/manual.css").to_owned()),
    ];
    for (kind, link) in &site.kinds {
        files.push((link.href.clone(), kind_page(site, *kind).render()?));
    }
    for (&thing, file) in &site.files {
        files.push((file.clone(), thing_page(site, thing, &graph).render()?));
    }
    Ok(files)
}

/// For each thing, the edges that start or end at it.
struct Graph(BTreeMap<Thing, BTreeSet<Edge>>);

impl Graph {
    fn new(site: &Site<'_>) -> Self {
        let mut graph: BTreeMap<Thing, BTreeSet<Edge>> = BTreeMap::new();
        // A fact with a kind is shown by its values.
        let is_shown = |thing: Thing| !matches!(thing, Thing::Fact(fact) if site.model.shape(fact).kind().is_some());
        for (&thing, readers) in site.uses.readers.iter().filter(|(thing, _)| is_shown(**thing)) {
            for effect in readers.direct.iter().map(|rule| Thing::Effect(rule.effect)) {
                graph.entry(thing).or_default().insert((thing, effect));
                graph.entry(effect).or_default().insert((thing, effect));
            }
        }
        Self(graph)
    }

    /// Where one kind grants the rules, the other kinds would only crowd it.
    fn overview(&self, site: &Site<'_>) -> BTreeSet<Edge> {
        let mut grants = BTreeSet::new();
        for method in &site.model.methods {
            if let Answer::Amounts(summands) = &method.answer {
                grants.extend(
                    summands
                        .iter()
                        .map(|(value, summand)| (Thing::Value((method.kind, *value)), Thing::Effect(summand.effect))),
                );
            }
        }
        if grants.is_empty() { self.0.values().flatten().copied().collect() } else { grants }
    }
}

impl<'a> Page<'a> {
    fn new(site: &'a Site<'a>, heading: &str) -> Self {
        let (sort, paragraphs, details, sections, lists, picture, is_search) = Default::default();
        Self { site, sort, heading: printable(heading), paragraphs, details, sections, lists, picture, is_search }
    }

    fn about(site: &'a Site<'a>, name: &Name) -> Self {
        let paragraphs =
            name.help.split("\n\n").map(|text| printable(&text.split_whitespace().collect::<Vec<_>>().join(" ")));
        Self { paragraphs: paragraphs.filter(|text| !text.is_empty()).collect(), ..Self::new(site, &name.label) }
    }

    fn add_rules(&mut self, title: &'static str, is_own: bool, rules: &[&Rule]) {
        if !rules.is_empty() {
            self.sections.push(Section {
                title,
                is_own,
                sentences: rules.iter().map(|rule| self.site.sentence(rule)).collect(),
            });
        }
    }

    fn add_list(&mut self, title: &'static str, things: impl Iterator<Item = (Thing, usize)>) {
        let note = |rules| if rules == 0 { String::new() } else { wording::count(rules, "rule") };
        let mut items: Vec<_> = things.map(|(thing, rules)| (self.site.link(thing), note(rules))).collect();
        items.sort_by(|a, b| a.0.text.cmp(&b.0.text));
        if !items.is_empty() {
            self.lists.push((title, items));
        }
    }

    fn add_effect(&mut self, effect: EffectId) {
        let (site, rules) = (self.site, &self.site.uses.rules[effect.0]);
        self.paragraphs.extend(wording::formula(&site.model[effect]).map(|formula| format!("It {formula}.")));
        if rules.is_empty() {
            self.paragraphs.push("No rule changes it.".to_owned());
        }
        self.add_rules("Rules", true, rules);
    }

    fn add_value(&mut self, (kind, value): Value) {
        let site = self.site;
        for attribute in uses::attributes(site.model, kind) {
            let named = uses::named_by(attribute, value).into_iter().map(|named| site.link(Thing::Value(named)));
            let mut links: Vec<_> = named.collect();
            if links.is_empty() {
                links.extend(wording::cell(site.model, attribute, value).map(|cell| Link::plain(&cell)));
            }
            self.details.extend((!links.is_empty()).then(|| (wording::attribute(attribute), links)));
        }
        let mut referrers: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for &(attribute, referrer) in site.uses.referrers.get(&(kind, value)).into_iter().flatten() {
            let referrer = Thing::Value(referrer);
            let term = format!("in “{}” of {}", wording::attribute(attribute), printable(referrer.sort(site.model)));
            referrers.entry(term).or_default().push(site.link(referrer));
        }
        self.details.extend(referrers);
    }
}

fn index<'a>(site: &'a Site<'a>) -> Page<'a> {
    let mut page = Page::new(site, &site.title);
    let effects = site.model.effect_ids().map(|effect| (Thing::Effect(effect), site.uses.rules[effect.0].len()));
    let (rules, used) = (site.model.rules.len(), effects.clone().filter(|&(_, rules)| rules > 0));
    page.paragraphs.push(format!(
        "{} for {}.",
        wording::count(rules, "rule"),
        wording::count(used.clone().count(), "effect")
    ));
    page.add_list("Effects", used);
    page.add_list("Effects without rules", effects.filter(|&(_, rules)| rules == 0));
    page
}

fn kind_page<'a>(site: &'a Site<'a>, kind: KindId) -> Page<'a> {
    let mut page = Page::about(site, &site.model[kind].name);
    let rules = |thing| site.uses.readers.get(&thing).map_or(0, |readers| readers.direct.len());
    let values = site.model[kind].value_ids().map(|value| Thing::Value((kind, value)));
    page.add_list("Names", values.map(|thing| (thing, rules(thing))));
    page
}

fn thing_page<'a>(site: &'a Site<'a>, thing: Thing, graph: &Graph) -> Page<'a> {
    let mut page = Page { sort: printable(thing.sort(site.model)), ..Page::about(site, thing.name(site.model)) };
    match thing {
        Thing::Effect(effect) => page.add_effect(effect),
        Thing::Value(value) => page.add_value(value),
        Thing::Fact(_) => {}
    }
    if let Some(readers) = site.uses.readers.get(&thing) {
        page.add_rules("What it affects", false, &readers.direct);
        page.add_rules("Rules that depend on it without naming it", false, &readers.indirect);
    }
    page.picture = graph.0.get(&thing).and_then(|edges| Picture::new(site, edges, Some(thing)));
    page
}

/// A script, because a page that is opened from disk may not fetch data.
fn search_index(site: &Site<'_>) -> String {
    let things = site.files.keys().map(|&thing| {
        let (link, name) = (site.link(thing), thing.name(site.model));
        json!({ "href": link.href, "title": link.text, "note": printable(thing.sort(site.model)), "also": printable(&name.rule_name) })
    });
    let rules = site.uses.rules.iter().flatten().map(|rule| {
        let sentence = site.sentence(rule);
        let (href, title) = (
            format!("{}#{}", sentence.effect.href, sentence.id),
            format!("{} {}", sentence.effect.text, sentence.text()),
        );
        json!({ "href": href, "title": title, "note": sentence.place, "also": printable(&rule.source) })
    });
    format!("const SEARCH_INDEX = {};\n", things.chain(rules).collect::<serde_json::Value>())
}
