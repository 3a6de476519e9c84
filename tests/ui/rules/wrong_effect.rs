mod rules {
    effects_macros::effects!("rules/hero.rules");
}

fn main() {
    let hero = rules::Target::new();
    let _ = rules::Rules::BUILT_IN.get(&hero, rules::effect::Nerve);
    let _ = rules::Rules::BUILT_IN.get(&hero, rules::Effect::Damage);
}
