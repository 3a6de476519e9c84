//! Takes a test's steps.

use core::fmt::{self, Write};
use core::ops::DerefMut;

use super::report::{Indented, Valued};
use super::script::{Expectation, Step, Test};
use super::subject::Subject;
use crate::support::{Party, Reader, Request};

/// One mistake in a rule can fail thousands of a spreadsheet's rows.
const MOST_RUNS_SHOWN: usize = 3;

/// Works out one of the tests' formulas for some actors: it takes the words of the arguments, and writes the answer's.
pub type Formulas<'a> = dyn Fn(usize, &dyn Reader, &[i64], &mut [i64]) + 'a;

/// What came of one test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// How many runs were made.
    pub runs: usize,
    /// How many of those failed.
    pub failed: usize,
    /// How many conditions were checked.
    pub expectations: usize,
}

/// Makes a run for each line of `rows`, and writes what fails to `report`.
///
/// `formulas`, if it is given, works out the tests' formulas in place of their compiled code.
///
/// # Errors
/// If `report` gives one, or a line of `rows` is not as [`Test::rows`] says.
pub fn run<R: Subject>(
    rules: &R,
    formulas: Option<&Formulas<'_>>,
    test: &Test,
    rows: &str,
    report: &mut dyn Write,
) -> Result<Counts, fmt::Error> {
    let mut counts = Counts::default();
    for line in rows.lines() {
        let (mut actors, mut words) = (R::list(R::Actor::default(), test.actors), R::list(0, test.words.len()));
        words.copy_from_slice(test.words);
        let mut numbers = line.split(' ').map(|number| number.parse::<i64>().map_err(|_| fmt::Error));
        let row = numbers.next().ok_or(fmt::Error)??;
        for (word, number) in words.iter_mut().zip(numbers) {
            *word = number?;
        }
        let (mut stage, mut has_failed) = (Stage { rules, formulas, actors: &mut actors, words: &mut words }, false);
        for (position, step) in test.steps.iter().enumerate() {
            counts.expectations += usize::from(matches!(step, Step::Expect { .. }));
            let Some(failed) = stage.take(*step) else { continue };
            if counts.failed < MOST_RUNS_SHOWN {
                match test.sheet {
                    _ if has_failed => {}
                    Some(sheet) => writeln!(report, "\nFAILED \"{}\", row {row} of {sheet}", test.name)?,
                    None => writeln!(report, "\nFAILED \"{}\"", test.name)?,
                }
                stage.show(&test.expectations[failed], &test.steps[..position], report)?;
            }
            has_failed = true;
        }
        counts.runs += 1;
        counts.failed += usize::from(has_failed);
    }
    if counts.failed > 0 && test.sheet.is_some() {
        writeln!(report, "\n{} of {} rows failed", counts.failed, counts.runs)?;
    }
    Ok(counts)
}

/// One run, between two steps.
struct Stage<'a, R: Subject> {
    rules: &'a R,
    formulas: Option<&'a Formulas<'a>>,
    actors: &'a mut [R::Actor],
    words: &'a mut [i64],
}

impl<R: Subject> Stage<'_, R> {
    /// Gives the expectation that failed, if one did.
    fn take(&mut self, step: Step) -> Option<usize> {
        match step {
            Step::Work { formula, others, arguments, to } => {
                let (others, arguments) = (Self::pick(self.actors, others), Self::gather(self.words, arguments));
                let (actor, answer) = (&self.actors[0], &mut self.words[to..]);
                match self.formulas {
                    Some(formulas) => formulas(formula, &Cast::<R> { actor, others: &others }, &arguments, answer),
                    None => R::work_out(formula, actor, &others, &arguments, answer),
                }
            }
            Step::Ask { question, actor, others, arguments, to } => {
                let (others, arguments) = (Self::pick(self.actors, others), Self::gather(self.words, arguments));
                let actor = self.in_the_world(actor);
                self.rules.ask(question, &actor, &others, &arguments, &mut self.words[to..]);
            }
            Step::Give { fact, actor, words } => {
                R::give(&mut self.actors[actor], fact, &Self::gather(self.words, words));
            }
            Step::Change { change, actor, words } => {
                self.rules.change(&mut self.actors[actor], change, &Self::gather(self.words, words));
            }
            Step::Wait { clock, time, totals } => self.wait(clock, self.words[time], totals),
            Step::Expect { expectation, left, right } => {
                return (*Self::gather(self.words, left) != *Self::gather(self.words, right)).then_some(expectation);
            }
        }
        None
    }

    fn wait(&mut self, clock: usize, millionths: i64, totals: &[usize]) {
        for (position, actor) in self.actors.iter_mut().enumerate() {
            self.rules.wait(actor, clock, millionths, &mut |pulse, amount| {
                if let (0, Some(&[_, place])) = (position, totals.chunks(2).find(|total| total[0] == pulse)) {
                    self.words[place] = self.words[place].saturating_add(amount);
                }
            });
        }
    }

    /// `before` are the steps up to the `expect`. The last of them asked its questions.
    fn show(&self, expectation: &Expectation, before: &[Step], report: &mut dyn Write) -> fmt::Result {
        writeln!(report, "  expect {}  ({})", expectation.text, expectation.written_at)?;
        for side in expectation.sides {
            writeln!(report, "    {} is {}", side.text, Valued { side, words: self.words })?;
        }
        let own = before.rsplit(|step| !matches!(step, Step::Work { .. } | Step::Ask { .. })).next();
        for step in own.unwrap_or_default() {
            if let &Step::Ask { question, actor, others, arguments, .. } = step {
                let (others, arguments) = (Self::pick(self.actors, others), Self::gather(self.words, arguments));
                let mut indented = Indented { to: report, is_within_line: false };
                self.rules.explain(question, &self.in_the_world(actor), &others, &arguments, &mut indented)?;
                if indented.is_within_line {
                    writeln!(report)?;
                }
            }
        }
        Ok(())
    }

    /// A test gives world facts to `self`, and `Rules` reads them from the actor that it is asked about.
    fn in_the_world(&self, actor: usize) -> R::Actor {
        let mut actor = self.actors[actor].clone();
        R::share_world(&self.actors[0], &mut actor);
        actor
    }

    fn gather(words: &[i64], places: &[usize]) -> impl DerefMut<Target = [i64]> + use<R> {
        let mut gathered = R::list(0, places.len());
        gathered.iter_mut().zip(places).for_each(|(word, &place)| *word = words[place]);
        gathered
    }

    fn pick<'a>(actors: &'a [R::Actor], positions: &[usize]) -> impl DerefMut<Target = [&'a R::Actor]> + use<'a, R> {
        let mut picked = R::list(&actors[0], positions.len());
        picked.iter_mut().zip(positions).for_each(|(actor, &position)| *actor = &actors[position]);
        picked
    }
}

/// The actors of a formula. They may be more than any question of `Rules` has.
struct Cast<'a, R: Subject> {
    actor: &'a R::Actor,
    others: &'a [&'a R::Actor],
}

impl<R: Subject> Cast<'_, R> {
    fn alone(&self, position: usize) -> Party<'_, R, R::Actor> {
        let facts = self.others.get(position.wrapping_sub(1)).copied().unwrap_or(self.actor);
        Party { facts, others: R::alone(facts) }
    }
}

impl<R: Subject> Reader for Cast<'_, R> {
    fn read(&self, requests: &[Request], words: &mut [i64]) {
        Request::each(requests, words, |request, words| {
            self.alone(request.actor).read(&[Request { actor: 0, to: 0, ..*request }], words);
        });
    }

    fn each_instance(&self, actor: usize, visit: &mut dyn FnMut(usize, i64, &[i64])) {
        self.alone(actor).each_instance(0, visit);
    }
}
