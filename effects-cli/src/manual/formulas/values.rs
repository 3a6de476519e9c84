//! The page of a kind's value.

use effects_compiler::interpreter::look_up;
use effects_compiler::model::{AttributeId, ExprKind, Item, KindId, ModifierId, Op, Operator, Place, Value, ValueId};

use super::lookup::Lookup;
use super::wiki::{Wiki, is_blank};
use crate::cells::members;
use crate::manual::content::{Address, Block, Page, Style, Subject, Text};
use crate::wording::capitalised;

/// A longer list of names is folded away.
const MOST_NAMES_SHOWN: usize = 30;
/// More entries are left to the page of their table.
const MOST_ENTRIES: usize = 300;

impl Wiki<'_> {
    /// Whether there is more to say of a value than its kind's table does.
    pub fn deserves_page(&self, kind: KindId, value: ValueId, lookups: &[&Lookup]) -> bool {
        let subject = Subject::Value(kind, value);
        !self.model[kind][value].help.is_empty()
            || self.model[kind].attributes.iter().any(|attribute| !is_blank(&attribute.cells[value.0]))
            || !self.bearings.of(&subject).is_empty()
            || self.links.readers(&subject).next().is_some()
            || self.links.holders.contains_key(&(kind, value))
            || lookups.iter().any(|lookup| lookup.naming.contains_key(&(kind, value)))
            || self.tagged(kind, value).chain(self.pulsing(kind, value)).next().is_some()
    }

    pub fn value_page(&self, address: &Address, kind: KindId, value: ValueId, lookups: &[&Lookup]) -> Page {
        let (model, subject) = (self.model, Subject::Value(kind, value));
        let mut page = Self::page(address, self.link(Subject::Kind(kind)), &model[kind][value]);
        let attributes = model[kind].attributes.iter().map(|attribute| {
            (capitalised(&attribute.name.label).into(), self.value(&attribute.cells[value.0], attribute.ty))
        });
        let is_keyed = |lookup: &Lookup| model[model[lookup.id].keys[0]].ty.kind() == Some(kind);
        let results = lookups.iter().filter(|lookup| lookup.axes.len() == 1 && is_keyed(lookup)).filter_map(|lookup| {
            let (table, result) = (&model[lookup.id], look_up(&model[lookup.id], &[Value::One(value)]));
            (result != Value::None).then(|| (self.link(Item::Table(lookup.id)), self.value(&result, table.ty)))
        });
        page.add(Block::Facts(attributes.chain(results).collect()));
        // A short row of a table, such as a unit's armour, belongs with its attributes.
        let (short, long): (Vec<_>, Vec<_>) = lookups.iter().copied().partition(|lookup| {
            is_keyed(lookup) && lookup.naming.get(&(kind, value)).is_some_and(|all| all.len() <= MOST_NAMES_SHOWN)
        });
        let add_tables = |page: &mut Page, lookups: Vec<&Lookup>| {
            for lookup in lookups {
                page.section(self.link(Item::Table(lookup.id)), self.entries_naming(lookup, kind, value));
            }
        };
        add_tables(&mut page, short);

        let others = self.add_bearings(&mut page, &subject);
        if !self.bearings.is_whole(kind) {
            let all = self.link(Subject::Kind(kind));
            page.add(Block::Note(Text::from("Rules that do not name it are left out: see ").then(all).then(".")));
        }
        let (mut setting, mut removing, mut rest) = (Vec::new(), Vec::new(), Vec::new());
        for place in others {
            match self.op_giving(place, kind, value) {
                Some(Op::Remove) => removing.push(place),
                Some(_) => setting.push(place),
                None => rest.push(place),
            }
        }
        page.section("What it needs", [note("Any of these rules can bring it about.", &setting), self.lines(setting)]);
        page.section("What removes it", [self.lines(removing)]);
        page.section("What names it", [self.lines(rest)]);
        page.section("Modifiers with this tag", [self.modifier_table(self.tagged(kind, value))]);
        page.section("Modifiers that cause it", [self.modifier_table(self.pulsing(kind, value))]);
        add_tables(&mut page, long);
        page.section("What has it", self.holders(kind, value));
        page
    }

    /// The value's row and column of a table, and the entries that give it.
    fn entries_naming(&self, lookup: &Lookup, kind: KindId, value: ValueId) -> Vec<Block> {
        let (table, naming) = (&self.model[lookup.id], lookup.naming.get(&(kind, value)));
        let entries = || naming.into_iter().flatten().map(|&at| &lookup.entries[at]);
        let mut parts = Vec::new();
        let axes = (0..2).filter(|&axis| table.keys.len() == 2 && self.model[table.keys[axis]].ty.kind() == Some(kind));
        for axis in axes.clone() {
            let entry = |(keys, result): &(Vec<usize>, Value)| {
                let other = self.key(lookup, 1 - axis, keys[1 - axis]).text;
                other.then(": ").then(self.value(result, table.ty).styled(Style::Strong))
            };
            let own = entries().filter(|(keys, _)| *lookup.key(axis, keys[axis]) == Value::One(value));
            let [name, other] = [axis, 1 - axis].map(|axis| &self.model[table.keys[axis]].name);
            let title =
                if axes.clone().count() == 2 { format!("As the {name}, by {other}") } else { format!("By {other}") };
            parts.push((title, own.take(MOST_ENTRIES + 1).map(entry).collect()));
        }
        if table.ty.kind() == Some(kind) {
            let entry = |(keys, _): &(Vec<usize>, Value)| {
                Text::joined(keys.iter().enumerate().map(|(axis, &at)| self.key(lookup, axis, at).text), " with ")
            };
            let giving = entries().filter(|(_, result)| members(result).contains(&value));
            parts.push((
                "It is the result for".to_owned(),
                giving.take(MOST_ENTRIES + 1).map(entry).collect::<Vec<_>>(),
            ));
        }
        if parts.iter().any(|(_, names)| names.len() > MOST_ENTRIES) {
            return vec![Block::Paragraph("It has too many entries there to list.".into())];
        }
        lists(parts)
    }

    /// The operation of a rule whose value is, or lists, this one.
    fn op_giving(&self, place: Place, kind: KindId, value: ValueId) -> Option<Op> {
        let Place::Rule(position) = place else { return None };
        let rule = &self.model.rules[position];
        let mut open = vec![&rule.value];
        while let Some(expr) = open.pop() {
            match expr.kind() {
                ExprKind::Constant(given) if expr.ty().kind() == Some(kind) && members(given).contains(&value) => {
                    return Some(rule.op);
                }
                ExprKind::If { then, otherwise, .. } => open.extend([then, otherwise]),
                ExprKind::Apply(Operator::SetOf | Operator::Union | Operator::Otherwise, parts) => open.extend(parts),
                _ => {}
            }
        }
        None
    }

    fn holders(&self, kind: KindId, value: ValueId) -> Vec<Block> {
        let list = |(&(owner, attribute), rows): (&(KindId, AttributeId), &Vec<ValueId>)| {
            let attribute = &self.model[owner].attributes[attribute.0].name.label;
            let title = format!("{}, under “{}”", self.model[owner].name.label, capitalised(attribute));
            (title, rows.iter().map(|&row| self.link(Subject::Value(owner, row))).collect())
        };
        lists(self.links.holders.get(&(kind, value)).into_iter().flatten().map(list).collect())
    }

    fn tagged(&self, kind: KindId, value: ValueId) -> impl Iterator<Item = ModifierId> {
        let all = self.model.modifier_ids().take_while(move |_| self.model.tag_kind == Some(kind));
        all.filter(move |&id| self.model[id].tags.contains(&value))
    }

    fn pulsing(&self, kind: KindId, value: ValueId) -> impl Iterator<Item = ModifierId> {
        let all = self.model.modifier_ids().take_while(move |_| self.model.pulse_kind == Some(kind));
        all.filter(move |&id| self.model[id].pulses.iter().any(|pulse| pulse.event == value))
    }
}

/// Each list that has names, under its title.
fn lists(mut lists: Vec<(String, Vec<Text>)>) -> Vec<Block> {
    // What is folded comes first, or it would seem to belong to the heading above it.
    lists.sort_by_key(|(_, names)| names.len() <= MOST_NAMES_SHOWN);
    let blocks = |(title, names): (String, Vec<Text>)| {
        let (count, names) = (names.len(), Block::names(names));
        match count {
            0 => Vec::new(),
            1..=MOST_NAMES_SHOWN => vec![Block::Subheading(title.into()), names],
            _ => vec![Block::Folded(format!("{title} ({count})"), vec![names])],
        }
    };
    lists.into_iter().flat_map(blocks).collect()
}

fn note(text: &str, places: &[Place]) -> Block {
    Block::Note(if places.is_empty() { "" } else { text }.into())
}
