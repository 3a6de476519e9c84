mod rules {
    effects_macros::effects!("own/unknown_key.ruleset");
}

fn main() {}
