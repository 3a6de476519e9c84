mod rules {
    effects_macros::effects!("rules/hero.rules");
}

struct Hero;

impl rules::Facts for Hero {}

fn main() {}
