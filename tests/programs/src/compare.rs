//! Puts the same questions to every way of evaluating a program.

use std::panic::{self, AssertUnwindSafe};

use crate::analysed::{Analysed, Question};
use crate::program::{Dice, Program, Value};
use crate::reference;
use crate::world::{self, World};

/// A further way to answer some questions, with its name.
pub type Way<'a> = (&'a str, &'a dyn Fn(&World, &[Question]) -> Vec<Value>);

/// How many answers were compared with the reference's, and of how many the language does not say.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub compared: usize,
    pub vague: usize,
}

/// Calls `check` with a program. If that fails, it leaves the program in a file, and says where.
pub fn passes(seed: u64, edit: u64, check: impl FnOnce(&Program)) -> bool {
    let program = Program::random(seed, edit);
    let passes = panic::catch_unwind(AssertUnwindSafe(|| check(&program))).is_ok();
    if !passes {
        let path = format!("{}/failed_{seed}_{edit}.rules", env!("OUT_DIR"));
        std::fs::write(&path, program.text()).unwrap();
        eprintln!("seed {seed}, edit {edit} failed: see {path}");
    }
    passes
}

/// The reference, the interpreter, the machine and each of `ways` must agree, in so many worlds.
pub fn agree(program: &Program, worlds: u64, ways: &[Way<'_>], tally: &mut Tally) {
    let analysed = Analysed::new(program);
    for seed in 0..worlds {
        let dice = &mut Dice::new(seed);
        let (world, questions) = (World::random(program, dice), questions(program, dice));
        let interpreted = analysed.interpreted(&world, &questions);
        let alone = questions.chunks(1).flat_map(|question| analysed.on_the_machine(&world, question)).collect();
        let mut answers = vec![("the machine", alone), ("a shared query", analysed.on_the_machine(&world, &questions))];
        answers.extend(ways.iter().map(|(name, way)| (*name, way(&world, &questions))));
        for (position, (effect, arguments)) in questions.iter().enumerate() {
            let wanted = reference::answer(program, &world, *effect, arguments);
            *(if wanted.is_some() { &mut tally.compared } else { &mut tally.vague }) += 1;
            let others = answers.iter().map(|(name, answers)| (*name, &answers[position]));
            for (name, answer) in wanted.iter().map(|wanted| ("the reference", wanted)).chain(others) {
                let effect = &program.items[*effect].name;
                assert_eq!(
                    *answer, interpreted[position],
                    "{name} and the interpreter: {effect}{arguments:?} in world {seed}"
                );
            }
        }
    }
}

fn questions(program: &Program, dice: &mut Dice) -> Vec<Question> {
    let mut questions = Vec::new();
    for (position, item) in program.items.iter().enumerate().filter(|(_, item)| item.is_public_effect()) {
        let lists = world::arguments(program, item, if item.parameters.is_empty() { 1 } else { 3 }, dice);
        questions.extend(lists.into_iter().map(|arguments| (position, arguments)));
    }
    questions
}
