//! Files as people save and type them.

use effects_compiler::analysis::Analysis;

use crate::sample::Sample;
use crate::{code, problems};

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(to_bytes).collect()
}

fn clean_code(analysis: &Analysis) -> String {
    assert_eq!(problems(analysis), [""; 0]);
    code(analysis)
}

fn messages(sample: &Sample) -> String {
    sample.analyse().diagnostics().iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_way_a_file_is_saved_does_not_change_the_code() {
    for sample in Sample::all() {
        let clean = clean_code(&sample.analyse());
        for (way, saved) in [
            ("CRLF", sample.replacing("\n", "\r\n")),
            ("CR", sample.replacing("\n", "\r")),
            ("a byte order mark", sample.saved(|text| format!("\u{feff}{text}"))),
            ("UTF-16 as Notepad saves it", sample.saved(|text| utf16(&text.replace('\n', "\r\n"), u16::to_le_bytes))),
            ("big-endian UTF-16", sample.saved(|text| utf16(text, u16::to_be_bytes))),
            ("no final newline", sample.saved(|text| text.trim_end().to_owned())),
            ("trailing blanks", sample.replacing("\n", " \t \n")),
            ("Latin-1 in a comment", sample.replacing("; A note.", b"; Caf\xe9 \x93x\x94\xa0\xe9")),
        ] {
            assert!(clean_code(&saved.analyse()) == clean, "{} with {way}", sample.name);
        }
        assert!(clean_code(&sample.analyse_in("Mes règles/мод 1")) == clean, "{}", sample.name);
    }
}

#[test]
fn tabs_move_only_the_columns() {
    let without_columns = |sample: &Sample| {
        let code: String = clean_code(&sample.analyse()).split_whitespace().collect();
        let pieces = code.replace(",)", ")").split(".ruleset\",").map(str::to_owned).collect::<Vec<_>>();
        let without_column = |piece: &String| {
            let (line, rest) = piece.split_once(',').unwrap();
            format!("{line},{}", rest.trim_start_matches(|c: char| c.is_ascii_digit()))
        };
        pieces.iter().map(without_column).collect::<String>()
    };
    for sample in Sample::all() {
        let tabbed = sample.saved(|text| text.replace("  ", "\t").replace(" = ", "\t=\t").replace(", \"", ",\t\""));
        assert!(without_columns(&tabbed) == without_columns(&sample), "{}", sample.name);
    }
}

#[test]
fn letter_case_is_free_where_freeciv_ignores_it() {
    for (name, words) in [
        ("freeciv20", &["\"Land_Defend\"", "\"Player\"", "\"Tech\"", " \"Stores\","][..]),
        ("freeciv25", &["\"Defend_Bonus\"", "\"Building\"", " \"Old Wall\"", "\"City\"", "TRUE"]),
        ("freeciv32", &["\"Defend_Bonus\"", "\"UnitClass\"", " \"Old Wall\"", "\"Food\"", "\"GreatWonder\"", "FALSE"]),
        ("own", &["\"Percent\"", "\"Max\"", "\"Owned\",", ",     \"Old Wall\"", "FALSE"]),
    ] {
        let sample = Sample::named(name);
        let recased = words.iter().fold(sample.clone(), |sample, word| sample.replacing(word, word.to_lowercase()));
        assert!(clean_code(&recased.analyse()) == clean_code(&sample.analyse()), "{name}");
    }
}

#[test]
fn names_and_includes_may_be_in_any_script() {
    for sample in Sample::all() {
        for (name, variant) in [("Mur d’été", "MurDete"), ("Стена", "Stena"), ("城墙", "ChengQiang")] {
            let code = clean_code(&sample.replacing("Old Wall", name).analyse());
            assert!(code.contains(&format!("\"{name}\"")) && code.contains(&format!(" {variant},")), "{name}");
        }
    }
    let mut sample = Sample::named("own").replacing("more.ruleset", "mes règles.ruleset");
    sample.files[0].0 = "mes règles.ruleset".into();
    assert_eq!(sample.analyse().sound_model().unwrap().rules.len(), 5);
}

#[test]
fn what_is_ambiguous_gets_a_message_that_names_the_cause() {
    for sample in Sample::all() {
        for (old, new, cause) in [
            ("= 15", &b"= 1,5"[..], "decimal comma"),
            (" 25\n", b" 2,5\n", "decimal comma"),
            (" 25\n", b" 2,500\n", "thousands"),
            (" 25\n", " 2\u{a0}500\n".as_bytes(), "no-break space"),
            (" 25\n", " \u{2212}25\n".as_bytes(), "typographic dash"),
            ("Old Wall", b"Old W\xe4ll", "not UTF-8"),
            ("options", "options\u{a0}".as_bytes(), "no-break space"),
            ("[datafile]", "\u{a0}[datafile]".as_bytes(), "no-break space"),
        ] {
            let messages = messages(&sample.replacing(old, new));
            assert!(messages.contains(cause), "{}: {}\n{messages}", sample.name, new.escape_ascii());
        }
        for encode in [
            |text: &str| utf16(text, u16::to_le_bytes)[2..].to_vec(),
            |text: &str| format!("\u{feff}{text}").chars().flat_map(|c| u32::from(c).to_le_bytes()).collect(),
        ] {
            assert_eq!(
                problems(&sample.saved(encode).analyse()),
                ["0:0 `mine` is not UTF-8 text: it holds zero bytes"]
            );
        }
    }
}

/// Each string of each file in turn: either the slip is harmless there, or a message names it.
#[test]
fn a_slip_in_any_string_names_its_cause() {
    type Slip = fn(&str) -> Vec<u8>;
    let slips: [(Slip, &str); 5] = [
        (|text| format!("“{text}”").into(), "curly quote"),
        (|text| format!("\"{text}”").into(), "curly quote"),
        (|text| format!("\"{}\"", text.replace(' ', "\u{a0}")).into(), "no-break space"),
        (|text| format!("\"{text}\u{a0}\"").into(), "no-break space"),
        (|text| [b"\"", text.as_bytes(), b"\xe9\""].concat(), "UTF-8"),
    ];
    let mut unexplained = Vec::new();
    for sample in Sample::all() {
        for (file, (name, bytes)) in sample.files.iter().enumerate() {
            let pieces: Vec<_> = str::from_utf8(bytes).unwrap().split('"').collect();
            for (index, (slip, cause)) in (1..pieces.len()).step_by(2).flat_map(|index| slips.map(|slip| (index, slip)))
            {
                let (before, after) = (pieces[..index].join("\""), pieces[index + 1..].join("\""));
                let mut slipped = sample.clone();
                slipped.files[file].1 = [before.as_bytes(), &slip(pieces[index]), after.as_bytes()].concat();
                let messages = messages(&slipped);
                if !messages.is_empty() && !messages.contains(cause) {
                    unexplained.push(format!("{}/{name}, {cause}:\n{messages}", sample.name));
                }
            }
        }
    }
    assert!(unexplained.is_empty(), "{}", unexplained.join("\n\n"));
}
