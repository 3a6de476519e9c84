mod rules {
    effects_macros::effects!("rules/bad_cell.rules");
}

// The items are still there, so this adds no error.
fn main() {
    let hero = rules::Target::new().with_held(rules::Weapon::Axe);
    let _ = rules::Rules::BUILT_IN.get(&hero, rules::effect::Damage);
}
