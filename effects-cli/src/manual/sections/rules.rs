//! Rules as sentences with links.

use effects_compiler::model::{Item, Op, Rule};
use effects_runtime::Decimal;

use super::guide::Guide;
use crate::manual::content::{Block, Line, Page, Style, Subject, Text};
use crate::wording::{self, first_paragraph};

impl Guide<'_> {
    /// On their own effect's page, each with where it is written.
    pub fn rules_at_home(&self, rules: &[&Rule]) -> Block {
        let line = |rule: &&Rule| {
            let file = &self.ruleset.sources[rule.span.file];
            let place = format!("[{}] {}:{}", rule.section, file.name, file.line_and_column(rule.span).0);
            let text = self.sentence(rule, false);
            let is_named_apart = !self.is_freeciv() && !text.phrases.iter().any(|phrase| phrase.words == rule.source);
            let note = if is_named_apart { format!("{}. {place}", rule.source) } else { place };
            Line { anchor: Some(self.anchor(rule)), text, note: note.into() }
        };
        Block::Rules(rules.iter().map(line).collect())
    }

    /// Each starts with its effect, which links to the rule. The last of an effect's says what the effect is.
    pub fn rules_abroad(&self, rules: &[&Rule]) -> Block {
        let (mut lines, mut sentences) = (Vec::new(), self.sentences.borrow_mut());
        for rules in rules.chunk_by(|a, b| a.effect == b.effect) {
            let (name, page) = (&self.model[rules[0].effect].name, self.addresses.get(Item::Effect(rules[0].effect)));
            for (count, rule) in (1..).zip(rules) {
                let text = sentences.entry(std::ptr::from_ref(rule)).or_insert_with(|| {
                    let effect = Text::link(&*name.label, page.as_ref().map(|page| page.at(&self.anchor(rule))));
                    effect.then(" ").then(self.sentence(rule, true))
                });
                let note = if count == rules.len() { first_paragraph(&name.help) } else { String::new() };
                lines.push(Line { anchor: None, text: text.clone(), note: note.into() });
            }
        }
        Block::Rules(lines)
    }

    /// For a class, a flag or a named condition.
    pub fn add_rules_naming(&self, subject: &Subject, page: &mut Page) {
        for (heading, side) in [("Rules that ask for it", true), ("Rules that rule it out", false)] {
            let rules = self.sources.get(subject).into_iter().flatten();
            let rules: Vec<_> = rules.filter(|(_, is_wanted)| *is_wanted == side).map(|(rule, _)| *rule).collect();
            page.section(heading, [self.rules_abroad(&rules)]);
        }
    }

    /// "+1 under Republic". An effect's own page tells of its groups in headings.
    fn sentence(&self, rule: &Rule, tells_of_group: bool) -> Text {
        let number = Decimal::from_thousandths(rule.nominal.into());
        let amount = match rule.op {
            Op::Override => format!("set to {number}"),
            Op::Multiply => format!("×{number}"),
            op => wording::operation(op, rule.nominal.into()),
        };
        let mut text = Text::from(amount).styled(Style::Strong);
        if let Some(scaling) = &rule.scaling {
            text.push(self.text(scaling));
        }
        let circumstances = self.text(&wording::circumstances_in_pieces(self.model, rule));
        if !circumstances.is_empty() {
            text = text.then(" ").then(circumstances);
        }
        if let Some(group) = rule.group.filter(|_| tells_of_group) {
            text.push(format!(" (does not stack with others of the group {})", self.model[group].name.label));
        }
        if self.uses.dependence.never_holds(rule) {
            text.push(" (which is never so in this ruleset)");
        }
        if rule.priority != 0 {
            text.push(format!(" (priority {})", rule.priority));
        }
        text
    }
}
