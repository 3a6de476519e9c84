mod rules {
    effects_macros::effects!("rust/buildings.ruleset", derives = [serde::Serialize]);
}

fn main() {}
