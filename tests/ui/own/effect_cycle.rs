mod rules {
    effects_macros::effects!("own/effect_cycle.ruleset");
}

fn main() {}
