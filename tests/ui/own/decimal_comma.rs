mod rules {
    effects_macros::effects!("own/decimal_comma.ruleset");
}

fn main() {}
