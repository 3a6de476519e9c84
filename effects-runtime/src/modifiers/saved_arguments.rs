//! A modifier and its arguments, by name.

use alloc::borrow::Cow;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::parameter::{Holds, Names, Parameter};
use crate::Fixed;
use crate::fixed::MILLION;
use crate::text::Shown;

/// A name. One that is saved is the ruleset's, and one that is loaded is the save's.
pub(super) type Text = Cow<'static, str>;

/// An argument says its type, so that a binary save cannot be misread once a parameter has another.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Argument {
    None,
    Whole(i64),
    Decimal(Fixed),
    Flag(bool),
    One(Text),
    Set(Vec<Text>),
}

/// The arguments that some words hold.
pub(super) fn save(parameters: &[Parameter], mut words: &[i64]) -> Vec<(Text, Argument)> {
    parameters.iter().map(|parameter| (parameter.name.into(), take(parameter, &mut words))).collect()
}

fn take(parameter: &Parameter, words: &mut &[i64]) -> Argument {
    let mut take = || words.split_off_first().copied().unwrap_or(0);
    let is_known = !has_flag(parameter) || take() != 0;
    let argument = match parameter.holds {
        Holds::Whole(..) => Argument::Whole(take()),
        Holds::Decimal(..) => Argument::Decimal(Fixed::from_millionths(take())),
        Holds::Flag => Argument::Flag(take() != 0),
        Holds::One(names) => match usize::try_from(take()) {
            Ok(position) if position < names.count => Argument::One((names.name)(position).into()),
            _ => Argument::None,
        },
        Holds::Set(names) => {
            let bits: Vec<_> = (0..names.count.div_ceil(64)).map(|_| take()).collect();
            let members = (0..names.count).filter(|position| bits[position / 64] >> (position % 64) & 1 != 0);
            Argument::Set(members.map(|position| (names.name)(position).into()).collect())
        }
    };
    if is_known { argument } else { Argument::None }
}

/// Adds the words of some arguments. One for an optional parameter may be missing, since that may be new.
pub(super) fn load(parameters: &[Parameter], saved: &[(Text, Argument)], words: &mut Vec<i64>) -> Result<(), String> {
    for (position, (name, _)) in saved.iter().enumerate() {
        if parameters.iter().all(|parameter| parameter.name != name) {
            return Err(format!("it has no parameter named {name:?}"));
        }
        if saved[..position].iter().any(|(earlier, _)| earlier == name) {
            return Err(format!("`{name}` is given twice"));
        }
    }
    for parameter in parameters {
        let argument = saved.iter().find(|(name, _)| name == parameter.name).map(|(_, argument)| argument);
        push(parameter, argument.unwrap_or(&Argument::None), words)
            .map_err(|problem| format!("`{}` {problem}", parameter.name))?;
    }
    Ok(())
}

fn push(parameter: &Parameter, argument: &Argument, words: &mut Vec<i64>) -> Result<(), String> {
    let word = |position: usize| i64::try_from(position).unwrap_or(0);
    if has_flag(parameter) {
        words.push((!matches!(argument, Argument::None)).into());
    }
    match (parameter.holds, argument) {
        (_, Argument::None) if !parameter.is_optional => return Err("is missing".into()),
        (Holds::One(names), Argument::None) => words.push(word(names.count)),
        (Holds::Set(names), Argument::None) => words.resize(words.len() + names.count.div_ceil(64), 0),
        (_, Argument::None) => words.push(0),
        (Holds::Whole(least, greatest), &Argument::Whole(number)) => words.push(within(number, least, greatest)?),
        (Holds::Decimal(..), &Argument::Whole(number)) if number.checked_mul(MILLION).is_none() => {
            return Err(format!("is {number}, which is outside its range"));
        }
        (Holds::Decimal(least, greatest), Argument::Whole(number)) => {
            words.push(decimal_within(Fixed::from_millionths(number * MILLION), least, greatest)?);
        }
        (Holds::Decimal(least, greatest), &Argument::Decimal(number)) => {
            words.push(decimal_within(number, least, greatest)?);
        }
        (Holds::Flag, &Argument::Flag(flag)) => words.push(flag.into()),
        (Holds::One(names), Argument::One(name)) => words.push(word(position(names, name)?)),
        (Holds::Set(names), Argument::Set(members)) => {
            let start = words.len();
            words.resize(start + names.count.div_ceil(64), 0);
            for member in members {
                let position = position(names, member)?;
                words[start + position / 64] |= 1 << (position % 64);
            }
        }
        (Holds::Whole(..), _) => return Err("must be a whole number".into()),
        (Holds::Decimal(..), _) => return Err("must be a number".into()),
        (Holds::Flag, _) => return Err("must be a flag".into()),
        (Holds::One(names), _) => return Err(format!("must be one {}", Shown(names.kind))),
        (Holds::Set(names), _) => return Err(format!("must be a set of {}", Shown(names.kind))),
    }
    Ok(())
}

/// Whether its first word says if it is there.
fn has_flag(parameter: &Parameter) -> bool {
    parameter.is_optional && !matches!(parameter.holds, Holds::One(_))
}

fn position(names: Names, name: &str) -> Result<usize, String> {
    (names.position)(name)
        .ok_or_else(|| format!("is {name:?}, and the ruleset has no {} of that name", Shown(names.kind)))
}

pub(super) fn within<N: Copy + PartialOrd + core::fmt::Display>(number: N, least: N, greatest: N) -> Result<N, String> {
    if number < least || number > greatest {
        return Err(format!("is {number}, which is outside {least}..{greatest}"));
    }
    Ok(number)
}

fn decimal_within(number: Fixed, least: i64, greatest: i64) -> Result<i64, String> {
    within(number, Fixed::from_millionths(least), Fixed::from_millionths(greatest)).map(Fixed::millionths)
}
