//! What needs a rebuild.

use effects_compiler::{Error, Loader};

use crate::caravan::Rules;
use crate::{BUILT, edited, load};

mod sections {
    effects_macros::effects!("rulesets/one_effect.ruleset");
}

/// The one error has this message, and points at `place` in the edited text.
#[track_caller]
fn refused(edits: &[(&str, &str)], message: &str, place: Option<&str>) {
    let (error, text) = (load(edits).unwrap_err(), edited(edits));
    let found = only_error(&error);
    assert!(found.message().starts_with(message), "{error}");
    let line_and_column = place.map(|place| {
        let before = &text[..text.find(place).unwrap()];
        (before.matches('\n').count() + 1, before.len() - before.rfind('\n').map_or(0, |end| end + 1) + 1)
    });
    assert_eq!(
        found.line().zip(found.column()).map(|(line, column)| (line as usize, column as usize)),
        line_and_column
    );
}

#[track_caller]
fn only_error(error: &Error) -> &effects_compiler::Diagnostic {
    let errors: Vec<_> = error.diagnostics().iter().filter(|each| each.is_error()).collect();
    assert!(errors.len() == 1 && errors[0].to_string().contains("a rebuild is needed"), "{error}");
    errors[0]
}

#[test]
fn a_new_public_name() {
    refused(&[("clock", "fact Luck: flag clock")], "the fact `Luck` is new", Some("Luck"));
    refused(&[("clock", "effect Luck clock")], "the effect `Luck` is new", Some("Luck"));
    refused(&[("clock", "modifier Luck { Weight +1 } clock")], "the modifier `Luck` is new", Some("Luck"));
    refused(&[("Day, Mile", "Day, Week, Mile")], "the clock `Week` is new", Some("Week"));
    refused(&[("Silk(1,", "Jade(1, [], none), Silk(1,")], "the Good `Jade` is new", Some("Jade"));
}

#[test]
fn a_missing_public_name() {
    refused(&[("fact Level: 1..20", "let Level = 1")], "the fact `Level` is missing", None);
    refused(&[("effect Favourite: Good", "let Favourite")], "the effect `Favourite` is missing", None);
    refused(&[("modifier Tired { lasts 3 Mile  Weight *2 }", "")], "the modifier `Tired` is missing", None);
    refused(&[("Day, Mile", "Day"), ("3 Mile", "3 Day")], "the clock `Mile` is missing", None);
    refused(&[("Sand, Stone", "Stone"), ("Sand: 1, ", "")], "the Road `Sand` is missing", Some("Road {"));
    refused(&[("rival:", "enemy:")], "the attribute `Good.rival` is missing", Some("Good("));
    refused(&[("effect Weight", "private effect Weight")], "the effect `Weight` is private", Some("Weight"));
}

#[test]
fn two_values_cannot_become_one() {
    refused(&[("Sand, Stone", "Stone was \"Sand\""), ("Sand: 1, ", "")], "the Road `Sand` is missing", Some("Road {"));
}

#[test]
fn a_changed_signature() {
    let message = "the fact `Level: decimal` has changed: this build of the game has `Level: number`";
    refused(&[("Level: 1..20", "Level: 1.0..20.0")], message, Some("Level"));
    refused(&[("Road = Stone", "Road = Sand")], "the fact `Road: Road = Sand` has changed", Some("Road: Road"));
    refused(&[("Actor?", "Actor")], "the effect `Price(good: Good, buyer: Actor): number` has changed", Some("Price"));
    refused(&[("banned", "barred")], "the effect `Allowed(barred: set Good): set Good` has changed", Some("Allowed"));
    refused(&[("about: Good", "about: Good?")], "the modifier `Rumour(about: Good?)` has changed", Some("Rumour"));
    refused(
        &[("weight: 1..50", "weight: 1..50?"), ("good.weight", "1")],
        "the attribute `weight: number?` has",
        Some("weight"),
    );
}

#[test]
fn a_file_of_the_other_syntax() {
    let sections = include_str!("../../rulesets/one_effect.ruleset");
    let loader = |name: &str, text: &str| Loader::new(name).without_disk().file(name, text);
    let error = loader("a.ruleset", sections).load::<Rules>().unwrap_err();
    assert_eq!(
        only_error(&error).message(),
        "`a.ruleset` is a `.ruleset` file, and this game was built from a `.rules` file"
    );
    for loader in [loader("a.rules", BUILT), loader("a.rules", BUILT).dialect("effects-1")] {
        let error = loader.load::<sections::Rules>().unwrap_err();
        assert_eq!(
            only_error(&error).message(),
            "`a.rules` is a `.rules` file, and this game was built from a `.ruleset` file"
        );
    }
    // A name does not make the syntax.
    loader("a.rules", sections).load::<sections::Rules>().unwrap();
    loader("a.txt", BUILT).load::<Rules>().unwrap();
}
