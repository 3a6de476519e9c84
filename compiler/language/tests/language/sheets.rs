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
        clean.replace('\n', "\n\u{200b}\n \"\",\u{feff}\n"),
        format!("\n\u{feff}\n{clean}"),
        clean.replace(',', " , ").replace("Yawl", " \"Yawl\"\u{a0}"),
        clean.replace("top speed", "TOP_SPEED").replace("Salt|DriedFish", "dried fish | SALT").replace("yes", "TRUE"),
        format!(",{}", clean.replace('\n', "\n,")),
        clean.lines().map(|line| line.rsplit(',').collect::<Vec<_>>().join(",") + "\n").collect(),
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
            format!("Tolls,second draft\n\n{clean}"),
            clean.replace(',', ",,"),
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
}

#[test]
fn no_value_passes_for_a_header_and_no_header_for_a_value() {
    let ports = |sheet: &str| {
        let outcome = with_sheet("kind Port from \"sheet.csv\"", sheet.as_bytes());
        let names = || outcome.model.kinds[0].values.iter().map(|name| &*name.rule_name).collect::<Vec<_>>().join(" ");
        outcome.errors.first().map_or_else(names, |error| error.message.clone())
    };
    for (sheet, expected) in [
        ("place\nQuay\nDock\n", "Quay Dock"),
        ("Place name\nQuay\nDock\n", "Quay Dock"),
        ("Ports\nQuay\nDock\n", "Quay Dock"),
        ("PLACE\nQuay\nDock\n", "Quay Dock"),
        ("Old pier\nQuay\nDock\n", "row 1, column A: `Old pier` could be the header or a value"),
        ("pier,old\nquay,new\n", "row 1, column A: `pier` could be the header or a value"),
        ("All our ports\n\nPier,old\nQuay,new\n", "row 3, column A: `Pier` could be the header or a value"),
        ("place\n\nQuay\n\nDock\n", "Quay Dock"),
        ("place,sort\nQuay,Ruin\nDock,Port\nPier,Name\n", "Quay Dock Pier"),
        ("place\nQuay\nDock\nName\nPier\n", "Quay Dock Name Pier"),
        ("All our ports\nPort\nQuay\n", "Quay"),
        ("Ports\nPort\nQuay\n", "Quay"),
        ("Export\nid\nQuay\n", "Quay"),
        ("Export,\n,\nplace,note\nQuay,old\n", "Quay"),
        ("Place\nPort\nQuay\n", "the header could be row 1 or row 2"),
        ("Export\n\nplace\nQuay\n", "the header could be row 1 or row 3"),
    ] {
        assert_eq!(ports(sheet), expected, "{sheet}");
    }
}

#[test]
fn a_value_may_look_like_a_total_or_a_comment_and_a_title_like_a_value() {
    for sheet in [
        "name,dark\nFaint,1\nPartial,4\nTotal,9",
        "name,dark\nFaint,1\nDeep,9\nAverage,4",
        "name,dark\nFaint,1\nDeep,1\nAverage,1",
        "name,dark\n#1,1\n#2,4\nMax,4",
        "Draft,2\n\nname,dark\nFaint,1\nPartial,4\nDeep,9",
        "Eclipses,draft\nname,dark\nFaint,1\nPartial,4\nDeep,9",
    ] {
        let eclipses = with_sheet("kind Eclipse(dark: 0..9) from \"sheet.csv\"", sheet.as_bytes());
        assert_eq!(eclipses.sound().kinds[0].values.len(), 3, "{sheet}");
    }
}

#[test]
fn an_accent_may_be_a_character_of_its_own() {
    let rules = "kind Port(twin: Port) from \"sheet.csv\"";
    let port = with_sheet(rules, "name,twin\nSète,Se\u{300}te\n".as_bytes()).sound().kinds.remove(0);
    assert_eq!(port.attributes[0].cells, [Value::One(ValueId(0))]);
}

#[test]
fn what_could_be_misread_is_refused() {
    let kind = "kind Boat(crew: 0..999, sails: flag) from \"sheet.csv\"";
    let list = "table Toll(depth: 1..3): decimal? from \"sheet.csv\"";
    let grid = "kind Tide { Ebb, Flood }  table Toll(tide: Tide, depth: 1..2): number? from \"sheet.csv\"";
    let test = "test \"tolls\"(depth: 1..3, toll: number) from \"sheet.csv\" { expect toll > depth }";
    for (rules, sheet, cause) in [
        (kind, "name,crew,sails\nPunt,\"2,000\",\n", "could be 2000 or 2"),
        (kind, "name,crew,sails,note\nPunt,\"2,000\",,\"1,2\"\n", "could be 2000 or 2"),
        (kind, "name\tcrew\tsails\nPunt\t1.000\t\n", "could be 1000 or 1"),
        (kind, "name,sails,crew,note\nPunt,,1,500,\nYawl,,2,\n", "more cells than the header"),
        (kind, "name,crew,sails,note\nPunt,1,,\"big\nYawl,2,,\"small\"\n", "never closed"),
        (kind, "name,crew,sails\nPunt,1,\nYawl;2;yes\n", "another mark"),
        (kind, "name,crew,sails,was,was\nPunt,1,,Raft,Log\n", "two columns `was`"),
        (kind, "name,crew,sails\nPunt,1,\nYawl,2,\nTotal,3,\n", "row of totals"),
        (kind, "name,crew,sails\nPunt,+1,\nYawl,2E+01,\nTotal,21,\n", "row of totals"),
        (BOATS, "name;top speed;holds;sails\nPunt;0,5;;\nYawl;2,5E-01;;\nSum;0,75;;\n", "row of totals"),
        (kind, "name,crew,sails\nPunt,1,\nYawl,2,\nTotal,3,\nMax,2,\n", "row of totals"),
        (kind, "name,crew,sails\nPunt,1,\nYawl,5,\nAverage,3,\n", "row of averages"),
        (kind, "name,crew,sails\nPunt,1,\n#Yawl,2,\n", "has no comments"),
        (kind, "name,crew,sails\nPunt,1,\n// Yawl,2,\n", "has no comments"),
        (kind, "Cog,9,yes\nname,crew,sails\nPunt,1,\n", "row 1, column B: this row holds data"),
        (test, "1,2\ndepth,toll\n3,4\n", "row 1, column A: this row holds data"),
        (list, "depth,fee,toll\n1,2,3\n", "row 1, column C: this column is called `toll`"),
        (list, "toll,depth\n1,2\n", "row 1, column A: this column is called `toll`"),
        (kind, "name,crew,sails\n1-Mar,1,\n", "looks like a date"),
        (list, "1,5%\n2,6\n", "header is missing"),
        (grid, ",Depth 1,Depth 2\nEbb,1,2\nFlood,3,4\n", "`Depth 1` is not a number"),
        (grid, "Ebb,1,2\nFlood,3,4\n", "header is missing"),
    ] {
        let messages = with_sheet(rules, sheet.as_bytes()).messages();
        assert!(messages.contains(cause), "{sheet}: {messages}");
    }
}

#[test]
fn a_key_that_lists_nothing_is_refused() {
    let rules = "kind Cargo { Salt, Fish }  table Toll(cargo: Cargo): number from \"sheet.csv\"";
    let messages = with_sheet(rules, b"cargo,toll\nSalt,1\n|,2\nelse,3\n").messages();
    assert!(messages.contains("this key is empty"), "{messages}");
}
