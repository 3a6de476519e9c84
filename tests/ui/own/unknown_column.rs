mod rules {
    effects_macros::effects!("own/unknown_column.ruleset");
}

fn main() {}
