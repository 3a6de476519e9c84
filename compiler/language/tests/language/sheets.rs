//! Spreadsheets give the same rules however they were saved.

use effects_core::model::{Cells, Ratio, Value, ValueId};

use crate::support::{Outcome, given};

const BOATS: &str = "kind Cargo { Salt, DriedFish }
                     kind Boat(top_speed: 0.0..9999.0, holds: set Cargo, sails: flag) from \"sheet.csv\"";

fn with_sheet(rules: &str, sheet: &[u8]) -> Outcome {
    given(1, &[("main.rules", rules.as_bytes()), ("sheet.csv", sheet)])
}

#[test]
fn a_kind_is_the_same_in_every_form() {
    let clean = "name,top speed,holds,sails\nOld Punt,1.5,Salt|DriedFish,\nYawl,0.125,,yes\n";
    let utf16: Vec<u8> = "\u{feff}".encode_utf16().chain(clean.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let forms = [
        clean.to_owned(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.trim_end().replace('\n', "\r"),
        clean.replace(',', "\t"),
        clean.replace(',', ";").replace('.', ","),
        clean.replace("1.5", "\"1,5\"").replace("0.125", "1.25E-01"),
        format!("Boats, by speed;\n,,,\n\n{}", clean.replace('\n', ",,\n,,,,,\n")),
        clean.replace(',', " , ").replace("Yawl", " \"Yawl\"\u{a0}"),
        clean.replace("top speed", "TOP_SPEED").replace("Salt|DriedFish", "dried fish | SALT").replace("yes", "TRUE"),
        format!(",{}", clean.replace('\n', "\n,")),
    ];
    for form in forms.iter().map(String::as_bytes).chain([&utf16[..]]) {
        let boat = with_sheet(BOATS, form).sound().kinds.remove(1);
        let names: Vec<_> = boat.values.iter().map(|name| (&*name.rule_name, &*name.ident)).collect();
        let cells: Vec<_> = boat.attributes.into_iter().map(|attribute| attribute.cells).collect();
        assert_eq!(names, [("Old Punt", "OldPunt"), ("Yawl", "Yawl")], "{}", form.escape_ascii());
        let expected = [
            [Value::Number(Ratio::new(3, 2)), Value::Number(Ratio::new(1, 8))],
            [Value::set([ValueId(0), ValueId(1)]), Value::set([])],
            [Value::Flag(false), Value::Flag(true)],
        ];
        assert_eq!(cells, expected, "{}", form.escape_ascii());
    }
}

#[test]
fn a_mark_before_three_digits_is_read_only_where_it_is_clear() {
    let speed = |first: &str, second: &str| {
        let outcome =
            with_sheet(BOATS, format!("name;top speed;holds;sails\nPunt;{first};;\nYawl;{second};;").as_bytes());
        outcome.errors.is_empty().then(|| outcome.model.kinds[1].attributes[0].cells[0].clone())
    };
    let one_and_a_half = Some(Value::Number(Ratio::new(3, 2)));
    assert_eq!(speed("1,500", "2"), None);
    assert_eq!(speed("1,500", "2,5"), one_and_a_half);
    assert_eq!(speed("1.500", "2"), one_and_a_half);
    assert_eq!(speed("1.500", "2,5"), None);
}

#[test]
fn a_table_is_the_same_in_every_form() {
    let list = ("table Toll(depth: 0..9): decimal from \"sheet.csv\"", "depth,toll\n..4,0.5\nelse,2\n");
    let grid = (
        "kind Tide { Ebb, Flood }  table Toll(depth: 0..0, tide: Tide): decimal from \"sheet.csv\"",
        ",else,Ebb\n0,2,0.5\n",
    );
    for (rules, clean) in [list, grid] {
        let european = clean.replace(',', ";").replace("0.5", "0,5");
        for form in [
            clean.to_owned(),
            format!("Tolls\n\n{clean}"),
            format!("Tolls, in pence\n{european}"),
            clean.to_uppercase(),
        ] {
            let Cells::Grid { cells, .. } = with_sheet(rules, form.as_bytes()).sound().tables.remove(0).cells else {
                panic!()
            };
            assert_eq!(cells, [Value::Number(Ratio::new(1, 2)), Value::whole(2)], "{form}");
        }
    }
}

#[test]
fn a_kind_without_attributes_finds_its_header_and_former_names() {
    for form in ["Name,was\nQuay,Dock|Pier\nPort,\n", "Ports;\n\nPort;was\nQuay;Dock | Pier\nPort;\n"] {
        let port = with_sheet("kind Port from \"sheet.csv\"", form.as_bytes()).sound().kinds.remove(0);
        assert_eq!((port.values.len(), &port.values[0].aliases[..]), (2, &["Dock", "Pier"].map(String::from)[..]));
    }
    assert_eq!(with_sheet("kind Port from \"sheet.csv\"", b"Place\nPort\nQuay\n").sound().kinds[0].values.len(), 2);
}
