mod rules {
    effects_macros::effects!("own/missing_fact.ruleset");
}

struct Hero;

impl rules::Facts for Hero {
    fn race(&self) -> Option<rules::Race> {
        None
    }
}

fn main() {}
