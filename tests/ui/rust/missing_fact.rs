mod rules {
    effects_macros::effects!("rust/buildings.ruleset");
}

struct City;

impl rules::Facts for City {
    fn city_buildings(&self) -> Option<effects_runtime::Set<rules::Building>> {
        None
    }
}

fn main() {}
