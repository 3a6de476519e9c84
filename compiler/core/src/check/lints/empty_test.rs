use crate::diagnostic::{Lint, Problem};
use crate::model::{Model, Test, TestStep};

pub static LINT: Lint = Lint {
    name: "empty_test",
    summary: "a test that expects nothing",
    explanation: "A test without `expect` passes whatever the rules say.",
    bad: "fact Level: 1..60\neffect Life = 10 * Level\n\ntest \"life grows\" { given Level = 3 }\n",
    good: "fact Level: 1..60\neffect Life = 10 * Level\n\ntest \"life grows\" { given Level = 3  expect Life = 30 }\n",
};

pub(super) fn find(model: &Model) -> impl Iterator<Item = Problem> {
    let expects = |test: &Test| test.steps.iter().any(|(step, _)| matches!(step, TestStep::Expect(_)));
    model.tests.iter().filter(move |test| !expects(test)).map(|test| {
        Problem::lint(&LINT, test.span, "this test expects nothing, so it cannot fail")
            .help("add a step such as `expect Life = 30`")
    })
}
