mod rules {
    effects_macros::effects!("own/condition_cycle.ruleset");
}

fn main() {}
