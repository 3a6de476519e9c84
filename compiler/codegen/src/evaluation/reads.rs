//! Writes the reading of a fact, and the parts of what gives several values.

use effects_core::model::{FactId, Sort};
use effects_core::plan::{NodeId, Operation, Width};

use super::functions::Writer;
use super::text::Text;

/// The variable that holds the facts of the query's nth actor.
pub(super) fn actor(position: usize) -> String {
    position.checked_sub(1).map_or_else(|| "facts".to_owned(), |other| format!("others[{other}]"))
}

impl Writer<'_> {
    pub(super) fn read(&mut self, of: usize, id: FactId, key: Option<NodeId>) -> String {
        let (model, fact) = (self.context.model, &self.context.model[id]);
        let (mut keys, mut stride) = (Vec::new(), 1);
        for kind in fact.parameters.iter().rev().filter_map(|&parameter| model[parameter].ty.kind()) {
            let (kind, key) = (&model[kind], key.expect("a fact with parameters is read with a key"));
            let fixed = self.context.plan[key].range.only().and_then(|key| usize::try_from(key).ok());
            keys.push(match fixed.and_then(|key| kind.values.get((key / stride).checked_rem(kind.values.len())?)) {
                Some(value) => format!(", kinds::{}::{}", kind.name.ident, value.ident),
                None => format!(", rt::digit({}, {stride})", self.argument(key, Width::I64)),
            });
            stride *= kind.values.len().max(1);
        }
        keys.reverse();
        let call = format!("Facts::{}({}{})", self.context.methods[id.0], actor(of), keys.concat());
        let answer = if fact.ty.is_optional { call } else { format!("Some({call})") };
        match fact.ty.sort {
            Sort::One(_) => format!("rt::position({answer})"),
            Sort::Set(_) => format!("rt::Bits::new({answer})"),
            Sort::Number(_) | Sort::Flag | Sort::Actor | Sort::Nothing | Sort::Error => {
                format!("rt::Number::new({answer})")
            }
        }
    }

    pub(super) fn part(&mut self, whole: NodeId, position: usize, width: Width) -> Text {
        let (plan, Text { code: name, width: of_slots, .. }) = (self.context.plan, self.text(whole));
        match plan[whole].operation {
            Operation::Read { fact, .. } => {
                let ty = self.context.model[fact].ty;
                match (ty.sort, position.checked_sub(usize::from(ty.is_optional))) {
                    (Sort::One(_), _) => Text::simple(name, Width::I32),
                    (_, None) => Text::simple(format!("{name}.known"), Width::Flag),
                    (Sort::Set(_), Some(word)) => Text::simple(format!("{name}.word({word})"), Width::I64),
                    (Sort::Flag, _) => Text::operation(format!("{name}.value != 0"), Width::Flag),
                    _ => Text::simple(format!("{name}.value"), Width::I64),
                }
            }
            Operation::Call(function) => {
                let results = &plan[function].results;
                let code = if results.len() == 1 { name } else { format!("{name}.{position}") };
                Text::simple(code, plan[results[position]].width.max(width))
            }
            _ => Text::simple(format!("{name}.slots[{position}]"), of_slots),
        }
    }
}
