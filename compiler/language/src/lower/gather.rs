//! Sorts the declarations of all files by their sets of names, and applies `replace` and `remove`.

use std::collections::hash_map::Entry as Slot;
use std::collections::{HashMap, HashSet};

use effects_core::diagnostic::Problem;
use effects_core::limits::MAX_VALUES;
use effects_core::source::Span;

use super::changes::Change;
use super::checker::Checker;
use crate::syntax::{Declaration, Declared, Group, Heading, Kind, NewAttribute, Parameter, Test, Word};

/// A declaration with a heading, and the parameters of the `with` that it stands in.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub(super) declaration: &'a Declaration,
    pub(super) heading: &'a Heading,
    pub(super) with: &'a [Parameter],
}

/// A declaration, and the one that a mod put in its place.
#[derive(Clone, Copy)]
pub(super) struct Versions<'a> {
    pub(super) original: Entry<'a>,
    pub(super) replacement: Option<Entry<'a>>,
}

#[derive(Default)]
pub(super) struct Gathered<'a> {
    pub(super) kinds: Vec<&'a Kind>,
    /// Facts, `let`s, tables, effects and modifiers.
    pub(super) items: Vec<Versions<'a>>,
    pub(super) rules: Vec<Versions<'a>>,
    pub(super) withs: Vec<&'a [Parameter]>,
    pub(super) groups: Vec<&'a Group>,
    pub(super) clocks: Vec<&'a Heading>,
    pub(super) tests: Vec<&'a Test>,
    pub(super) new_attributes: Vec<&'a NewAttribute>,
    /// The replacements that lost to another change.
    pub(super) overruled: Vec<Versions<'a>>,
}

#[derive(Default)]
struct Gathering<'a> {
    gathered: Gathered<'a>,
    /// By set of names and name: the keyword that declared it, and where.
    taken: HashMap<(&'static str, &'a str), (&'static str, Span)>,
    item_changes: Vec<(&'a Word, Change<Entry<'a>>)>,
    rule_changes: Vec<(&'a Word, Change<Entry<'a>>)>,
    removed_tests: Vec<&'a Word>,
}

impl Entry<'_> {
    pub(super) fn keyword(self) -> &'static str {
        self.declaration.declared.keyword_and_heading().0
    }
}

impl<'a> Versions<'a> {
    pub(super) fn current(self) -> Entry<'a> {
        self.replacement.unwrap_or(self.original)
    }
}

impl<'a> Checker<'a> {
    pub(super) fn gather(&mut self) -> Gathered<'a> {
        let mut all = Gathering::default();
        for declaration in self.files.trees.iter().flat_map(|file| &file.declarations) {
            self.add(declaration, &[], &mut all);
        }
        let Gathering { mut gathered, item_changes, rule_changes, removed_tests, .. } = all;
        self.apply_changes(&mut gathered.items, item_changes, "name", &mut gathered.overruled);
        self.apply_changes(&mut gathered.rules, rule_changes, "rule", &mut gathered.overruled);
        self.remove_tests(&mut gathered.tests, &removed_tests);
        if let Some(kind) = gathered.kinds.get(MAX_VALUES) {
            self.refuse(
                kind.heading.name.span,
                format!("this kind is past the limit of {MAX_VALUES} kinds"),
                "use fewer",
            );
            return Gathered::default();
        }
        gathered
    }

    fn add(&mut self, declaration: &'a Declaration, with: &'a [Parameter], all: &mut Gathering<'a>) {
        let declared = &declaration.declared;
        let (keyword, heading) = declared.keyword_and_heading();
        let entry = heading.map(|heading| Entry { declaration, heading, with });
        let fits_in_with =
            matches!(declared, Declared::Let(_) | Declared::Effect(_) | Declared::Rule(_) | Declared::Broken(_));
        let with = if !with.is_empty() && !fits_in_with {
            let span = heading.map_or(declaration.span, |heading| heading.name.span);
            self.error(
                span,
                format!("`{keyword}` cannot stand inside a `with`"),
                "move it out: a `with` holds `let`s, effects and rules",
            );
            &[]
        } else {
            with
        };
        let entry = entry.map(|entry| Entry { with, ..entry });
        match (declared, declaration.replace, entry) {
            (Declared::NewAttribute(attribute), ..) => all.gathered.new_attributes.push(attribute),
            (Declared::Rule(rule), Some(_), _) => {
                all.rule_changes.push((&rule.heading.name, Change::new(rule.heading.name.span, entry)));
            }
            (
                Declared::Let(_) | Declared::Table(_) | Declared::Effect(_) | Declared::Modifier(_),
                Some(_),
                Some(entry),
            ) => {
                all.item_changes.push((&entry.heading.name, Change::new(entry.heading.name.span, Some(entry))));
            }
            (_, Some(replace), _) => {
                let help = "`replace` takes a rule, a modifier, a `let`, a table, an effect, or an attribute such as `Axe.power`";
                self.error(replace, format!("a `{keyword}` cannot be replaced"), help);
                self.names.forgiven.extend(heading.map(|heading| heading.name.text.clone()));
            }
            (Declared::With(parameters, inside), ..) => {
                all.gathered.withs.push(parameters);
                for each in inside {
                    self.add(each, parameters, all);
                }
            }
            (Declared::Broken(names), ..) => self.names.forgiven.extend(names.iter().map(|name| name.text.clone())),
            (Declared::RemoveRule(name), ..) => all.rule_changes.push((name, Change::new(name.span, None))),
            (Declared::RemoveTest(name), ..) => all.removed_tests.push(name),
            (Declared::Test(test), ..) => all.gathered.tests.push(test),
            (Declared::Clocks(clocks), ..) => {
                for clock in clocks {
                    if self.claim("clock", "clock", &clock.name, all) {
                        all.gathered.clocks.push(clock);
                    }
                }
            }
            (_, None, Some(original)) => {
                let set = if matches!(keyword, "kind" | "rule" | "group") { keyword } else { "" };
                let versions = Versions { original, replacement: None };
                match declared {
                    _ if !self.claim(set, keyword, &original.heading.name, all) => {}
                    Declared::Kind(kind) => all.gathered.kinds.push(kind),
                    Declared::Group(group) => all.gathered.groups.push(group),
                    Declared::Rule(_) => all.gathered.rules.push(versions),
                    _ => all.gathered.items.push(versions),
                }
            }
            (_, None, None) => {}
        }
    }

    /// Whether `name` was free in that set of names.
    fn claim(&mut self, set: &'static str, keyword: &'static str, name: &'a Word, all: &mut Gathering<'a>) -> bool {
        let (first_keyword, first) = match all.taken.entry((set, &name.text)) {
            Slot::Occupied(first) => *first.get(),
            Slot::Vacant(slot) => {
                slot.insert((keyword, name.span));
                return true;
            }
        };
        let is_replaceable = matches!(keyword, "rule" | "let" | "table" | "effect" | "modifier");
        let help = if keyword != first_keyword {
            self.names.forgiven.insert(name.text.clone());
            "rename one: facts, `let`s, tables, effects and modifiers share one set of names".to_owned()
        } else if is_replaceable && self.uses(name.span.file, first.file) {
            format!("write `replace {keyword} {}` to change it, or choose another name", name.text)
        } else {
            "rename one of them".to_owned()
        };
        let problem = Problem::error(name.span, format!("`{}` is declared twice", name.text));
        self.report(problem.related(first, format!("the first `{first_keyword}`")).help(help));
        false
    }

    fn apply_changes(
        &mut self,
        declared: &mut Vec<Versions<'a>>,
        changes: Vec<(&'a Word, Change<Entry<'a>>)>,
        what: &str,
        overruled: &mut Vec<Versions<'a>>,
    ) {
        if changes.is_empty() {
            return;
        }
        let name_of = |versions: &Versions<'a>| &versions.original.heading.name;
        let positions: HashMap<&str, usize> =
            declared.iter().map(|each| name_of(each).text.as_str()).zip(0..).collect();
        let mut by_target: Vec<Vec<_>> = declared.iter().map(|_| Vec::new()).collect();
        for (name, change) in changes {
            let Some(&position) = positions.get(name.text.as_str()) else {
                let known = declared.iter().map(|each| name_of(each).text.as_str());
                self.unknown(what, name, known, "only what a used file declares can be replaced or removed");
                self.names.forgiven.insert(name.text.clone());
                continue;
            };
            let original = declared[position].original;
            if let Some(new) = change.new.filter(|new| new.keyword() != original.keyword()) {
                let (was, is) = (original.keyword(), new.keyword());
                let problem = Problem::error(
                    name.span,
                    format!("`{}` is declared with `{was}`, and cannot become a `{is}`", name.text),
                );
                let help = if was == "fact" {
                    "a fact cannot be replaced".to_owned()
                } else {
                    format!("write `replace {was}`")
                };
                self.report(problem.related(original.heading.name.span, "declared here").help(help));
            } else if self.may_change(name, original.heading.name.span) {
                by_target[position].push(change);
            }
        }
        let mut by_target = by_target.into_iter();
        declared.retain_mut(|versions| {
            let changes = by_target.next().unwrap_or_default();
            let offered: Vec<_> = changes.iter().filter_map(|change| Some((change.span, change.new?))).collect();
            let Some(winner) = self.winner(&name_of(versions).text, changes) else { return true };
            let losers = offered.into_iter().filter(|(span, _)| *span != winner.span);
            overruled.extend(losers.map(|(_, new)| Versions { replacement: Some(new), ..*versions }));
            versions.replacement = winner.new;
            winner.new.is_some()
        });
    }

    fn remove_tests(&mut self, tests: &mut Vec<&'a Test>, removals: &[&'a Word]) {
        let mut by_name: HashMap<&str, Vec<Span>> = HashMap::new();
        for name in tests.iter().map(|test| &test.name) {
            let places = by_name.entry(&name.text).or_default();
            if let Some(&first) = places.last().filter(|first| first.file == name.span.file) {
                let problem = Problem::error(name.span, format!("this file has two tests called \"{}\"", name.text));
                self.report(problem.related(first, "the first").help("rename one of them"));
            } else {
                places.push(name.span);
            }
        }
        let mut removed: HashSet<Span> = HashSet::new();
        for &name in removals {
            let places = by_name.get(name.text.as_str()).map_or(&[][..], Vec::as_slice);
            let used: Vec<_> = places.iter().filter(|place| self.uses(name.span.file, place.file)).collect();
            match places.first() {
                None => self.unknown(
                    "test",
                    name,
                    tests.iter().map(|test| test.name.text.as_str()),
                    "name a test of a used file",
                ),
                Some(&place) if used.is_empty() => _ = self.may_change(name, place),
                Some(_) => removed.extend(used),
            }
        }
        tests.retain(|test| !removed.contains(&test.name.span));
    }
}
