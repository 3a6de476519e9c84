mod rules {
    effects_macros::effects!("own/replaces_nothing.ruleset");
}

fn main() {}
