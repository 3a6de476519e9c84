//! An effect's type, rounding, limit and base.

use effects_core::diagnostic::Problem;
use effects_core::model::{self, Domain, EffectId, Expr, MILLION, Name, Ratio, Rounding, Sort, Type, Value};

use super::checker::{Checker, Scope};
use super::fit::{has_error, may_have_fraction};
use super::functions::ROUNDINGS;
use super::types::Actors;
use crate::syntax::{Effect, Formula, Rounds};

impl Checker<'_> {
    /// Without its parameters and its base.
    pub(super) fn effect(&mut self, name: Name, written: &Effect) -> model::Effect {
        let mut effect =
            model::Effect { is_private: written.is_private, refuses_overflow: false, ..model::Effect::sum(name) };
        let declared = written.ty.as_ref().map(|ty| (self.ty(ty, Actors::Refused), ty.span));
        match declared {
            Some((ty, span)) if ty.is_optional && !matches!(ty.sort, Sort::One(_)) => {
                self.error(span, "only an effect of a kind can be optional", "delete the `?`");
                effect.ty = Type::ERROR;
            }
            Some((Type { sort: Sort::Number(domain), .. }, span)) if domain.limits != Domain::DECIMAL.limits => {
                let (ty, range) = (if domain.is_whole { "" } else { "`: decimal` here, and " }, self.written(span));
                self.error(span, "an effect's range is its `limit`", format!("write {ty}`limit {range}` at the end"));
                effect.ty = Type::ERROR;
            }
            None | Some((Type { sort: Sort::Number(_), .. }, _)) => {
                self.shape_number(&mut effect, written, declared.map(|(ty, _)| ty));
            }
            Some((ty, _)) => {
                let extra = written.rounds.as_ref().map(|rounds| rounds.span).or(written.limit.map(|limit| limit.span));
                if let Some(span) = extra.filter(|_| ty != Type::ERROR) {
                    self.error(span, "only a number is rounded or limited", "delete this");
                }
                effect.ty = ty;
            }
        }
        effect
    }

    fn shape_number(&mut self, effect: &mut model::Effect, written: &Effect, declared: Option<Type>) {
        let is_decimal = declared.is_some_and(|ty| ty.sort == Sort::Number(Domain::DECIMAL));
        effect.unit = if is_decimal { 1 } else { MILLION };
        if let Some(rounds) = &written.rounds {
            if is_decimal || (declared.is_some() && rounds.to.is_some()) {
                let help = "delete the type, and say the decimals here, as in `rounds floor to 0.01`";
                self.error(rounds.span, "this effect's type already says how many decimals it keeps", help);
            }
            (effect.rounding, effect.unit) = self.rounding(rounds, effect.unit);
            effect.rounds_each = rounds.is_each;
        }
        let mut domain = Domain { is_whole: effect.unit == MILLION, ..Domain::I32 };
        if let Some((limit, span)) = written.limit.and_then(|limit| Some((self.domain(&limit)?, limit.span))) {
            let is_too_fine =
                limit.limits.is_some_and(|(least, greatest)| least % effect.unit != 0 || greatest % effect.unit != 0);
            if is_too_fine || (domain.is_whole && !limit.is_whole) {
                let help =
                    "give the effect decimals, with `: decimal` or as in `rounds round to 0.01`, or round the limit";
                self.error(span, "this limit has more decimals than its effect", help);
            }
            domain.limits = limit.limits;
        }
        effect.ty = Type::of(Sort::Number(domain));
    }

    /// The rounding, and what it rounds to in millionths.
    fn rounding(&mut self, rounds: &Rounds, unit: i64) -> (Rounding, i64) {
        let name = &rounds.rounding;
        let rounding = ROUNDINGS.iter().find(|(word, _)| *word == name.text).map(|&(_, rounding)| rounding);
        if rounding.is_none() {
            self.report(Problem::unknown("rounding", &name.text, name.span, ROUNDINGS.iter().map(|(word, _)| *word)));
        }
        let unit = rounds.to.map_or(unit, |to| {
            let found =
                (0..6).map(|power| 10_i64.pow(power)).find(|&unit| Ratio::from_millionths(unit.into()) == to.value);
            found.unwrap_or_else(|| {
                let help = "write 0.1, 0.01 and so on, down to 0.000001; without `to`, it is whole";
                self.error(to.span, format!("an effect cannot round to {}", to.value), help);
                1
            })
        });
        (rounding.unwrap_or(Rounding::Trunc), unit)
    }

    pub(super) fn lower_bases(&mut self, effects: &[(EffectId, &Effect)]) {
        for &(id, written) in effects {
            let (ty, name) = (self.model[id].ty, &written.heading.name);
            self.scope = Scope::of(&self.model[id].parameters);
            self.model[id].base = match (&written.base, ty.sort) {
                (Some(base), _) => self.base(base, ty, written),
                (None, Sort::Number(_)) => continue,
                (None, Sort::Flag) => Expr::flag(false),
                (None, Sort::Set(_)) => Expr::constant(Value::set([]), ty),
                (None, Sort::One(_)) if ty.is_optional => Expr::constant(Value::None, ty),
                (None, Sort::One(_)) => {
                    let help =
                        format!("give it a base, with `= ...`, or let it start as `none`, with `{}?`", self.spelt(ty));
                    self.fail(name.span, format!("`{}` has nothing to start from", name.text), help)
                }
                (None, Sort::Actor | Sort::Nothing | Sort::Error) => Expr::error(name.span),
            };
        }
    }

    fn base(&mut self, formula: &Formula, ty: Type, written: &Effect) -> Expr {
        let Sort::Number(domain) = ty.sort else {
            let base = self.expect(formula, ty);
            return if ty.is_optional { base } else { self.present(base, "a base") };
        };
        let base = self.infer(formula, Some(ty.sort));
        if written.ty.is_none() && matches!(base.ty().sort, Sort::Flag | Sort::One(_) | Sort::Set(_)) {
            let message =
                format!("this base is {}, and an effect is a number unless it says", self.described(base.ty().sort));
            return self.fail(formula.span, message, format!("write `: {}` before the `=`", self.spelt(base.ty())));
        }
        let base = self.fit(base, Type::FRACTION, formula.span);
        if domain.is_whole && written.rounds.is_none() && may_have_fraction(&base) && !has_error(&base) {
            let message = format!("`{}` is whole, and its base may have a fraction", written.heading.name.text);
            self.error(
                formula.span,
                message,
                "say how it rounds, as in `rounds floor` at the end, or write `: decimal` before the `=`",
            );
        }
        self.present(base, "a base")
    }
}
