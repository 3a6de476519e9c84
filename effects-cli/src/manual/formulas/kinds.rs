//! The pages of kinds and of their values.

use effects_compiler::model::{ExprKind, Item, KindId, ModifierId, Op, Operator, Place, Value, ValueId};

use super::links::members;
use super::tables::Lookup;
use super::wiki::{Wiki, is_blank};
use crate::manual::content::{Address, Block, Cell, Page, Row, Subject, Table, Text};

/// A longer list of names is folded away.
const MOST_NAMES_SHOWN: usize = 30;

impl Wiki<'_> {
    pub fn kind_page(&self, address: &Address, id: KindId) -> Page {
        let kind = &self.model[id];
        let mut page = Self::page(address, "Kind".into(), &kind.name);
        let has_help = kind.values.iter().any(|value| !value.help.is_empty());
        let rules = |value| {
            let subject = Subject::Value(id, value);
            let borne = self.bearings.of(&subject).iter().map(|bearing| bearing.place);
            let mut places: Vec<_> = borne.chain(self.links.readers(&subject)).collect();
            places.retain(|place| matches!(place, Place::Rule(_)));
            places.sort_unstable();
            places.dedup();
            u32::try_from(places.len()).unwrap_or(u32::MAX)
        };
        let has_rules = kind.value_ids().any(|value| rules(value) > 0);
        let row = |value: ValueId| {
            let anchor = self.addresses.get(Subject::Value(id, value)).and_then(|address| address.anchor);
            let name =
                if anchor.is_some() { kind[value].label.as_str().into() } else { self.link(Subject::Value(id, value)) };
            let mut cells = vec![Cell::from(name)];
            cells.extend(kind.attributes.iter().map(|attribute| self.cell(&attribute.cells[value.0], attribute.ty)));
            cells.extend(has_rules.then(|| rules(value)).map(|rules| Cell::number(rules.to_string(), rules.into())));
            cells.extend(has_help.then(|| summary(&kind[value].help).into()));
            Row { anchor, cells }
        };
        let mut columns = vec![Text::from("Name")];
        columns.extend(kind.attributes.iter().map(|attribute| capitalised(&attribute.name.label).into()));
        columns.extend([has_rules.then(|| "Rules".into()), has_help.then(|| "About".into())].into_iter().flatten());
        let rows = kind.value_ids().map(row).collect();
        page.add(Block::Table(Table { name: kind.name.label.clone(), columns, rows }));
        page.add(Block::Note(if has_rules { "“Rules” counts those that name it or depend on it." } else { "" }.into()));

        let has_kind = |item: &Item| !self.links.is_private(*item) && self.model.signature(*item).1.kind() == Some(id);
        let items = self.model.items().filter(has_kind).map(|item| (self.link(item), self.sort_of(item).to_string()));
        page.section("What can be one", [Block::Names(items.collect())]);
        page.section("What reads its attributes", [self.lines(self.links.readers(&Subject::Kind(id)))]);
        page
    }

    /// Whether there is more to say of a value than its kind's table does.
    pub fn deserves_page(&self, kind: KindId, value: ValueId, lookups: &[Lookup]) -> bool {
        let subject = Subject::Value(kind, value);
        !self.model[kind][value].help.is_empty()
            || self.model[kind].attributes.iter().any(|attribute| !is_blank(&attribute.cells[value.0]))
            || !self.bearings.of(&subject).is_empty()
            || self.links.readers(&subject).next().is_some()
            || self.links.holders.contains_key(&(kind, value))
            || lookups.iter().any(|lookup| lookup.naming.contains_key(&(kind, value)))
            || self.tagged(kind, value).chain(self.pulsing(kind, value)).next().is_some()
    }

    pub fn value_page(&self, address: &Address, kind: KindId, value: ValueId, lookups: &[Lookup]) -> Page {
        let (model, subject) = (self.model, Subject::Value(kind, value));
        let mut page = Self::page(address, self.link(Subject::Kind(kind)), &model[kind][value]);
        let attributes = model[kind].attributes.iter().map(|attribute| {
            (capitalised(&attribute.name.label).into(), self.value(&attribute.cells[value.0], attribute.ty))
        });
        page.add(Block::Facts(attributes.collect()));
        for lookup in lookups {
            self.add_entries(&mut page, lookup, kind, value);
        }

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
        page.section("What has it", self.holders(kind, value));
        page
    }

    /// Where the value is a table's first key, its row. Elsewhere, the entries that name it.
    fn add_entries(&self, page: &mut Page, lookup: &Lookup, kind: KindId, value: ValueId) {
        let (table, Some(chosen)) = (&self.model[lookup.id], lookup.naming.get(&(kind, value))) else { return };
        let is_row = |&at: &usize| {
            self.model[table.keys[0]].ty.kind() == Some(kind)
                && *lookup.key(0, lookup.entries[at].0[0]) == Value::One(value)
        };
        let block = if table.keys.len() == 2 && chosen.iter().all(is_row) {
            let entries = chosen.iter().map(|&at| &lookup.entries[at]);
            Block::Facts(
                entries.map(|(at, result)| (self.key(lookup, 1, at[1]).text, self.value(result, table.ty))).collect(),
            )
        } else if chosen.len() <= 10 * MOST_NAMES_SHOWN {
            self.entries(lookup, chosen.iter().copied())
        } else {
            Block::Paragraph(format!("It is in {} entries of that table.", chosen.len()).into())
        };
        let is_long = chosen.len() > MOST_NAMES_SHOWN && !matches!(block, Block::Paragraph(_));
        let block = if is_long { Block::Folded(format!("{} entries", chosen.len()), vec![block]) } else { block };
        page.section(self.link(Item::Table(lookup.id)), [block]);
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
        let mut blocks = Vec::new();
        for (&(owner, attribute), rows) in self.links.holders.get(&(kind, value)).into_iter().flatten() {
            let attribute = self.model[owner].attributes[attribute.0].name.label.to_lowercase();
            let title = format!("{}, as its {attribute}", self.model[owner].name.label);
            let names = rows.iter().map(|&row| (self.link(Subject::Value(owner, row)), String::new()));
            let names = Block::Names(names.collect());
            if rows.len() > MOST_NAMES_SHOWN {
                blocks.push(Block::Folded(format!("{title} ({})", rows.len()), vec![names]));
            } else {
                blocks.extend([Block::Subheading(title.into()), names]);
            }
        }
        // What is folded would seem to belong to the heading above it.
        blocks.sort_by_key(|block| !matches!(block, Block::Folded(..)));
        blocks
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

fn note(text: &str, places: &[Place]) -> Block {
    Block::Note(if places.is_empty() { "" } else { text }.into())
}

fn capitalised(label: &str) -> String {
    let mut letters = label.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// The first paragraph of some help, on one line.
pub fn summary(help: &str) -> String {
    let lines = help.trim().lines().map(str::trim).take_while(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join(" ")
}
