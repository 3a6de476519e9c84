//! Puts questions to the compiled code of a `.rules` file, or to the loaded file that stands in for it.

use super::reader::{Reader, Request};
use super::reloaded::{Ask, Reloaded, Run};
use crate::Question;
use crate::kind::Array;
#[cfg(feature = "alloc")]
use crate::modifiers::hidden::{Standing, Store};

/// The generated `Rules` of a `.rules` file.
pub trait Compiled {
    /// What one query of the compiled code keeps.
    type Memo: Memory;

    /// The loaded file, if there is one.
    fn reloaded(&self) -> &Reloaded;
}

/// The same, for actors of the type `F`.
pub trait Host<F: ?Sized>: Compiled {
    /// A query's actors beside the one that it is about.
    type Others<'a>: Copy + AsRef<[&'a F]>
    where
        F: 'a;

    /// Others for a query that has none.
    fn alone(facts: &F) -> Self::Others<'_>;

    /// Writes the words of a fact.
    fn read(facts: &F, fact: usize, key: i64, words: &mut [i64]);

    /// An actor's instances. Rules without modifiers have none.
    #[cfg(feature = "alloc")]
    #[inline]
    fn store(_facts: &F) -> Option<&Store> {
        None
    }
}

/// A query's arguments, and what it has worked out so far.
pub trait Memory {
    /// Nothing is worked out yet.
    fn new() -> Self;

    /// The words of the arguments.
    fn arguments(&mut self) -> &mut [i64];

    /// Forgets what depends on these parameters: bit `p % 64` for parameter `p`.
    fn forget(&mut self, changed: u64);
}

/// Answers questions about one set of actors, which share what they have in common.
pub trait Asker<R: Host<F>, F: ?Sized> {
    /// The question's actors must be those of the query.
    fn get<Q: Question<F, Rules = R>>(&mut self, question: Q) -> Q::Answer;
}

/// Several questions about one actor alone.
pub trait Several<R: Host<F>, F: ?Sized>: Sized {
    /// Asks each.
    fn ask(asker: &mut impl Asker<R, F>) -> Self;
}

/// The answer to one question.
#[inline]
pub fn get<F: ?Sized, Q: Question<F>>(rules: &Q::Rules, facts: &F, question: Q) -> Q::Answer {
    let others = question.others(facts);
    if let Some(engine) = rules.reloaded().engine() {
        let party = Party::<Q::Rules, F> { facts, others };
        let mut words = Q::Words::ZERO;
        engine.ask(&party, Q::ENTRY, question.arguments().as_ref(), words.as_mut());
        return Q::answer(words);
    }
    let mut memo = <Q::Rules as Compiled>::Memo::new();
    pass(&mut memo, Q::PARAMETERS, question.arguments().as_ref());
    Q::answer(Q::work_out(facts, others, &mut memo))
}

/// Calls `each` with each question and its answer. Neighbours about the same actors share one query.
#[inline]
pub fn get_each<F: ?Sized, Q: Question<F>>(
    rules: &Q::Rules,
    facts: &F,
    questions: impl IntoIterator<Item = Q>,
    mut each: impl FnMut(Q, Q::Answer),
) {
    fetch::<Q::Rules, F>(facts);
    if let Some(engine) = rules.reloaded().engine() {
        return ask_each(engine, facts, questions.into_iter(), each);
    }
    let party = Party::<Q::Rules, F> { facts, others: Q::Rules::alone(facts) };
    let mut query = BuiltIn { party, memo: Memory::new() };
    for question in questions {
        let others = question.others(facts);
        if !query.party.has(others.as_ref()) {
            (query.party.others, query.memo) = (others, Memory::new());
        }
        each(question, query.get(question));
    }
}

/// [`get_each`], for a loaded file.
fn ask_each<F: ?Sized, Q: Question<F>>(
    engine: &dyn Run,
    facts: &F,
    questions: impl Iterator<Item = Q>,
    mut each: impl FnMut(Q, Q::Answer),
) {
    let mut questions = questions.peekable();
    while let Some(others) = questions.peek().map(|first| first.others(facts)) {
        let party = Party::<Q::Rules, F> { facts, others };
        engine.query(&party, &mut |mut query| {
            while let Some(question) = questions.next_if(|question| party.has(question.others(facts).as_ref())) {
                each(question, query.get(question));
            }
        });
    }
}

/// [`get_each`], into an array.
#[inline]
pub fn get_many<F: ?Sized, Q: Question<F>, const N: usize>(
    rules: &Q::Rules,
    facts: &F,
    questions: [Q; N],
) -> [Q::Answer; N] {
    let mut answers = [(); N].map(|()| Q::answer(Q::Words::ZERO));
    let mut places = answers.iter_mut();
    get_each(rules, facts, questions.iter().copied(), move |_, answer| {
        if let Some(place) = places.next() {
            *place = answer;
        }
    });
    answers
}

/// The answers to several questions, from one query.
#[inline]
pub fn get_several<R: Host<F>, F: ?Sized, S: Several<R, F>>(rules: &R, facts: &F) -> S {
    fetch::<R, F>(facts);
    let party = Party::<R, F> { facts, others: R::alone(facts) };
    let mut answers = None;
    if let Some(engine) = rules.reloaded().engine() {
        engine.query(&party, &mut |mut query| answers = Some(S::ask(&mut query)));
    }
    answers.unwrap_or_else(|| S::ask(&mut BuiltIn { party, memo: Memory::new() }))
}

/// Why a question has its answer. `book` and `enums` describe the built-in rules.
#[cfg(feature = "alloc")]
pub fn explain<F: ?Sized, Q: Question<F>>(
    rules: &Q::Rules,
    facts: &F,
    question: Q,
    book: &str,
    enums: &[(&[&str], &[&str])],
) -> crate::explain::Tree {
    let (party, arguments) = (Party::<Q::Rules, F> { facts, others: question.others(facts) }, question.arguments());
    match rules.reloaded().engine() {
        Some(engine) => engine.explain(&party, Q::ENTRY, arguments.as_ref()),
        None => {
            crate::explaining::explain_entry(crate::book::Book::new(book, enums), &party, Q::ENTRY, arguments.as_ref())
        }
    }
}

/// Several questions will read most of an actor's instances.
#[inline]
#[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
fn fetch<R: Host<F>, F: ?Sized>(facts: &F) {
    #[cfg(feature = "alloc")]
    if let Some(store) = R::store(facts) {
        store.words().fetch();
    }
}

/// Gives the memo these arguments, and says which parameters that changed.
#[inline]
pub fn pass(memo: &mut impl Memory, parameters: &[usize], arguments: &[i64]) -> u64 {
    let mut changed = 0;
    for (&parameter, &word) in parameters.iter().zip(arguments) {
        changed |= u64::from(core::mem::replace(&mut memo.arguments()[parameter], word) != word) << (parameter % 64);
    }
    changed
}

/// The actors of one query.
pub struct Party<'a, R: Host<F>, F: ?Sized + 'a> {
    /// The one that it is about.
    pub facts: &'a F,
    /// The rest.
    pub others: R::Others<'a>,
}

impl<R: Host<F>, F: ?Sized> Party<'_, R, F> {
    /// Whether these are its other actors.
    #[inline]
    fn has(&self, others: &[&F]) -> bool {
        self.others.as_ref().iter().zip(others).all(|(own, other)| core::ptr::eq(*own, *other))
    }

    #[inline]
    fn actor(&self, position: usize) -> &F {
        self.others.as_ref().get(position.wrapping_sub(1)).copied().unwrap_or(self.facts)
    }
}

impl<R: Host<F>, F: ?Sized> Reader for Party<'_, R, F> {
    fn read(&self, requests: &[Request], words: &mut [i64]) {
        Request::each(requests, words, |request, words| {
            R::read(self.actor(request.actor), request.fact, i64::try_from(request.key).unwrap_or(0), words);
        });
    }

    #[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
    fn each_instance(&self, actor: usize, visit: &mut dyn FnMut(usize, i64, &[i64])) {
        #[cfg(feature = "alloc")]
        for instance in self.store(actor).into_iter().flat_map(|store| store.words().all()) {
            visit(instance.modifier(), instance.word(0), &instance.words()[1..]);
        }
    }

    #[cfg(feature = "alloc")]
    fn store(&self, actor: usize) -> Option<&Store> {
        R::store(self.actor(actor))
    }

    #[cfg(feature = "alloc")]
    fn each_standing(&self, actor: usize, visit: &mut dyn FnMut(Standing)) {
        self.store(actor).into_iter().flat_map(Store::instances).map(Standing::of).for_each(visit);
    }
}

struct BuiltIn<'a, R: Host<F>, F: ?Sized + 'a> {
    party: Party<'a, R, F>,
    memo: R::Memo,
}

impl<R: Host<F>, F: ?Sized> Asker<R, F> for BuiltIn<'_, R, F> {
    #[inline]
    fn get<Q: Question<F, Rules = R>>(&mut self, question: Q) -> Q::Answer {
        let changed = pass(&mut self.memo, Q::PARAMETERS, question.arguments().as_ref());
        self.memo.forget(changed);
        Q::answer(Q::work_out(self.party.facts, self.party.others, &mut self.memo))
    }
}

impl<R: Host<F>, F: ?Sized> Asker<R, F> for &mut dyn Ask {
    fn get<Q: Question<F, Rules = R>>(&mut self, question: Q) -> Q::Answer {
        let mut words = Q::Words::ZERO;
        self.ask(Q::ENTRY, question.arguments().as_ref(), words.as_mut());
        Q::answer(words)
    }
}
