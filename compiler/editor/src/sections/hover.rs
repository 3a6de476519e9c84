//! What is shown of a name or a key.

use effects_core::model::{Model, Reference, Requirement, Rule};
use effects_core::source::Span;
use effects_core::text::{brief, markdown};
use effects_runtime::Decimal;
use effects_runtime::support::Notation;

use super::cell::Cell;
use super::mentions::{Mention, Standing, Thing, is_same};
use super::ruleset::Ruleset;
use super::site::{Scope, split_key};
use super::wanted::{EFFECTS, List};
use crate::answers::{Hover, Position};

const MOST_LINES: usize = 20;

impl Ruleset {
    pub(super) fn hover(&self, at: Position) -> Option<Hover> {
        let Some(Mention { thing, span, standing }) = self.mention_at(at) else { return self.hover_on_key(at) };
        if standing == Standing::Unknown {
            return None;
        }
        let mut blocks = vec![format!("**{}** ({})", markdown(&thing.name), thing.list.what)];
        blocks.extend(self.help(&thing.list, &thing.name).iter().map(|paragraph| markdown(paragraph)));
        blocks.extend(self.attributes(&thing));
        if let Some(model) = self.model() {
            let mut rows = model.rules.iter().flat_map(|rule| &rule.requirements);
            let row = rows.find(|row| row.written.is_some() && holds(row.span, span));
            blocks.extend(row.map(|row| format!("This holds if {}.", markdown(&row.english(model)))));
            blocks.extend(self.rules_about(&thing, model));
        }
        Some(Hover { span, markdown: blocks.join("\n\n") })
    }

    /// Paragraphs of plain text.
    pub(super) fn help(&self, list: &List, name: &str) -> Vec<String> {
        let texts: Vec<_> = if let Some((part, declared)) = self.find(list, name) {
            let scope = part.scope_of(declared, self.texts());
            if declared.is_whole_section {
                let help = scope.sites().filter(|site| is_help(site.key) && site.cell.is_text());
                help.map(|site| site.name().into_owned()).collect()
            } else {
                let own = scope.sites().find(|site| holds(site.cell.span, declared.span));
                let help = own.and_then(|own| own.beside("help").or_else(|| own.beside("helptxt")));
                help.map(Into::into).into_iter().collect()
            }
        } else if *list == EFFECTS {
            let effects = self.model().into_iter().flat_map(|model| &model.effects);
            effects.filter(|it| it.name.rule_name == name).map(|it| it.name.help.clone()).collect()
        } else {
            self.dialect().describe(list, name).into_iter().collect()
        };
        texts
            .iter()
            .flat_map(|text| text.split("\n\n"))
            .filter(|text| !text.trim().is_empty())
            .map(Into::into)
            .collect()
    }

    fn attributes(&self, thing: &Thing) -> Option<String> {
        let (part, declared) = self.find(&thing.list, &thing.name).filter(|(_, it)| it.is_whole_section)?;
        let scope = part.scope_of(declared, self.texts());
        let lines = scope.section.entries.iter().filter_map(|entry| {
            let key = scope.texts.at(entry.key);
            let is_shown =
                !is_help(key) && !["graphic", "sound", "legend", "cities"].iter().any(|it| key.starts_with(it));
            let row =
                |cells: &Vec<Cell>| cells.iter().map(|cell| cell.name(scope.texts)).collect::<Vec<_>>().join(", ");
            let value = is_shown.then(|| entry.rows.iter().map(row).collect::<Vec<_>>().join("; "))?;
            (!value.is_empty() && value != thing.name).then(|| format!("{key}: {}", brief(&value)))
        });
        listed("", lines.collect())
    }

    fn rules_about(&self, thing: &Thing, model: &Model) -> Option<String> {
        let feeds = |rule: &&Rule| is_same(&model[rule.effect].name.rule_name, &thing.name);
        if thing.list == EFFECTS {
            let lines = model.rules.iter().filter(feeds).map(|rule| rule_line(rule, model));
            return listed("The rules that feed it:", lines.collect()).or_else(|| Some("No rule feeds it.".into()));
        }
        let part = self.part_declaring(&thing.list)?;
        let declarations = part.named(&thing.list, &thing.name);
        let is_it = |named: &Reference| {
            let span = match *named {
                Reference::Value(kind, value) => model[kind][value].span,
                Reference::Fact(fact) => model[fact].name.span,
                Reference::Formula(formula) => model[formula].name.span,
                Reference::Effect(_) | Reference::Category(_) => None,
            };
            span.is_some_and(|span| declarations.clone().any(|declared| holds(span, declared.span)))
        };
        let rules =
            model.rules.iter().filter(|rule| rule.requirements.iter().flat_map(Requirement::references).any(is_it));
        let lines = rules.map(|rule| format!("{} {}", model[rule.effect].name.rule_name, rule_line(rule, model)));
        listed("The rules that name it:", lines.collect())
    }

    fn hover_on_key(&self, at: Position) -> Option<Hover> {
        let under = |scope: Scope<'_>| {
            let span = scope.section.entries.iter().map(|entry| entry.key).find(|&key| at.touches(key))?;
            let (name, _) = split_key(scope.texts.at(span));
            let key = self.dialect().keys(scope).into_iter().find(|key| key.name == name)?;
            let columns = (!key.columns.is_empty()).then(|| format!("\n\nIts columns: {}.", key.columns.join(", ")));
            let text = format!("**{}** takes {}.{}", markdown(name), markdown(&key.takes), columns.unwrap_or_default());
            Some(Hover { span, markdown: text })
        };
        self.part_with(at.file)?.scopes(self.texts()).find_map(under)
    }
}

/// "+2 if the city has Temple (`effect_temple`)".
fn rule_line(rule: &Rule, model: &Model) -> String {
    let value = Notation(rule.op, Decimal::from_thousandths(rule.nominal.into()));
    let scaling = rule.scaling.as_ref().map(|scaling| scaling.english(model)).unwrap_or_default();
    let needs: Vec<_> = rule.requirements.iter().map(|requirement| requirement.english(model)).collect();
    let condition = if needs.is_empty() { String::new() } else { format!(" if {}", needs.join(" and ")) };
    format!("{value}{scaling}{condition} ({})", rule.section)
}

/// `None` if there are no lines.
fn listed(title: &str, lines: Vec<String>) -> Option<String> {
    let more = (lines.len() > MOST_LINES).then(|| format!("and {} more", lines.len() - MOST_LINES));
    let shown = lines.into_iter().take(MOST_LINES).chain(more);
    let items: Vec<_> = shown.map(|line| format!("- {}", markdown(&line))).collect();
    (!items.is_empty()).then(|| format!("{title}\n\n{}", items.join("\n")).trim_start().to_owned())
}

fn is_help(key: &str) -> bool {
    matches!(key, "help" | "helptext")
}

fn holds(outer: Span, inner: Span) -> bool {
    outer.file == inner.file && outer.range().start <= inner.range().start && inner.range().end <= outer.range().end
}
