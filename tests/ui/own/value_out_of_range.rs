mod rules {
    effects_macros::effects!("own/value_out_of_range.ruleset");
}

fn main() {}
