//! The facts of Freeciv 2.3 that a game need not supply.

mod coast {
    effects_macros::effects!("tests/freeciv23/coast");
}
mod lakeside {
    effects_macros::effects!("tests/freeciv23/lakeside");
}

use coast::{Effect, Fact, Facts, Target, Terrain};
use effects_runtime::Set;

/// It has no `terrain` and no `surrounding_terrains`.
struct Shore;

impl Facts for Shore {
    fn adjacent_terrains(&self) -> Option<Set<Terrain>> {
        Some([Terrain::Lake, Terrain::Moor].into_iter().collect())
    }
}

#[test]
fn the_tiles_around_are_optional_and_are_no_variant() {
    let loaded: coast::Rules = effects_compiler::load("tests/freeciv23/coast").unwrap();
    let lake = Target::of(&Shore).with_terrain(Terrain::Lake);
    let targets = [Target::of(&Shore), lake, lake.with_surrounding_terrains([Terrain::Lake, Terrain::Moor])];
    for rules in [coast::Rules::BUILT_IN, loaded] {
        assert_eq!(targets.map(|target| rules.amount(Effect::OutputAddTile, &target)), [7, 0, 7]);
    }
    assert_eq!(Effect::OutputAddTile.facts().into_iter().collect::<Vec<_>>(), [Fact::Terrain, Fact::AdjacentTerrains]);
    assert!(Effect::OutputAddTile.missing_facts(&lake).is_empty());
}

#[test]
fn a_build_without_those_facts_loads_rules_that_read_them() {
    let rules: lakeside::Rules = effects_compiler::load("tests/freeciv23/coast").unwrap();
    let amount = |terrains: &[_]| {
        let target = lakeside::Target::default().with_adjacent_terrains(terrains.iter().copied());
        rules.amount(lakeside::Effect::OutputAddTile, &target)
    };
    assert_eq!(
        [amount(&[lakeside::Terrain::Lake, lakeside::Terrain::Moor]), amount(&[lakeside::Terrain::Moor])],
        [7, 0]
    );
}
