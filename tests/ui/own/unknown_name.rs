mod rules {
    effects_macros::effects!("own/unknown_name.ruleset");
}

fn main() {}
