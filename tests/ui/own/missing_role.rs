mod rules {
    effects_macros::effects!("own/missing_role.ruleset");
}

fn main() {}
