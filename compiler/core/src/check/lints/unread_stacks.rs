use std::collections::HashSet;

use crate::diagnostic::{Lint, Problem};
use crate::model::{Expr, ExprKind, Item, Model, ModifierId, Value, VariableId};

pub static LINT: Lint = Lint {
    name: "unread_stacks",
    summary: "a modifier that stacks, while nothing reads how many stacks it has",
    explanation: "A modifier's line counts once, however many stacks there are. For more stacks to do more, the line \
                  must say `per stacks`, or read `stacks` in its value.",
    bad: "effect Damage = 10\n\nmodifier Rage { stacks 5  Damage +4% }\n",
    good: "effect Damage = 10\n\nmodifier Rage { stacks 5  Damage +4% per stacks }\n",
};

pub(super) fn check(model: &Model, found: &mut Vec<Problem>) {
    // Decay reads the stacks too: more of them last longer.
    let stacks = |&id: &ModifierId| {
        model[id].decay.is_none() && *model[id].most_stacks.kind() != ExprKind::Constant(Value::whole(1))
    };
    let stacking: Vec<_> = model.modifier_ids().filter(stacks).collect();
    let mut read = Read::default();
    if !stacking.is_empty() {
        model.each_expr(|_, expr| read.add(expr));
    }
    for id in
        stacking.into_iter().filter(|id| !read.modifiers.contains(id) && !read.variables.contains(&model[*id].stacks))
    {
        let name = &model[id].name;
        found.extend(name.span.map(|span| {
            Problem::lint(&LINT, span, format!("`{}` stacks, and nothing reads how many stacks it has", name.rule_name))
                .note("each of its lines counts once, however many there are")
                .help("write `per stacks` after a line's value, or delete `stacks`")
        }));
    }
}

#[derive(Default)]
struct Read {
    modifiers: HashSet<ModifierId>,
    variables: HashSet<VariableId>,
}

impl Read {
    fn add(&mut self, expr: &Expr) {
        match expr.kind() {
            _ if expr.as_test_of_modifier().is_some() => return,
            ExprKind::Read { item: Item::Modifier(modifier), .. } => _ = self.modifiers.insert(*modifier),
            ExprKind::Variable(variable) => _ = self.variables.insert(*variable),
            _ => {}
        }
        expr.each_child(|child| self.add(child));
    }
}
