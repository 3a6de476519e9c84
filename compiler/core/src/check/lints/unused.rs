use crate::diagnostic::{Lint, Problem, closest};
use crate::model::{ExprKind, Item, Model, Place, Symbol, Test, TestStep};

pub static LINT: Lint = Lint {
    name: "unused",
    summary: "a `let`, a table, a private effect or a test's actor that nothing reads",
    explanation: "The game cannot ask for these, so one that the rules and the tests never read changes nothing. Often a \
                  formula was meant to use it. In a test, a misspelt actor is a new one that nothing reads.",
    bad: "fact Level: 1..60\nlet Veteran = Level >= 20\neffect Armor\n\nrule Scars: Armor +2\n",
    good: "fact Level: 1..60\nlet Veteran = Level >= 20\neffect Armor\n\nrule Scars: Armor +2 when Veteran\n",
};

pub(super) fn check(model: &Model, found: &mut Vec<Problem>) {
    let [mut formulas, mut tables, mut effects, mut variables] =
        [model.formulas.len(), model.tables.len(), model.effects.len(), model.variables.len()]
            .map(|count| vec![false; count]);
    let mut note = |item| match item {
        Item::Formula(formula) => formulas[formula.0] = true,
        Item::Table(table) => tables[table.0] = true,
        Item::Effect(effect) => effects[effect.0] = true,
        Item::Fact(_) | Item::Modifier(_) => {}
    };
    model.each_expr(|place, expr| {
        expr.walk(&mut |part| match (part.kind(), place) {
            (ExprKind::Read { item, .. }, _) => note(*item),
            (ExprKind::Variable(variable), Place::Test(_)) => variables[variable.0] = true,
            _ => {}
        });
    });
    // A priority names a `let`, and a group a table, outside any expression.
    for usage in &model.usages {
        if let Symbol::Item(item @ (Item::Formula(_) | Item::Table(_))) = usage.of {
            note(item);
        }
    }
    for item in model.items() {
        let sort = match item {
            Item::Formula(formula) if !formulas[formula.0] => "`let`",
            Item::Table(table) if !tables[table.0] => "table",
            Item::Effect(effect) if !effects[effect.0] && model[effect].is_private => "private effect",
            Item::Fact(_) | Item::Formula(_) | Item::Table(_) | Item::Effect(_) | Item::Modifier(_) => continue,
        };
        let name = model.name_of(item);
        found.extend(name.span.map(|span| {
            Problem::lint(&LINT, span, format!("nothing reads the {sort} `{}`", name.rule_name))
                .help("use it, or delete it; if this file is only a part, check the one that uses it")
        }));
    }
    for &actor in model.tests.iter().flat_map(|test| &test.actors).filter(|actor| !variables[actor.0]) {
        found.extend(model[actor].span.map(|span| {
            Problem::lint(&LINT, span, format!("nothing in this test reads the actor `{}`", model[actor].name))
                .note("any new name before a dot is another actor")
                .help("correct its name, or pass it as an argument")
        }));
    }
    model.tests.iter().for_each(|test| check_spelling(model, test, found));
}

/// An actor that is only read may be meant to have no facts, unless its name is nearly that of one that has some.
fn check_spelling(model: &Model, test: &Test, found: &mut Vec<Problem>) {
    let sets_up = |step: &TestStep, wanted| matches!(step, TestStep::Given { actor, .. } | TestStep::Apply { actor, .. } if *actor == Some(wanted));
    let (set_up, bare): (Vec<_>, Vec<_>) =
        test.actors.iter().copied().partition(|&actor| test.steps.iter().any(|(step, _)| sets_up(step, actor)));
    for actor in bare.into_iter().map(|actor| &model[actor]) {
        // `foe1` and `foe2`, or `a` and `b`, are told apart on purpose.
        let stem = |name: &str| name.char_indices().last().map(|(last, _)| name[..last].to_owned());
        let others = set_up.iter().map(|&other| model[other].name.as_str());
        let near = closest(&actor.name, others.filter(|other| stem(other) != stem(&actor.name)));
        found.extend(actor.span.zip(near).map(|(span, near)| {
            Problem::lint(&LINT, span, format!("nothing in this test sets up the actor `{}`", actor.name))
                .note("any new name before a dot is another actor")
                .help(format!("did you mean `{near}`?"))
        }));
    }
}
