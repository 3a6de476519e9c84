//! Finds a build's names among those of a loaded file.

use std::collections::HashMap;

use crate::model::Name;

/// For each built name, the position of the loaded name that stands for it. None stands for two.
///
/// The same name counts first, then a former one, and then the same Rust identifier: "Mr Mime" for "Mr. Mime".
pub(super) fn pair(built: &[&str], loaded: &[&Name]) -> Vec<Option<usize>> {
    let mut pairs = Pairs { partners: vec![None; built.len()], is_taken: vec![false; loaded.len()] };
    let by_name: HashMap<_, _> = built.iter().copied().zip(0..).collect();
    for (position, name) in loaded.iter().enumerate() {
        pairs.join(by_name.get(name.rule_name.as_str()), position);
    }
    for (position, name) in loaded.iter().enumerate() {
        for alias in &name.aliases {
            pairs.join(by_name.get(alias.as_str()), position);
        }
    }
    let lone = (0..built.len()).filter(|&position| pairs.partners[position].is_none());
    let by_ident: HashMap<_, _> = lone.map(|position| (Name::new(built[position], None).ident, position)).collect();
    for (position, name) in loaded.iter().enumerate() {
        pairs.join(by_ident.get(&name.ident), position);
    }
    pairs.partners
}

struct Pairs {
    /// By the build's position.
    partners: Vec<Option<usize>>,
    /// By the loaded position.
    is_taken: Vec<bool>,
}

impl Pairs {
    fn join(&mut self, built: Option<&usize>, loaded: usize) {
        if let Some(&built) = built
            && self.partners[built].is_none()
            && !self.is_taken[loaded]
        {
            (self.partners[built], self.is_taken[loaded]) = (Some(loaded), true);
        }
    }
}
