//! Where a dialect ignores case, so does the comparison.

use std::collections::HashMap;

use effects_compiler::model::{Model, Name};

/// Gives the names of `old` the spelling that they have in `new`, where only case tells them apart.
pub fn align(old: &mut Model, new: &Model) {
    respell(old.effects.iter_mut().map(|it| &mut it.name), new.effects.iter().map(|it| &it.name));
    respell(old.facts.iter_mut().map(|it| &mut it.name), new.facts.iter().map(|it| &it.name));
    respell(old.groups.iter_mut().map(|it| &mut it.name), new.groups.iter().map(|it| &it.name));
    respell(old.kinds.iter_mut().map(|it| &mut it.name), new.kinds.iter().map(|it| &it.name));

    let kinds: HashMap<_, _> = new.kinds.iter().map(|kind| (&kind.name.rule_name, kind)).collect();
    for kind in &mut old.kinds {
        if let Some(same) = kinds.get(&kind.name.rule_name) {
            respell(kind.values.iter_mut(), same.values.iter());
        }
    }
    let roles: HashMap<_, _> =
        new.default_roles.iter().map(|(&fact, role)| (&new[fact].name.rule_name, role)).collect();
    for (fact, role) in &mut old.default_roles {
        if let Some(same) = roles.get(&old.facts[fact.0].name.rule_name).filter(|same| same.eq_ignore_ascii_case(role))
        {
            role.clone_from(same);
        }
    }
}

fn respell<'a>(old: impl Iterator<Item = &'a mut Name>, new: impl Iterator<Item = &'a Name>) {
    let key = |name: &Name| (!name.is_case_sensitive).then(|| name.rule_name.to_ascii_lowercase());
    let spellings: HashMap<_, _> = new.filter_map(|name| Some((key(name)?, &name.rule_name))).collect();
    for name in old {
        if let Some(spelling) = key(name).and_then(|key| spellings.get(&key)) {
            name.rule_name.clone_from(spelling);
        }
    }
}
