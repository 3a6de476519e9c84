//! How modifiers stack and last, as data and formulas for the runtime's engine.

use effects_core::plan::{Entry, Plan, Questions, Width};
use effects_runtime::support::{Amount, PulseShape, Purpose, Shape, TimerShape};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use crate::evaluation::Evaluation;
use crate::tokens;

/// The items `SHAPES` and `work_out` of `ModifierRules`.
pub(super) fn items(questions: &Questions, evaluation: &Evaluation<'_>) -> TokenStream {
    let shapes = questions.shapes.list.iter().map(shape);
    let arms = questions.formulas.iter().enumerate().map(|(position, entry)| {
        let (position, body) = (tokens::index(position), formula(entry, &questions.plan, evaluation));
        quote!(#position => { #body })
    });
    quote! {
        const SHAPES: &'static rt::Shapes = &rt::Shapes {
            list: rt::Cow::Borrowed(&[#(#shapes),*]),
            edition: rt::BUILT_IN_EDITION,
        };

        #[inline]
        fn work_out(formula: usize, words: &[i64]) -> Option<i64> {
            let (facts, memo) = (&NOBODY, &mut evaluation::Memo::new());
            let others = <Self as rt::Host<Target>>::alone(facts);
            match formula {
                #(#arms)*
                _ => None,
            }
        }
    }
}

fn formula(entry: &Entry, plan: &Plan, evaluation: &Evaluation<'_>) -> TokenStream {
    let call: TokenStream = evaluation.call(entry.function).parse().expect("a call is whole tokens");
    let parameters = entry.parameters.iter().map(|parameter| tokens::index(parameter.0));
    let is_wide = plan[plan[entry.function].results[1]].width == Width::I64;
    let amount = if is_wide { quote!(amount) } else { quote!(i64::from(amount)) };
    quote! {
        rt::pass(memo, &[#(#parameters),*], words);
        let (is_known, amount) = #call;
        is_known.then_some(#amount)
    }
}

fn shape(shape: &Shape) -> TokenStream {
    let (again, is_per_source) = (format_ident!("{}", format!("{:?}", shape.again)), shape.is_per_source);
    let (adds, most_stacks) = (amount(shape.adds), amount(shape.most_stacks));
    let (timers, tags) = (shape.timers.iter().map(timer), shape.tags.iter().copied().map(tokens::index));
    let pulses = shape.pulses.iter().map(pulse);
    quote! {
        rt::Shape {
            again: rt::Again::#again,
            is_per_source: #is_per_source,
            adds: #adds,
            most_stacks: #most_stacks,
            timers: rt::Cow::Borrowed(&[#(#timers),*]),
            pulses: rt::Cow::Borrowed(&[#(#pulses),*]),
            tags: rt::Cow::Borrowed(&[#(#tags),*]),
        }
    }
}

fn timer(timer: &TimerShape) -> TokenStream {
    let purpose = match timer.purpose {
        Purpose::Lasts => quote!(Lasts),
        Purpose::Decays => quote!(Decays),
    };
    let (clock, length) = (tokens::index(timer.clock.into()), amount(timer.length));
    quote!(rt::TimerShape { purpose: rt::Purpose::#purpose, clock: #clock, length: #length })
}

fn pulse(pulse: &PulseShape) -> TokenStream {
    let [value, clock] = [pulse.value, pulse.clock].map(|position| tokens::index(position.into()));
    let (period, amount, reads_stacks) = (amount(pulse.period), amount(pulse.amount), pulse.reads_stacks);
    quote! {
        rt::PulseShape { value: #value, clock: #clock, period: #period, amount: #amount, reads_stacks: #reads_stacks }
    }
}

fn amount(amount: Amount) -> TokenStream {
    let (variant, number) = match amount {
        Amount::Constant(constant) => (quote!(Constant), tokens::number(constant)),
        Amount::Formula(position) => (quote!(Formula), tokens::index(position)),
    };
    quote!(rt::Amount::#variant(#number))
}
