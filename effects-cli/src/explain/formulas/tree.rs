//! The tree of an explanation, as JSON.

use effects_runtime::explain::{Instance, Label, Node, Value};
use serde_json::json;

use crate::json::{number, word};

pub fn node(node: &Node) -> serde_json::Value {
    let arguments =
        node.arguments().iter().map(|(name, argument)| json!({ "name": rule_name(name), "value": value(argument) }));
    let place = node.place();
    json!({
        "role": word(node.role()),
        "key": node.label().key(),
        "label": node.label().text(),
        "value": value(node.value()),
        "arguments": arguments.collect::<Vec<_>>(),
        "actor": node.actor().map(rule_name),
        "operation": node.op().map(word),
        "status": word(node.status()),
        "moved": node.moved().map(|moved| number(&moved)),
        "rank": node.rank(),
        "stacks": node.instance().map(Instance::stacks),
        "repeat": node.is_repeat(),
        "file": place.map(|place| place.file()),
        "line": place.map(|place| place.line()),
        "column": place.map(|place| place.column()),
        "children": node.children().iter().map(self::node).collect::<Vec<_>>(),
    })
}

pub fn value(value: &Value) -> serde_json::Value {
    match value {
        Value::None => serde_json::Value::Null,
        Value::Number(fixed) => number(fixed),
        Value::Flag(flag) => (*flag).into(),
        Value::One(name) | Value::Actor(name) => rule_name(name).into(),
        Value::Set(members) => members.iter().map(rule_name).collect(),
        other => other.to_string().into(),
    }
}

/// The `Undead` of the key `value.Race.Undead`, or the `foe` of `parameter.foe`. A script can rely on it, unlike a label.
fn rule_name(label: &Label) -> &str {
    label.key().splitn(3, '.').last().unwrap_or_default()
}
