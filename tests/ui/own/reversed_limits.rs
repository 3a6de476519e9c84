mod rules {
    effects_macros::effects!("own/reversed_limits.ruleset");
}

fn main() {}
