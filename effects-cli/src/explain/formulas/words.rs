//! Reads the names and values on the command line.

use anyhow::{Context, bail, ensure};
use effects_compiler::interpreter::convert;
use effects_compiler::model::{Item, Kind, Model, Name, Ratio, Sort, Type, Value, ValueId, Wording};

use crate::lookup;

/// `foe.Score(Dex)`.
pub struct Call<'a> {
    pub actor: Option<&'a str>,
    pub name: &'a str,
    pub arguments: Vec<&'a str>,
}

impl<'a> Call<'a> {
    pub fn parse(text: &'a str) -> anyhow::Result<Self> {
        let (head, arguments) = match text.trim().split_once('(') {
            Some((head, rest)) => {
                (head, list(rest.strip_suffix(')').with_context(|| format!("`{text}` does not end with `)`"))?))
            }
            None => (text, Vec::new()),
        };
        let (actor, name) = head.split_once('.').map_or((None, head), |(actor, name)| (Some(actor.trim()), name));
        Ok(Self { actor, name: name.trim(), arguments })
    }

    /// What a command is asked to work out.
    pub fn asked_item(&self, model: &Model) -> anyhow::Result<Item> {
        ensure!(self.actor.is_none(), "an effect is worked out for `self`, so it takes no name before a dot");
        lookup::one_of(self.name, model.items().map(|item| (item, model.name_of(item))), "effect")
    }
}

/// What stands between the commas that are in no bracket.
pub fn list(text: &str) -> Vec<&str> {
    let mut depth = 0_usize;
    let is_comma = |character| {
        match character {
            '[' | '(' => depth += 1,
            ']' | ')' => depth = depth.saturating_sub(1),
            _ => {}
        }
        character == ',' && depth == 0
    };
    text.split(is_comma).map(str::trim).filter(|part| !part.is_empty()).collect()
}

/// Anything but an actor.
pub fn value(model: &Model, text: &str, ty: Type) -> anyhow::Result<Value> {
    let (text, wanted) = (text.trim(), || Wording::of_type(model, ty).english(model));
    Ok(match ty.sort {
        _ if ty.is_optional && (text.is_empty() || text == "none") => Value::None,
        Sort::Number(_) => {
            let number = number(text).map(Value::Number).filter(|number| convert(number.clone(), ty) == *number);
            number.with_context(|| format!("`{text}` does not fit the type `{}`", wanted()))?
        }
        Sort::Flag => Value::Flag(lookup::truth(text)?),
        Sort::One(kind) => Value::One(member(&model[kind], text)?),
        Sort::Set(kind) => {
            let members = list(text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).unwrap_or(text));
            Value::set(members.into_iter().map(|name| member(&model[kind], name)).collect::<anyhow::Result<Vec<_>>>()?)
        }
        Sort::Actor | Sort::Nothing | Sort::Error => bail!("`{text}` does not fit the type `{}`", wanted()),
    })
}

fn member(kind: &Kind, typed: &str) -> anyhow::Result<ValueId> {
    let what = &kind.name.rule_name;
    let bare = typed.strip_prefix(what.as_str()).and_then(|rest| rest.strip_prefix('.'));
    let found = [typed].into_iter().chain(bare).find_map(|name| lookup::find_symbol(name, kind.values.iter()));
    ensure!(found.is_some() || typed != "none", "this `{what}` cannot be `none`");
    found.map(ValueId).ok_or_else(|| {
        let names = kind.values.iter().map(Name::in_rules);
        lookup::unknown(typed, names, what, &format!("`effects list RULESET {what}` shows them"))
    })
}

pub fn number(text: &str) -> Option<Ratio> {
    let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
    let scale = 10_i64.checked_pow(decimals.len().try_into().ok()?)?;
    let digits: i64 = format!("{whole}{decimals}").parse().ok()?;
    decimals.bytes().all(|byte| byte.is_ascii_digit()).then(|| Ratio::new(digits.into(), scale.into()))
}
