//! Sound rulesets, changed at random. Nothing may panic, and what is accepted must be sound Rust.

use std::collections::HashMap;
use std::panic;

use effects_compiler::emit;
use effects_compiler::model::{Model, Rule};
use effects_compiler::source::Sources;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::code;
use crate::consumer::Consumer;
use crate::sample::Sample;

const MUTANTS_OF_A_SAMPLE: u64 = 300;
const COMPILED_OF_A_SAMPLE: usize = 3;

const MARKS: &[&str] =
    &["\"", ",", "\n", "{", "}", "[", "]", "=", "*", "$", "\\", "_(", ";", "'", " ", "é", "\u{202e}", "*include "];
const NUMBERS: &[&str] = &["0", "-1", "1.001", "32767", "2147483647", "-2147483648", "99999999999999999999", "TRUE"];
const NAMES: &[&str] = &[
    "", "Self", "ALL", "None", "Never", "Option", "Effect", "State", "type", "3", "_", "???", "神殿", "a\\\"b", "fmt",
    "of",
];

#[test]
fn mutants_are_refused_or_compile() {
    let mut modules = Vec::new();
    for sample in Sample::all() {
        let mut accepted = Vec::new();
        for seed in 0..MUTANTS_OF_A_SAMPLE {
            let mutant = mutant(&sample, &mut Xoshiro256PlusPlus::seed_from_u64(seed));
            let is_sound = panic::catch_unwind(|| run(&mutant, seed.is_multiple_of(4)));
            if is_sound.unwrap_or_else(|_| panic!("the mutant {seed} of {}", sample.name)) {
                accepted.push(mutant);
            }
        }
        // Otherwise the mutations are too wild or too mild to test much.
        assert!((30..270).contains(&accepted.len()), "{} of {} were accepted", accepted.len(), sample.name);
        accepted.sort_by_cached_key(|mutant| usize::MAX - changed_lines(mutant, &sample));
        modules.extend(accepted[..COMPILED_OF_A_SAMPLE].iter().map(|mutant| code(&mutant.analyse())));
    }
    Consumer::new(&modules, "").cargo(&["check"]);
}

/// Does what the macro does, which emits the vocabulary even after errors. Emitting is the slow part.
fn run(mutant: &Sample, emits: bool) -> bool {
    let analysis = mutant.analyse();
    for diagnostic in analysis.diagnostics() {
        assert!(diagnostic.to_string().contains(diagnostic.message().trim_end()), "{diagnostic}");
    }
    if let Some(model) = analysis.model.as_ref().filter(|_| emits) {
        assert_declares_vocabulary(model, &analysis.sources);
    }
    let drops_a_rule_in_silence = analysis.sound_model().is_ok_and(|model| model.rules.iter().any(Rule::is_broken));
    assert!(!drops_a_rule_in_silence, "{:?}", analysis.sources.files().map(|file| &file.text).collect::<Vec<_>>());
    analysis.sound_model().is_ok()
}

/// The code must parse, and have a variant for each effect and value, or a game's uses of them would be further errors.
fn assert_declares_vocabulary(model: &Model, sources: &Sources) {
    let file: syn::File = syn::parse2(emit::Code::new(model, sources, &emit::Paths::default()).into_tokens()).unwrap();
    let (mut items, mut variant_counts) = (file.items, HashMap::new());
    while let Some(item) = items.pop() {
        match item {
            syn::Item::Mod(module) => items.extend(module.content.into_iter().flat_map(|(_, inner)| inner)),
            syn::Item::Enum(declared) => _ = variant_counts.insert(declared.ident.to_string(), declared.variants.len()),
            _ => {}
        }
    }
    let kinds = model.kinds.iter().map(|kind| (kind.name.ident.as_str(), kind.values.len()));
    for (name, count) in kinds.chain([("Effect", model.effects.len())]) {
        assert_eq!(variant_counts.get(name), Some(&count), "the variants of `{name}`");
    }
}

fn changed_lines(mutant: &Sample, sample: &Sample) -> usize {
    let changed = |((_, new), (_, old)): (&(_, Vec<u8>), &(_, Vec<u8>))| {
        let old = String::from_utf8_lossy(old);
        String::from_utf8_lossy(new).lines().filter(|line| !old.contains(line)).count()
    };
    mutant.files.iter().zip(&sample.files).map(changed).sum()
}

fn mutant(sample: &Sample, random: &mut impl RngExt) -> Sample {
    let mut mutant = sample.clone();
    let whole: String = sample.files.iter().map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect();
    let strings: Vec<_> = whole.split('"').skip(1).step_by(2).collect();
    for _ in 0..random.random_range(0..3) {
        // Everywhere at once, so that a name keeps its uses.
        let [old, new] = [&strings[..], NAMES].map(|names| format!("\"{}\"", names.choose(random).unwrap()));
        mutant = mutant.saved(|text| text.replace(&old, &new));
    }
    for _ in 0..random.random_range(0..3) {
        let file = random.random_range(0..mutant.files.len());
        mutate(&mut mutant.files[file].1, &strings, random);
    }
    mutant
}

fn mutate(bytes: &mut Vec<u8>, strings: &[&str], random: &mut impl RngExt) {
    let at = random.random_range(0..=bytes.len());
    // The run around `at`, or else the next one, of bytes that `belong`.
    let run = |belongs: fn(&u8) -> bool| {
        let inside = at + bytes[at..].iter().take_while(|byte| !belongs(byte)).count();
        let before = bytes[..inside].iter().rev().take_while(|byte| belongs(byte)).count();
        inside - before..inside + bytes[inside..].iter().take_while(|byte| belongs(byte)).count()
    };
    let line = run(|&byte| byte != b'\n');
    let (range, replacement): (_, Vec<u8>) = match random.random_range(0..8) {
        0 => (at..at, MARKS.choose(random).unwrap().as_bytes().into()),
        1 => (at..bytes.len().min(at + 1), vec![random.random()]),
        2 => (at..bytes.len(), Vec::new()),
        3 => (line, Vec::new()),
        4 => (line.end..line.end, [b"\n", &bytes[line]].concat()),
        5 => (run(u8::is_ascii_alphabetic), strings.choose(random).unwrap().as_bytes().into()),
        _ => (run(u8::is_ascii_digit), NUMBERS.choose(random).unwrap().as_bytes().into()),
    };
    bytes.splice(range, replacement);
}
