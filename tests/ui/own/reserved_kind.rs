mod rules {
    effects_macros::effects!("own/reserved_kind.ruleset");
}

fn main() {}
