mod rules {
    effects_macros::effects!("modern/hostile_name.ruleset");
}

fn main() {
    let _ = rules::Effect::MakeContent;
}
