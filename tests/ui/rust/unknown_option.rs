mod rules {
    effects_macros::effects!("rust/buildings.ruleset", alow = [unread_data]);
}

fn main() {}
