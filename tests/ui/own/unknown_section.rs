mod rules {
    effects_macros::effects!("own/unknown_section.ruleset");
}

fn main() {}
