use std::fmt::Write;

use effects_compiler::diagnostic::Report;
use effects_compiler::source::Sources;
use effects_compiler::syntax::{Flavor, Reader, Record};

use crate::{folder, problems_of};

/// The entries of section `s`, with tables written out.
fn entries(body: &str) -> String {
    let folder = folder(&[("a.ruleset", format!("[s]\n{body}")), ("text", "from a file".into())]);
    let (mut sources, mut report) = (Sources::new(folder.path()), Report::default());
    let file = sources.open_ruleset(&[folder.path().join("a.ruleset")]).unwrap();
    let document = Reader::default().read(&mut sources, file, Flavor::STRICT, &mut report);
    assert!(!report.has_errors(), "{report:?}");
    let mut shown = String::new();
    let mut show = |prefix: &str, record: &Record| {
        for entry in &record.entries {
            write!(
                shown,
                "{prefix}{}={:?} ",
                entry.key,
                entry.values.iter().map(|value| &value.data).collect::<Vec<_>>()
            )
            .unwrap();
        }
    };
    let section = document.section("s").unwrap();
    show("", section);
    for table in &section.tables {
        table.rows.iter().for_each(|(number, row)| show(&format!("{}{number}.", table.key), row));
    }
    shown.trim_end().to_owned()
}

#[test]
fn values_are_read_as_freeciv_reads_them() {
    for (body, expected) in [
        ("a = 010, -3, +4, 1.5, true", r#"a=[Integer(10), Integer(-3), Integer(4), Decimal("1.5"), Bool(true)]"#),
        ("a b c = 1 ; note\n\tb=2# note", "a=[Integer(1)] b=[Integer(2)]"),
        ("a =\n\n; note\n 1,\n\n 2", "a=[Integer(1), Integer(2)]"),
        ("a,2 = 3\na = 1\na,1 = 2", "a=[Integer(1), Integer(2), Integer(3)]"),
        (r#"a = "x\n\"y\t\\", "; # =""#, r#"a=[Text("x\n\"yt\\"), Text("; # =")]"#),
        ("a = _( \"one \\\ntwo\n[three]\")", r#"a=[Text("one two\n[three]")]"#),
        ("a = $raw \"\\n\\\n!$", r#"a=[Text("raw \"\\n!")]"#),
        ("a = \"é\\é\", _(\"ü\")\u{b},$é$ ;é", r#"a=[Text("éé"), Text("ü"), Text("é")]"#),
        ("a = *text*", r#"a=[Text("from a file")]"#),
        ("a = 1\n[t]\nb = 2\n[s]\nc = 3", "a=[Integer(1)] c=[Integer(3)]"),
    ] {
        assert_eq!(entries(body), expected, "{body}");
    }
}

#[test]
fn a_table_is_shorthand_for_its_cells() {
    let expected = "t0.a=[Integer(1)] t0.b=[Integer(2), Integer(3)] t1.a=[Integer(4)]";
    assert_eq!(entries("t =\n{\n\"a\", \"b\"\n1, 2,\n3\n\n4 ; short\n  } ; end"), expected);
    assert_eq!(entries("t1.a = 4\nt0.a = 1\nt0.b = 2, 3"), expected);
    assert_eq!(entries("t = { \"a\"\n}"), "");
}

#[test]
fn one_slip_gives_one_error() {
    for (line, expected) in [
        ("graphic = \"b.temple", "3:11 this text has no closing quote"),
        ("graphic = temple", "3:11 `temple` is not in quotes"),
        ("graphic = 'temple'", "3:11 this text is in single quotes"),
        ("graphic = “temple”", "3:11 this holds a curly quote"),
        ("graphic\u{a0}= \"temple\"", "3:1 this holds a no-break space"),
        ("graphic = N_(\"temple\")", "3:11 this is not a translation mark"),
        ("graphic = \"a\" \"b\"", "3:15 a comma or the end of the line was expected here"),
        ("graphic = \"a\",", "3:14 no value follows this comma"),
        ("graphic = \"a\"\n, \"b\"", "4:1 a `key = value` or a `[section]` was expected here"),
        ("graphic \"a\",\n \"b\"", "3:1 a `key = value` or a `[section]` was expected here"),
        ("graphic =", "3:1 this key has no value"),
        ("upkeep = 0x10", "3:10 `0x10` is not a number"),
        ("name = \"Again\"", "3:1 `name` is given twice"),
        ("effect = {}", "3:10 this table has no header"),
        ("effect = { \"name\", \"name\"\n\"Airlift\", \"Airlift\"\n}", "3:20 `name` is given twice"),
        ("effect = { \"name\"\n\"Airlift\" }", "4:11 `}` needs a line of its own"),
        ("effect = { \"name\"\n\"Airlift\"", "3:10 this table is never closed"),
        ("effect = { \"name\"\n\"Airlift\",\n}", "4:10 no value follows this comma"),
        ("effect = { \"name\"\n\"Airlift\n\"No_Incite\"\n}", "4:1 this text has no closing quote"),
        ("effect = { \"Airlift\", 1\n}", "3:23 a table's first line must name its columns, in double quotes"),
        ("effect = { \"name\"\n\"Airlift\"\n}\neffect0.name = \"x\"", "6:1 `effect0.name` is given twice"),
        (" [other]", "3:2 this section's header is indented"),
        ("[other", "3:1 this section's name has no closing bracket"),
        ("[other] x", "3:9 only a comment may follow a section's header"),
    ] {
        let text = format!(
            "[building_a]\nname = \"A\"\n{line}\nsound = \"bell\"\n[building_b]\nname = \"B\"\nbldg_req = \"A\"\n"
        );
        assert_eq!(problems_of(&text), [expected], "{line}");
    }
}

#[test]
fn a_broken_name_does_not_make_its_uses_errors() {
    let text = "[building_a]\nname = \"A\n[building_b]\nname = \"B\"\nbldg_req = \"A\"\n";
    assert_eq!(problems_of(text), ["2:8 this text has no closing quote"]);
}
