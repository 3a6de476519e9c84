//! Lays an effect's rules out over the slots of a tally, in the narrowest integers that cannot overflow.
//!
//! The slots are: the ungrouped `Add`s, then their groups; the same for `Percent`; one for each
//! multiplier or group of them; and one for the rank of the winning override.

use std::collections::HashMap;
use std::ops::Range;

use proc_macro2::TokenStream;
use quote::quote;

use super::body::{Move, Update};
use super::{Emitter, tokens};
use effects_core::model::{Effect, Input, Model, Op, Rule, Scale, Shape, Stacking};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Width {
    I32,
    I64,
    I128,
}

impl Width {
    /// The narrowest that holds `start` plus any sum of these rules' values, in units of `unit` thousandths.
    pub(super) fn for_rules(model: &Model, rules: &[&Rule], start: i64, unit: i64) -> Self {
        // A multiplier's slot starts at 1000, and the type's own extremes stand for "no rule yet".
        let bound =
            rules.iter().map(|rule| largest(model, rule, unit)).sum::<i128>() + i128::from(start / unit).abs() + 1000;
        if bound < i32::MAX.into() && rules.iter().all(|rule| rule.scale.is_none()) {
            Self::I32
        } else if bound < i64::MAX.into() {
            Self::I64
        } else {
            Self::I128
        }
    }

    pub(super) fn tokens(self) -> TokenStream {
        match self {
            Self::I32 => quote!(i32),
            Self::I64 => quote!(i64),
            Self::I128 => quote!(i128),
        }
    }

    /// A rule's value in units of `unit` thousandths, scaled if the rule says so.
    pub(super) fn value(self, emitter: &Emitter<'_>, rule: &Rule, unit: i64) -> TokenStream {
        let value = tokens::number(rule.value / unit);
        let Some(scale) = rule.scale else { return quote!(#value) };
        let local = emitter.local(scale.input());
        let input = if self == Self::I128 { quote!(i128::from(#local.value)) } else { quote!(#local.value) };
        match scale {
            Scale::Per(_) => quote!(#input * #value),
            Scale::Percent { offset, factor, .. } => {
                let (whole, per_whole) = (tokens::number(rule.value / 1000), tokens::number(1000 / unit));
                let (offset, factor) = (tokens::number(offset), tokens::number(factor));
                quote!((#input + #offset) * #factor * #whole / 100 * #per_whole)
            }
        }
    }
}

/// The most that a rule can put in its slot, or that working that out can reach, whatever the sign.
pub(super) fn largest(model: &Model, rule: &Rule, unit: i64) -> i128 {
    let value = i128::from(rule.value / unit).abs();
    match rule.scale {
        _ if rule.op == Op::Multiply => i128::from(rule.value).abs(),
        _ if rule.op == Op::Override => 1,
        None => value,
        Some(Scale::Per(input)) => value * largest_input(model, input),
        Some(Scale::Percent { input, offset, factor }) => {
            value.max(1) * (largest_input(model, input) + i128::from(offset).abs()) * i128::from(factor).abs().max(1)
        }
    }
}

fn largest_input(model: &Model, input: Input) -> i128 {
    match input {
        Input::Effect(effect) => {
            let (least, greatest) = model[effect].formula().limits;
            i128::from(least).abs().max(i128::from(greatest).abs()).max(1)
        }
        Input::Fact(fact) if model[fact].shape == Shape::Flag => 1,
        Input::Fact(_) | Input::Entry(..) => 1 << 32,
    }
}

pub(super) struct Slots {
    pub(super) width: Width,
    /// Thousandths in one unit of an `Add` or `Percent` slot: 1000 if all those values are whole, else 1.
    pub(super) unit: i64,
    pub(super) initial: Vec<TokenStream>,
    pub(super) updates: Vec<Update>,
    pub(super) adds: Range<usize>,
    pub(super) percents: Range<usize>,
    /// Each multiplier's slot and value, largest first.
    pub(super) factors: Vec<(usize, i64)>,
    /// The override's slot, and the values by rising rank.
    pub(super) overrides: Option<(usize, Vec<i64>)>,
    /// By operation, group and whether it is the group's bonus.
    group_slots: HashMap<(Op, u32, bool), usize>,
}

impl Slots {
    /// `rules` are the effect's, in the order in which they apply.
    pub(super) fn new(emitter: &Emitter<'_>, effect: &Effect, rules: &[&Rule]) -> Self {
        let mut summed = rules.iter().filter(|rule| rule.op <= Op::Percent).map(|rule| rule.value).chain([effect.base]);
        let unit = if summed.all(|value| value % 1000 == 0) { 1000 } else { 1 };
        let width = Width::for_rules(emitter.model, rules, effect.base, unit);
        let mut slots = Self {
            width,
            unit,
            initial: Vec::new(),
            updates: Vec::new(),
            adds: 0..0,
            percents: 0..0,
            factors: Vec::new(),
            overrides: None,
            group_slots: HashMap::new(),
        };
        let of = |op| rules.iter().copied().filter(move |rule| rule.op == op).collect::<Vec<_>>();
        slots.adds = slots.lay_out_sum(emitter, &of(Op::Add), effect.stacking);
        if rules.iter().any(|rule| rule.op == Op::Percent) {
            slots.percents = slots.lay_out_sum(emitter, &of(Op::Percent), Stacking::Sum);
        }
        slots.lay_out_multipliers(&of(Op::Multiply));
        slots.lay_out_overrides(&of(Op::Override));
        slots
    }

    /// What the first slot holds until a rule reaches it.
    pub(super) fn empty(&self, stacking: Stacking) -> TokenStream {
        let width = self.width.tokens();
        match stacking {
            Stacking::Sum => quote!(0),
            Stacking::Max => quote!(#width::MIN),
            Stacking::Min => quote!(#width::MAX),
        }
    }

    fn lay_out_sum(&mut self, emitter: &Emitter<'_>, rules: &[&Rule], stacking: Stacking) -> Range<usize> {
        let first = self.new_slot(self.empty(stacking));
        let mut scaled_slots = self.updates.iter().filter(|update| update.input.is_some()).count()..;
        for rule in rules {
            let mut value = self.width.value(emitter, rule, self.unit);
            if let Some(slot) = rule.scale.and_then(|_| scaled_slots.next()) {
                let (slot, unit) = (tokens::index(slot), tokens::number(self.unit));
                value = quote!(tally.scaled(#slot, #unit, #value));
            }
            let moves = self.summing_moves(rule, first, stacking);
            self.updates.push(Update {
                condition: rule.condition(),
                value,
                input: rule.scale.map(Scale::input),
                moves,
            });
        }
        first..self.initial.len()
    }

    /// Under `Max` a group's bonuses need no slot, since the best of them wins anyway; under `Min`, its penalties.
    fn summing_moves(&mut self, rule: &Rule, first: usize, stacking: Stacking) -> Vec<Move> {
        let (method, only_if) = match stacking {
            Stacking::Sum => ("add", None),
            Stacking::Max => ("raise", Some(quote!(value >= 0))),
            Stacking::Min => ("lower", Some(quote!(value <= 0))),
        };
        let direct = |only_if| Move { method, slot: first, only_if };
        let Some(group) = rule.group else { return vec![direct(None)] };
        let mut in_group = |is_bonus| self.group_move(rule.op, group, is_bonus, quote!(0));
        match (rule.scale, stacking) {
            (Some(_), Stacking::Sum) => vec![in_group(true), in_group(false)],
            (Some(_), _) => vec![in_group(stacking == Stacking::Min), direct(only_if)],
            (None, Stacking::Sum | Stacking::Min) if rule.value > 0 => vec![in_group(true)],
            (None, Stacking::Sum | Stacking::Max) if rule.value < 0 => vec![in_group(false)],
            (None, _) => vec![direct(None)],
        }
    }

    fn lay_out_multipliers(&mut self, rules: &[&Rule]) {
        let mut listed = std::collections::HashSet::new();
        for rule in rules {
            let is_bonus = rule.value > 1000;
            let only = match rule.group {
                Some(group) => self.group_move(rule.op, group, is_bonus, quote!(1000)),
                None => competing(self.new_slot(quote!(1000)), is_bonus),
            };
            if rule.value != 1000 && listed.insert((only.slot, rule.value)) {
                self.factors.push((only.slot, rule.value));
            }
            self.push_constant(rule, rule.value.into(), only);
        }
    }

    fn lay_out_overrides(&mut self, rules: &[&Rule]) {
        if rules.is_empty() {
            return;
        }
        let slot = self.new_slot(quote!(0));
        for (rule, rank) in rules.iter().zip((1..=rules.len() as i128).rev()) {
            self.push_constant(rule, rank, competing(slot, true));
        }
        self.overrides = Some((slot, rules.iter().rev().map(|rule| rule.value).collect()));
    }

    fn push_constant(&mut self, rule: &Rule, value: i128, only: Move) {
        let value = tokens::number(value);
        self.updates.push(Update {
            condition: rule.condition(),
            value: quote!(#value),
            input: None,
            moves: vec![only],
        });
    }

    fn group_move(&mut self, op: Op, group: u32, is_bonus: bool, neutral: TokenStream) -> Move {
        let slot = *self.group_slots.entry((op, group, is_bonus)).or_insert_with(|| {
            self.initial.push(neutral);
            self.initial.len() - 1
        });
        competing(slot, is_bonus)
    }

    fn new_slot(&mut self, initial: TokenStream) -> usize {
        self.initial.push(initial);
        self.initial.len() - 1
    }
}

fn competing(slot: usize, largest_wins: bool) -> Move {
    Move { method: if largest_wins { "raise" } else { "lower" }, slot, only_if: None }
}
