mod rules {
    effects_macros::effects!("rust/buildings.ruleset", runtime = ::one, runtime = ::other);
}

fn main() {}
