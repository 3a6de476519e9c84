mod rules {
    effects_macros::effects!("rust/buildings.ruleset");
}

fn main() {
    let _ = rules::Effect::MakeContnet;
}
