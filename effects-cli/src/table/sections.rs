//! The table of a section file's effect. Each cell is what `explain` gives for its facts.

use std::collections::BTreeSet;

use anyhow::{Context, bail, ensure};
use effects_compiler::diagnostic::closest;
use effects_compiler::dialect::{Classification, RealGames};
use effects_compiler::interpreter::Interpreter;
use effects_compiler::model::{
    Closures, Condition, FactId, Input, InputTest, Kind, Model, Name, Ratio, Shape, ValueId,
};

use super::axis::{self, Axis, Label, Point};
use super::sheet::{self, Amount, Request, Sheet};
use crate::explain::formulas::words::{self, Call};
use crate::explain::target::Target;
use crate::lookup;

/// The label of a set to which nothing is added.
const NOTHING: &str = "(none)";

pub fn sheet(interpreter: &Interpreter, games: &RealGames, request: &Request<'_>) -> anyhow::Result<Sheet> {
    let model = interpreter.model();
    ensure!(
        request.arguments.is_empty() && request.modifiers.is_empty(),
        "`--arg` and `--modifier` are only for `.rules` files"
    );
    let effect = lookup::effect(request.effect, model)?;
    let axis = |by: &String| axis_of(model, games, by).with_context(|| format!("in `--by {by}`"));
    let (facts, axes): (Vec<_>, Vec<_>) = request.by.iter().map(axis).collect::<anyhow::Result<_>>()?;

    let target = |flags: &[&[String]], chosen: &[usize]| {
        let own = flags.iter().zip(chosen).map(|(flags, &member)| flags[member].clone());
        Target::parse(model, &request.facts.iter().cloned().chain(own).collect::<Vec<_>>())
    };
    let cells = sheet::cells(&axes, |flags| {
        let (mut least, mut greatest) = (i32::MAX, i32::MIN);
        for members in sheet::combinations(flags.iter().map(|flags| flags.len()).collect()) {
            let amount = interpreter.query(&target(flags, &members)?).amount(effect);
            (least, greatest) = (least.min(amount), greatest.max(amount));
        }
        Ok(if least == greatest { Amount::One(whole(least.into())) } else { Amount::Between(least, greatest) })
    })?;

    let first: Vec<_> = axes.iter().map(|axis| &axis.points[0].flags[..]).collect();
    let (given, read) = (target(&first, &vec![0; axes.len()])?, Closures::new(model).of_effect(effect).facts);
    let absent = read.iter().filter(|&&fact| !given.has(fact));
    let unread = axes.iter().zip(facts).filter(|&(_, fact)| !reaches(model, fact, &read));
    Ok(Sheet {
        effect: model[effect].name.rule_name.clone(),
        not_given: absent.map(|&fact| model[fact].name.rule_name.clone()).collect(),
        not_read: unread.map(|(axis, _)| axis.name.clone()).collect(),
        axes,
        cells,
    })
}

/// Whether `fact`, or one that takes its values over, is among those `read`.
fn reaches(model: &Model, fact: FactId, read: &BTreeSet<FactId>) -> bool {
    read.contains(&fact) || model.inclusions.iter().any(|&(narrow, wide)| narrow == fact && reaches(model, wide, read))
}

fn axis_of(model: &Model, games: &RealGames, by: &str) -> anyhow::Result<(FactId, Axis)> {
    let (typed, values) = axis::split(by);
    if let Some(sorting) = games.classifications.iter().find(|sorting| is_named(sorting.name, typed)) {
        let points = classes(model, sorting, values)?;
        return Ok((sorting.fact, Axis { name: sorting.name.to_owned(), is_parameter: false, points }));
    }
    let (head, key) = match Call::parse(typed)? {
        Call { actor: None, name, arguments } if arguments.len() == 1 => (name, Some(arguments[0])),
        _ => (typed, None),
    };
    let fact = fact_named(model, games, head)?;
    let name = &*model[fact].name.rule_name;
    let labelled = |labels: Vec<Label>| labels.into_iter().map(|label| Point::at(name, label)).collect();
    let mut heading = name.to_owned();
    let points = match (model.shape(fact), key) {
        (Shape::One(kind), None) => labelled(names(&model[kind], values)?),
        (Shape::Set(kind), None) => {
            let nothing = Point { label: Label::Text(NOTHING.to_owned()), flags: vec![format!("{name}=")] };
            [nothing].into_iter().chain(labelled(names(&model[kind], values)?)).collect()
        }
        (Shape::Flag, None) if values.is_none() => labelled(vec![Label::Flag(false), Label::Flag(true)]),
        (Shape::Flag, None) => bail!("`{name}` is a flag, so it takes no values"),
        (Shape::Number, None) => labelled(numbers(model, games, Input::Fact(fact), values)?),
        (Shape::Counts(kind) | Shape::Numbers(kind), Some(key)) => {
            let key = lookup::value(key, &model[kind])?;
            let (labels, key) = (numbers(model, games, Input::Entry(fact, key), values)?, &model[kind][key].rule_name);
            heading = format!("{name}({key})");
            labels.into_iter().map(|label| Point { flags: vec![format!("{name}={key}:{label}")], label }).collect()
        }
        (Shape::Counts(_) | Shape::Numbers(_), None) => {
            bail!("`{name}` is {}; name one, as in `{name}(NAME)=0..3`", model.type_of(fact))
        }
        (_, Some(_)) => bail!("`{name}` is {}, so it takes nothing in brackets", model.type_of(fact)),
    };
    Ok((fact, Axis { name: heading, is_parameter: false, points }))
}

/// `UnitClass`, as a requirement spells it, stands for `unit_class` too.
fn is_named(name: &str, typed: &str) -> bool {
    lookup::is_like(typed, name) || lookup::is_like(typed, &name.replace('_', ""))
}

fn fact_named(model: &Model, games: &RealGames, typed: &str) -> anyhow::Result<FactId> {
    let names = || model.facts.iter().map(|fact| &fact.name);
    let found = lookup::find(typed, names()).or_else(|| names().position(|name| is_named(&name.rule_name, typed)));
    found.map(FactId).ok_or_else(|| {
        let all = names().map(|name| &*name.rule_name).chain(games.classifications.iter().map(|sorting| sorting.name));
        lookup::unknown(typed, all, "fact", "`effects list` shows those that each effect reads")
    })
}

fn classes(model: &Model, sorting: &Classification, values: Option<&str>) -> anyhow::Result<Vec<Point>> {
    let Some(kind) = model[sorting.fact].ty.kind() else { return Ok(Vec::new()) };
    let flag = |&member: &ValueId| format!("{}={}", model[sorting.fact].name.rule_name, model[kind][member].rule_name);
    let point = |(name, members): &(String, Vec<ValueId>)| Point {
        label: Label::Text(name.clone()),
        flags: members.iter().map(flag).collect(),
    };
    let Some(values) = values else { return Ok(sorting.classes.iter().map(point).collect()) };
    let chosen = words::list(values).into_iter().map(|typed| {
        sorting.classes.iter().find(|(name, _)| lookup::is_like(typed, name)).map(point).with_context(|| {
            let near = closest(typed, sorting.classes.iter().map(|(name, _)| &**name));
            near.map_or(format!("nothing is in a class `{typed}`"), |near| {
                format!("unknown class `{typed}`; did you mean `{near}`?")
            })
        })
    });
    chosen.collect()
}

/// Those that are listed, or else all.
fn names(kind: &Kind, values: Option<&str>) -> anyhow::Result<Vec<Label>> {
    let label = |name: &Name| Label::Text(name.rule_name.clone());
    let Some(values) = values else { return Ok(kind.values.iter().map(label).collect()) };
    words::list(values).into_iter().map(|typed| Ok(label(&kind[lookup::value(typed, kind)?]))).collect()
}

/// Those that are listed, or a multiplier's settings, or else one from each stretch that the rules tell apart.
fn numbers(model: &Model, games: &RealGames, input: Input, values: Option<&str>) -> anyhow::Result<Vec<Label>> {
    if let Some(values) = values {
        return axis::numbers(values);
    }
    let scale = games.scale(input);
    let (least, greatest) = scale.limits.clone().into_inner();
    if matches!(input, Input::Entry(..)) && greatest < i32::MAX.into() {
        return axis::numbers(&format!("{least}..{greatest}:{}", scale.step));
    }
    let mut thresholds = BTreeSet::new();
    model.each_expr(|_, condition| {
        condition.each_leaf(&mut |_, leaf| match leaf {
            Condition::Test(InputTest::AtLeast(tested, least)) if tested == input => _ = thresholds.insert(least),
            _ => {}
        });
    });
    let lowest = *thresholds.first().context("no rule tests this number, so list its values, as in `=1..10`")?;
    thresholds.insert(0.min(lowest - 1).max(least));
    Ok(thresholds.into_iter().filter(|number| scale.limits.contains(number)).map(whole).collect())
}

fn whole(number: i64) -> Label {
    Label::Number(Ratio::whole(number.into()))
}
