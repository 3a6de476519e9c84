//! The plan saves work where it can, and only there. The random programs check that the answers stay the same.

use effects_compiler::plan::{Binary, Operation, Plan, Step, Width};

use crate::analysed::analyse;

fn plan(text: &str) -> Plan {
    let analysis = analyse(text);
    analysis.sound_model().unwrap_or_else(|mistakes| panic!("{mistakes}"));
    analysis.questions.unwrap().plan
}

/// How many steps of the plan are `wanted`.
fn count(plan: &Plan, wanted: impl Fn(&Step) -> bool) -> usize {
    let mut bodies: Vec<_> = plan.functions.iter().map(|function| &function.body[..]).collect();
    let mut count = 0;
    while let Some(body) = bodies.pop() {
        count += body.iter().filter(|step| wanted(step)).count();
        bodies.extend(body.iter().flat_map(Step::bodies));
    }
    count
}

#[test]
fn one_pass_finds_which_reads_of_a_rare_effect_to_skip() {
    let has_reach = |more: &str| {
        let plan = plan(&format!(
            "kind Ore {{ Tin, Iron, Gold }}
            private effect Yield(ore: Ore)
            modifier Pick(best: Ore, bonus: 1..9) {{ Yield(best) +bonus }}
            {more}"
        ));
        plan.functions.iter().any(|function| function.is_used && function.name == "yield_reach")
    };
    assert!(has_reach("effect Haul = sum(for ore in Ore: Yield(ore))"));
    assert!(has_reach("effect Haul = Yield(Tin) * Yield(Gold)"));
    assert!(!has_reach("effect Haul = 2 * Yield(Tin)"));
    assert!(!has_reach("effect Haul = Yield(Tin) * Yield(Gold)\nfact Luck: 0..9\nrule Luck: Yield +Luck"));
}

#[test]
fn a_long_shortcut_is_not_copied_into_its_readers() {
    let steps = |readers: usize| {
        let readers: Vec<_> =
            (0..readers).map(|number| format!("effect Haul{number} = Farm + {number} * Luck")).collect();
        let text = format!(
            "kind Ore {{ Tin, Iron, Gold }}
            kind Row {{ A, B, C, D, E, F, G, H }}
            fact Tile(x: Row, y: Row): Ore
            fact Luck: 0..9
            private effect Yield(ore: Ore)
            modifier Pick(best: Ore, bonus: 1..9) {{ Yield(best) +bonus }}
            let Farm = sum(for x in Row: sum(for y in Row: Yield(Tile(x, y))))
            {}",
            readers.join("\n")
        );
        count(&plan(&text), |_| true)
    };
    let (tiles, steps_of_a_reader) = (8 * 8, (steps(12) - steps(2)) / 10);
    assert!(steps_of_a_reader < tiles, "{steps_of_a_reader}");
}

#[test]
fn multipliers_that_exclude_each_other_are_not_sorted() {
    let sorters = |test: &str| {
        let text = format!(
            "kind Ore {{ Tin, Iron, Gold }}
            fact Vein: Ore
            fact Luck: 0..9
            effect Haul = 7
            rule Lucky: Haul *(1 + Luck / 10) when Vein = Gold
            rule Heavy: Haul *1.5 when {test}"
        );
        count(&plan(&text), |step| matches!(step, Step::Sorted { .. }))
    };
    assert_eq!((sorters("Vein = Iron"), sorters("Vein != Iron")), (0, 1));
}

#[test]
fn a_product_over_few_members_has_a_narrow_range() {
    let width = |set: &str| {
        let ores: Vec<_> = (0..20).map(|number| format!("Ore{number}(0.5)")).collect();
        let plan = plan(&format!(
            "kind Ore(worth: 0.0..4.0) {{ Gold(4), {} }}
            fact Left: Ore
            fact Right: Ore
            fact Known: set Ore
            effect Worth: decimal = product(for ore in {set}: ore.worth)",
            ores.join(", ")
        ));
        let worth = plan.functions.iter().find(|function| function.name == "worth").unwrap();
        plan[worth.results[0]].width
    };
    assert_eq!((width("[Left, Right]"), width("Known")), (Width::I32, Width::I64));
}

#[test]
fn one_jump_chooses_among_costly_lines() {
    let jumps = |value: &str| {
        let text = format!(
            "kind Ore {{ Tin, Iron, Gold }}
            fact Luck: 0..9
            effect Haul(ore: Ore)
            rule Ores {{
              Haul(Tin) +{value}
              Haul(Iron) +(2 * {value})
              Haul(Gold) +(3 * {value})
            }}"
        );
        count(&plan(&text), |step| matches!(step, Step::Match { .. }))
    };
    assert_eq!((jumps("sqrt(Luck)"), jumps("Luck")), (1, 0));
}

#[test]
fn a_fraction_that_a_choice_makes_zero_is_not_added() {
    let plan = plan(
        "fact Luck: 0..9
        fact Dry: flag
        effect Haul: decimal = pow(Luck, 0.3) + (if Dry then 0 else pow(Luck, 0.7))",
    );
    let is_sum = |step: &Step| match *step {
        Step::Compute(node) => matches!(plan[node].operation, Operation::Binary(Binary::Add, ..)),
        _ => false,
    };
    assert_eq!(count(&plan, is_sum), 1);
    assert!(!plan.functions.iter().flat_map(|function| &function.body).any(is_sum));
}

#[test]
fn a_base_that_depends_on_one_small_fact_is_looked_up() {
    let plan = plan(
        "kind Ore(worth: 1..9?) { Tin(2), Slag(none), Gold(9) }
        fact Vein: Ore
        fact Luck: number
        effect Haul = Vein.worth otherwise 0
        rule Lucky: Haul +Luck",
    );
    let is_choice =
        |step: &Step| matches!(*step, Step::Compute(node) if matches!(plan[node].operation, Operation::Select { .. }));
    let haul = plan.functions.iter().find(|function| function.name == "haul").unwrap();
    assert!(!haul.body.iter().any(is_choice));
}
