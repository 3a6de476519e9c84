mod rules {
    effects_macros::effects!("rust/buildings.ruleset", dialect = "2.0", dialect = "3.2");
}

fn main() {}
