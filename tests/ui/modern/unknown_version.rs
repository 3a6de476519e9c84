mod rules {
    effects_macros::effects!("modern/unknown_version.ruleset");
}

fn main() {
    let _ = rules::Effect::MakeContent;
}
