mod rules {
    effects_macros::effects!("own/too_many_decimals.ruleset");
}

fn main() {}
