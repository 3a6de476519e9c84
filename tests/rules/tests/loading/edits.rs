//! What a loaded file may change.

use effects_runtime::Set;

use crate::caravan::{Clock, Good, Modifier, Road, Rules, Target, effect};
use crate::{BUILT, load, loader, trader};

/// Every list of names, turned round.
const REORDERED: &[(&str, &str)] = &[
    (
        "Tea(2, [Silk], Salt), Silk(1, [], none), Salt(9, [Tea, Silk], Tea)",
        "Salt(Tea, 9, [Tea, Silk]), Tea(Salt, 2, [Silk]), Silk(none, 1, [])",
    ),
    ("weight: 1..50, pairs: set Good, rival: Good?", "rival: Good?, weight: 1..50, pairs: set Good"),
    ("kind Road { Sand, Stone }", ""),
    ("kind Good", "kind Road { Stone, Sand }  kind Good"),
    ("Day, Mile", "Mile, Day"),
    ("fact Level: 1..20", ""),
    ("table Toll", "fact Level: 1..20  table Toll"),
    ("effect Weight = sum(for good in Good: Load(good, Road) * good.weight)", ""),
    ("rule Haggle", "effect Weight = sum(for good in Good: Load(good, Road) * good.weight)  rule Haggle"),
    ("modifier Tired { lasts 3 Mile  Weight *2 }", ""),
    ("modifier Rumour", "modifier Tired { lasts 3 Mile  Weight *2 }  modifier Rumour"),
];

fn prices(rules: &Rules, trader: &Target, buyer: Option<&Target>) -> [i32; 3] {
    rules.get_many(trader, [Good::Tea, Good::Silk, Good::Salt].map(|good| effect::Price { good, buyer }))
}

#[test]
fn formulas_cells_limits_and_rules_may_change() {
    assert_eq!(prices(&load(&[]).unwrap(), &trader(), None), [19, 9, 80]);
    let edits = [
        ("10 * good", "20 * good"),
        ("Silk(1,", "Silk(3,"),
        ("Stone: 4", "Stone: 0"),
        ("0..80", "0..150"),
        ("+Level", "-Level"),
    ];
    let rules = load(&edits).unwrap();
    assert_eq!(prices(&rules, &trader(), None), [37, 57, 150]);
    assert_eq!(rules.row(Good::Silk).weight, 3);
    assert_eq!(prices(&Rules::BUILT_IN, &trader(), None), [19, 9, 80]);
}

#[test]
fn a_fact_is_clamped_to_its_new_range() {
    assert_eq!(prices(&load(&[("Level: 1..20", "Level: 1..2")]).unwrap(), &trader(), None), [18, 8, 80]);
}

#[test]
fn private_things_may_be_added() {
    let added = "kind Season(heat: 0..9) { Dry(4), Wet(1) }  private effect Now: Season = Dry
        rule Thirst: Weight +Now.heat * Road.grip  kind Road(grip: 1..9) { Sand(2), Stone(5) }";
    assert_eq!(load(&[("kind Road { Sand, Stone }", added)]).unwrap().sheet(&trader()).weight, 55 + 20);
}

#[test]
fn the_order_of_names_only_breaks_ties() {
    let (rules, mut trader, buyer) = (load(REORDERED).unwrap(), trader(), Target::new().with_licences([Good::Tea]));
    assert_eq!(prices(&rules, &trader, Some(&buyer)), [16, 9, 80]);
    assert_eq!(
        rules.get(&trader, effect::Allowed { banned: Set::from_iter([Good::Tea]) }),
        Set::from_iter([Good::Salt])
    );
    assert_eq!(rules.get(&trader.clone().with_road(Road::Sand), effect::Favourite), Good::Silk);
    for &good in Good::ALL {
        assert_eq!(rules.row(good), Rules::BUILT_IN.row(good));
    }
    // There is as much salt as tea.
    assert_eq!((Rules::BUILT_IN.sheet(&trader).favourite, rules.sheet(&trader).favourite), (Good::Tea, Good::Salt));

    rules.apply(&mut trader.modifiers, Modifier::Rumour { about: Good::Silk });
    rules.apply(&mut trader.modifiers, Modifier::Tired);
    assert_eq!((prices(&rules, &trader, None), rules.sheet(&trader).weight), ([19, 14, 80], 110));
    rules.advance(&mut trader.modifiers, Clock::Mile, 3, |_| {});
    assert_eq!((prices(&rules, &trader, None), rules.sheet(&trader).weight), ([19, 14, 80], 55));
}

#[test]
fn a_renamed_value_or_modifier_is_found_by_its_old_name() {
    let renamed =
        [("Stone", "Paved"), ("Sand, Paved }", "Paved was \"Stone\", Sand }"), ("Tired", "Weary was \"Tired\"")];
    let (rules, mut trader) = (load(&renamed).unwrap(), trader());
    rules.apply(&mut trader.modifiers, Modifier::Tired);
    assert_eq!((prices(&rules, &trader, None), rules.sheet(&trader).weight), ([19, 9, 80], 110));
}

#[test]
fn a_kind_may_move_to_a_spreadsheet() {
    let text = crate::edited(&[("kind Road { Sand, Stone }", "kind Road from \"roads.csv\"")]);
    let rules = loader(&text).file("game/roads.csv", "name\nstone\nSAND\n").load().unwrap().rules;
    assert_eq!(prices(&rules, &trader().with_road(Road::Sand), None), [22, 12, 80]);
}

#[test]
fn a_tests_spreadsheet_is_not_read() {
    let text = format!("{BUILT} test \"cases\"(want: number) from \"cases.csv\" {{ expect Weight = want }}");
    let loaded = loader(&text).load::<Rules>().unwrap();
    assert!(loaded.missing_files.is_empty(), "{:?}", loaded.missing_files);
}

#[test]
fn questions_allocate_nothing_in_any_order() {
    for rules in [load(&[]).unwrap(), load(REORDERED).unwrap()] {
        let mut trader = trader();
        rules.apply(&mut trader.modifiers, Modifier::Rumour { about: Good::Silk });
        let allocations = allocation_counter::measure(|| {
            assert_eq!(prices(&rules, &trader, Some(&trader)), [16, 14, 80]);
            assert_eq!(rules.get(&trader, effect::Allowed { banned: Set::new() }).len(), 2);
            assert_eq!((rules.sheet(&trader).weight, rules.row(Good::Tea).rival), (55, Some(Good::Salt)));
        });
        assert_eq!(allocations.count_total, 0);
    }
}
