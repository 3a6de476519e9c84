//! What the section dialects make of a rule: its spans, its types, and what is left after a mistake.

use effects_compiler::diagnostic::Report;
use effects_compiler::dialect;
use effects_compiler::model::{Expr, ExprKind, Model, Requirement, Rule, Type};
use effects_compiler::source::Sources;

use crate::folder;

const OWN: &str = "[datafile]\noptions = \"+effects-1\"\n[kind_a]\nname = \"Gear\"\nvalues = \"Ring\"\n\
                   [fact_a]\nname = \"Worn\"\ncounts = \"Gear\"\n[effect_a]\nname = \"Luck\"\n\
                   [effect_b]\nname = \"Wit\"\n[rule_a]\neffect = \"Luck\"\n";
const MODERN: &str = "[datafile]\noptions = \"+Freeciv-3.2-ruleset\"\n[effect_a]\ntype = \"Make_Content\"\nvalue = 1\n\
                      reqs = { \"type\", \"name\", \"range\"\n";
const OLD: &str = "[building_a]\nname = \"Shrine\"\neffect = { \"name\", \"req_type\", \"req\"\n";

/// The model before any check.
fn lower(text: &str) -> (Model, Sources) {
    let folder = folder(&[("mine/rules.ruleset", text)]);
    let mut sources = Sources::new(folder.path());
    let main = sources.open_ruleset(&[folder.path().join("mine")]).unwrap();
    (dialect::lower(&mut sources, main, None, false, None, &mut Report::default()).unwrap(), sources)
}

/// The text under each node of `expr` that has a span and passes `is_wanted`.
fn places<'a>(expr: &Expr, sources: &'a Sources, is_wanted: fn(&ExprKind) -> bool) -> Vec<&'a str> {
    let mut places = Vec::new();
    expr.walk(&mut |part| places.extend(part.span().filter(|_| is_wanted(part.kind())).map(|span| sources.text(span))));
    places.into_iter().map(|text| text.trim_matches('"')).collect()
}

#[test]
fn references_are_where_the_author_named_them() {
    for (text, read, mentioned) in [
        (
            format!("{OWN}value = 1\nreqs = {{ \"type\", \"name\"\n\"worn\", \"RING\"\n}}\n"),
            ["worn", "RING"],
            &["worn", "RING"][..],
        ),
        (format!("{MODERN}\"Tech\", \"Logic\", \"Player\"\n}}\n"), ["Tech", "Logic"], &["Logic"]),
        (format!("{OLD}\"Make_Content\", \"Tech\", \"Logic\"\n}}\n"), ["Logic", "Logic"], &["Logic"]),
    ] {
        let (model, sources) = lower(&text);
        let requirement = model.rules[0].requirements.last().unwrap();
        let is_reference = |kind: &ExprKind| matches!(kind, ExprKind::Read { .. } | ExprKind::Constant(_));
        assert_eq!(places(&requirement.condition, &sources, is_reference), read);
        let wording = requirement.wording();
        let mentions = wording.mentions().map(|mention| sources.text(mention.span).trim_matches('"'));
        assert_eq!(mentions.collect::<Vec<_>>(), mentioned);
    }
}

#[test]
fn a_value_is_whole_and_optional_as_its_parts_are() {
    let ty = |rest: &str| lower(&format!("{OWN}{rest}\n")).0.rules[0].value.ty();
    assert_eq!(ty("value = 2.0"), Type::WHOLE);
    assert_eq!(ty("value = 2.5\nper = \"Wit\""), Type::FRACTION);
    assert_eq!(ty("value = 2\nper = \"Worn\", \"Ring\""), Type::WHOLE.optional());
}

#[test]
fn a_broken_rule_stays_with_an_error_where_it_is_broken() {
    for (text, place) in [
        (
            format!("{OWN}value = 1\nreqs = {{ \"type\", \"name\"\n\"Worn\", \"Ring\"\n\"Worn\", \"Hat\"\n}}\n"),
            "Worn\", \"Hat",
        ),
        (format!("{MODERN}\"Tech\", \"Logic\", \"Player\"\n\"Teck\", \"A\", \"City\"\n}}\n"), "Teck\", \"A\", \"City"),
        (format!("{OLD}\"Make_Content\", \"Teck\", \"Logic\"\n}}\n"), "Make_Content\", \"Teck\", \"Logic"),
    ] {
        let (model, sources) = lower(&text);
        let [rule @ Rule { value, requirements, .. }] = &model.rules[..] else { panic!("{text}") };
        assert!(rule.is_broken());
        let parts = requirements.iter().map(|requirement| &requirement.condition).chain([value]);
        let errors: Vec<_> = parts.flat_map(|part| places(part, &sources, |kind| *kind == ExprKind::Error)).collect();
        assert_eq!(errors, [place]);
    }
}

#[test]
fn a_requirement_without_a_written_form_is_told_by_what_it_names() {
    let (model, _) = lower(&format!("{OWN}value = 1\nreqs = {{ \"type\", \"name\"\n\"Worn\", \"Ring\"\n}}\n"));
    let written = &model.rules[0].requirements[0];
    assert_eq!(written.english(&model), "Worn has Ring");
    assert_eq!(Requirement { written: None, ..written.clone() }.english(&model), "a condition on Worn, Ring holds");
}
