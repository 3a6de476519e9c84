//! Rules and formulas as lines of a list, and the sections that are made of those.

use std::collections::BTreeSet;

use effects_compiler::model::{
    Expr, ExprKind, Item, Operator, Piece, Place, Rule, Sort, Symbol, Type, Value, VariableId, Wording,
};

use super::bearing::{Bearing, Outcome, Side};
use super::wiki::Wiki;
use crate::manual::content::{Address, Block, Line, Page, Style, Subject, Text};

const MOST_PURPOSES: usize = 7;
const MOST_MEMBERS: usize = 24;

impl Wiki<'_> {
    /// A rule on its effect's page.
    pub fn own_line(&self, position: usize) -> Line {
        let rule = &self.model.rules[position];
        let holder = rule.modifier.map_or_else(|| rule.source.as_str().into(), |id| self.link(Item::Modifier(id)));
        let help = self.links.help_of(rule).split_whitespace().collect::<Vec<_>>().join(" ");
        let file = &self.sources[rule.span.file];
        let place = format!("{}:{}", file.name, file.line_and_column(rule.span).0);
        let note = if help.is_empty() { place } else { format!("{help} ({place})") };
        Line {
            anchor: Some(self.anchor(position)),
            text: holder.then(": ").then(self.change(rule, &Outcome::of(rule))),
            note: note.into(),
        }
    }

    /// A rule, or what defines an item, on some other page.
    pub fn line(&self, place: Place, rest: Option<&Outcome>) -> Line {
        let model = self.model;
        let (item, text) = match place {
            Place::Rule(position) => {
                let rule = &model.rules[position];
                let Outcome { condition, value } = rest.cloned().unwrap_or_else(|| Outcome::of(rule));
                let shown = Outcome { condition: self.abridged(&condition), value: self.abridged(&value) };
                (Item::Effect(rule.effect), self.holder(position).then(": ").then(self.change(rule, &shown)))
            }
            Place::Item(item) => (item, self.link(item).then(self.definition(item, rest))),
            Place::Test(position) => {
                return Line { anchor: None, text: model.tests[position].name.as_str().into(), note: Text::default() };
            }
        };
        Line { anchor: None, text, note: self.purpose(item) }
    }

    /// What follows an item's name: " starts at 10 + Level".
    pub fn definition(&self, item: Item, rest: Option<&Outcome>) -> Text {
        let (verb, written) = match item {
            Item::Effect(effect) => (" starts at ", &self.model[effect].base),
            Item::Formula(formula) if self.model[formula].ty.sort == Sort::Flag => {
                (" holds when ", &self.model[formula].body)
            }
            Item::Formula(formula) => (" is ", &self.model[formula].body),
            Item::Modifier(_) | Item::Fact(_) | Item::Table(_) => return ", in its timing, stacks or pulses".into(),
        };
        Text::from(verb).then(self.formula(&self.abridged(rest.map_or(written, |rest| &rest.value))))
    }

    pub fn lines(&self, places: impl IntoIterator<Item = Place>) -> Block {
        Block::Rules(places.into_iter().map(|place| self.line(place, None)).collect())
    }

    /// "A step towards Damage", for something private.
    pub fn purpose(&self, item: Item) -> Text {
        let fed = if self.links.is_private(item) { self.links.outputs(item) } else { &[] };
        let names = match fed.len() {
            0 => return Text::default(),
            1..=MOST_PURPOSES => Text::series(fed.iter().map(|&effect| self.link(Item::Effect(effect))), " and "),
            many => format!("{many} effects").into(),
        };
        Text::from("A step towards ").then(names).then(".")
    }

    /// "Damage +20% when Level >= 10".
    pub fn change(&self, rule: &Rule, shown: &Outcome) -> Text {
        let value = self.as_called(&shown.value);
        let bare = Rule { value, group: None, priority: 0, requirements: Vec::new(), ..rule.clone() };
        let mut text = self.linked(&Wording::of_line(self.model, &bare)).styled(Style::Strong);
        if let Some(group) = rule.group {
            text.push(Text::from(" in ").then(self.link(Subject::Group(group))));
        }
        if *shown.condition.kind() != ExprKind::Constant(Value::Flag(true)) {
            let mut condition = Wording::of_condition(self.model, &self.as_called(&shown.condition));
            // `Resist(element)` compares the effect's `element` with the modifier's.
            let is_namesake = |&id: &VariableId| {
                let mut effects = self.model[rule.effect].parameters.iter();
                rule.modifier.is_some_and(|modifier| self.model[modifier].parameters.contains(&id))
                    && effects.any(|&other| self.model[other].name == self.model[id].name)
            };
            for piece in std::mem::take(&mut condition.pieces) {
                if matches!(&piece, Piece::Symbol(Symbol::Variable(id)) if is_namesake(id)) {
                    condition.push("its own ");
                }
                condition.push(piece);
            }
            text.push(Text::from(" when ").then(self.linked(&condition)));
        }
        if rule.priority != 0 {
            text.push(Text::from(format!(" (priority {})", rule.priority)).styled(Style::Faint));
        }
        text
    }

    /// Adds what a value or a flag gives and takes away. Gives the other places that name it.
    pub fn add_bearings(&self, page: &mut Page, subject: &Subject) -> Vec<Place> {
        let (bearings, named): (_, BTreeSet<_>) = (self.bearings.of(subject), self.links.readers(subject).collect());
        for (side, heading, note) in [
            (Side::Gives, "What it gives", ""),
            (Side::TakesAway, "What it takes away", "With it, these rules count less often, or not at all."),
            (Side::Changes, "What it changes", "With it, these rules count in other cases."),
        ] {
            // What names it is most likely what the reader came for.
            let mut chosen: Vec<_> = bearings.iter().filter(|bearing| bearing.side == side).collect();
            chosen.sort_by_key(|bearing| (!named.contains(&bearing.place), matches!(bearing.place, Place::Item(_))));
            let mut by_slot: Vec<(_, Vec<_>)> = Vec::new();
            for bearing in chosen {
                let rest = (side != Side::TakesAway).then_some(&bearing.rest);
                let (case, line) = (self.case(subject, bearing), self.line(bearing.place, rest));
                match by_slot.iter_mut().find(|(known, _)| *known == case) {
                    Some((_, lines)) => lines.push(line),
                    None => by_slot.push((case, vec![line])),
                }
            }
            let note = Block::Note(if by_slot.is_empty() { "" } else { note }.into());
            let cases = by_slot.into_iter().flat_map(|(case, lines)| [Block::Subheading(case), Block::Rules(lines)]);
            page.section(heading, [note].into_iter().chain(cases));
        }
        let borne = bearings.iter().map(|bearing| bearing.place).collect();
        named.difference(&borne).copied().collect()
    }

    /// A long list is whole only where it is at home, or it would be on the page of each of its members.
    fn abridged(&self, expr: &Expr) -> Expr {
        let (ExprKind::Constant(Value::Set(members)), Some(kind)) = (expr.kind(), expr.ty().kind()) else {
            return expr.with_children(|child| self.abridged(child));
        };
        if members.len() <= MOST_MEMBERS || members.len() == self.model[kind].values.len() {
            return expr.clone();
        }
        let member = |&member| Expr::constant(Value::One(member), Type::of(Sort::One(kind)));
        // An error is shown as an ellipsis.
        let first = members[..MOST_MEMBERS / 2].iter().map(member).chain([Expr::error(None)]);
        Expr::new(ExprKind::Apply(Operator::SetOf, first.collect()), expr.ty(), None)
    }

    /// "When Held is Axe", or "With Shield".
    fn case(&self, subject: &Subject, bearing: &Bearing) -> Text {
        let slot = self.formula(&bearing.slot);
        if let Subject::Value(..) = subject {
            Text::from("When ").then(slot).then(format!(" {} {}", bearing.verb(), subject.label(self.model)))
        } else {
            Text::from("With ").then(slot)
        }
    }

    /// It links to the modifier, or to the rule's place on its effect's page.
    fn holder(&self, position: usize) -> Text {
        let rule = &self.model.rules[position];
        let page = || self.addresses.get(Item::Effect(rule.effect));
        let own = || Text::link(&rule.source, page().map(|page| page.at(&self.anchor(position))));
        rule.modifier.map_or_else(own, |modifier| self.link(Item::Modifier(modifier)))
    }

    fn anchor(&self, position: usize) -> String {
        Address::anchor_of_rule(self.links.numbers[&position])
    }
}
