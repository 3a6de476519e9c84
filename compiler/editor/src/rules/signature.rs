//! The parameters of the call that is being written.

use effects_core::model::Item;
use effects_language::Probe;
use effects_language::syntax::Cursor;

use super::describe::{help, type_of};
use super::glossary;
use super::ruleset::Ruleset;
use crate::answers::{Draft, Signature};

pub(super) fn signature(ruleset: &Ruleset, draft: Draft<'_>) -> Option<Signature> {
    let model = &ruleset.model;
    ruleset.tree(draft.file)?;
    let call = Probe::new(model, &Cursor::new(draft.text, draft.offset).mended?).call?;
    if call.name.starts_with(char::is_lowercase) {
        let function = glossary::function(&call.name)?;
        let last = function.parameters.len() - 1;
        let active =
            call.active.map(|active| if function.parameters[last] == "..." { active.min(last) } else { active });
        let parameters = function.parameters.iter().map(|&parameter| parameter.to_owned());
        return Some(written(&call.name, parameters, "", active, function.help.to_owned()));
    }
    let item = ruleset.item(&call.name);
    let gives =
        item.filter(|item| !matches!(item, Item::Modifier(_))).map(|item| type_of(model, model.signature(item).1));
    let gives = gives.map(|ty| format!(": {ty}")).unwrap_or_default();
    let parameters =
        call.parameters.iter().map(|parameter| format!("{}: {}", parameter.name, type_of(model, parameter.ty)));
    Some(written(
        &call.name,
        parameters,
        &gives,
        call.active,
        item.map(|item| help(model.name_of(item))).unwrap_or_default(),
    ))
}

fn written(
    name: &str,
    each: impl Iterator<Item = String>,
    gives: &str,
    active: Option<usize>,
    help: String,
) -> Signature {
    let (mut label, mut parameters) = (format!("{name}("), Vec::new());
    for parameter in each {
        label += if parameters.is_empty() { "" } else { ", " };
        parameters.push(label.len()..label.len() + parameter.len());
        label += &parameter;
    }
    label.extend([")", gives]);
    let active = active.filter(|&active| active < parameters.len());
    Signature { label, documentation: Some(help).filter(|help| !help.is_empty()), parameters, active }
}
