//! Each file of `mistakes/` gives the messages in the `.txt` beside it. `UPDATE=1` writes those anew.

use std::{env, fs};

use effects_language::is_rules_file;

use crate::support::{folder, given, read, text};

#[test]
fn mistakes_give_their_messages() {
    let paths = fs::read_dir(folder("mistakes")).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.filter(|path| is_rules_file(path)).collect();
    assert!(!paths.is_empty());
    for path in paths {
        let (found, snapshot) = (read(&path).messages(), path.with_extension("txt"));
        if env::var_os("UPDATE").is_some() {
            fs::write(&snapshot, &found).unwrap();
        }
        assert_eq!(found, fs::read_to_string(snapshot).unwrap().replace('\r', ""), "{}", path.display());
    }
}

#[test]
fn fixes_mend_the_habits_of_other_languages() {
    let mut rules = "// the sea\nfact depth: int;\neffect Speed “Knots”\n\
                     rule Deep { Speed += Depth + 1 when Depth==1&&!(depth ≥ 2)\n Speed *.5 }\n\
                     rule Flat: Speed –1 if Depth <> 0"
        .to_owned();
    // A line with a mistake of syntax is not checked until that is mended.
    for _ in 0..2 {
        let mut edits: Vec<_> = text(&rules).errors.into_iter().flat_map(|error| error.fix).collect();
        edits.sort_by_key(|edit| edit.span);
        for edit in edits.iter().rev() {
            rules.replace_range(edit.span.range(), &edit.replacement);
        }
    }
    let mended = "# the sea\nfact Depth: number\neffect Speed \"Knots\"\n\
                  rule Deep { Speed + (Depth + 1) when Depth=1 and not (Depth >= 2)\n Speed *0.5 }\n\
                  rule Flat: Speed -1 when Depth != 0";
    assert_eq!(rules, mended);
    assert_eq!(text(&rules).sound().rules.len(), 3);
}

#[test]
fn a_file_that_is_cut_anywhere_gives_errors_with_places() {
    for name in ["examples/harbour.rules", "mistakes/modifiers.rules"] {
        let whole = fs::read_to_string(folder(name)).unwrap();
        for (end, _) in whole.char_indices().step_by(3) {
            assert!(text(&whole[..end]).errors.iter().all(|error| error.span.is_some()), "{}", &whole[..end]);
        }
    }
}

#[test]
fn a_misspelt_declaration_gives_one_message() {
    let outcome = text("fact Dpeth: 0..9  let Sum = Depth + Depth + Depth + Depth + Depth");
    assert_eq!(outcome.messages(), "main.rules:1:29: unknown name `Depth`\n    help: did you mean `Dpeth`?\n");
}

#[test]
fn no_fix_is_offered_that_could_change_the_meaning() {
    for (line, help) in [
        ("Speed +Depth // 2 when Depth > 1 and Depth < 5", "floor(a / b)"),
        ("Speed +5 + 10%", "a line for each part"),
        ("Speed +1 when Depth in 1..5", "Level >= 1 and Level <= 5"),
        ("Speed = Speed + 5", "as in `Damage +5`"),
    ] {
        let messages = text(&format!("fact Depth: 0..9  effect Speed  rule Deep: {line}")).messages();
        assert!(messages.contains(help) && !messages.contains("fix:"), "{line}: {messages}");
    }
}

#[test]
fn habits_get_their_own_help() {
    for (rules, message) in [
        ("fact Depth: 1-100", "a range has `..`"),
        ("effect Speed  rule Deep { Speed +5, Speed +10% }", "no comma stands between lines"),
        ("effect Speed = if true then 1\n\neffect Tide", "main.rules:1:30: this `if` has no `else`"),
        ("kind Tide { Ebb, Flood }  fact Tide: Tide  let Wet = Tide = Ebb or Flood", "`Tide in [..., Flood]`"),
        ("effect Speed  rule Deep: Speed x1.5", "a line multiplies with `*`"),
        ("effect Speed  rule Deep Sea: Speed +1", "a name holds no spaces: write `DeepSea`"),
        ("kind Tide { Ebb }  fact Tide: Tide  let Dry = Tide is Ebb", "fix: \"is\" to \"=\""),
        ("effect Speed(type: flag, type_: flag)", "would both be `type` in Rust"),
    ] {
        let messages = text(rules).messages();
        assert!(messages.contains(message), "{rules}: {messages}");
    }
}

#[test]
fn what_the_grammar_alone_would_take_is_refused() {
    for (rules, message) in [
        ("effect Speed  effect Tide  rule Deep { Speed +2Tide + 3 }", "a letter cannot follow a number"),
        ("fact Gold: number  let Purse = min(Gold, 10,000)", "a number cannot hold a comma"),
        ("effect Speed  with foe: Nope { rule Deep: Speed +1 }", "`Nope`"),
        ("kind Tide { Ebb }  table Pull(tide: Tide): number { []: 1, else: 2 }", "`[]` cannot be this key"),
        ("fact Depth: 0..9  test \"deep\" { given none.Depth = 1  expect Depth = 0 }", "cannot name an actor"),
    ] {
        let messages = text(rules).messages();
        assert!(messages.contains(message), "{rules}: {messages}");
    }
    text("fact Depth: 0..9  let Most = max(1,0,10)  test \"deep\" { given self.Depth = 1  expect Depth = 1 }").sound();
}

#[test]
fn the_condition_of_a_rule_without_lines_must_suit_some_effect() {
    let messages = |when: &str| {
        let effects = "effect Speed(load: flag, foe: Actor)  effect Draught(load: 0..9)";
        text(&format!("fact Depth: 0..9  {effects}  rule Deep when {when} {{ }}")).messages()
    };
    for sound in ["Depth > 1", "load > 1", "load and foe.Depth > 1"] {
        assert_eq!(messages(sound), "");
    }
    for (broken, cause) in [("Dpeth > 1", "`Dpeth`"), ("foe.Dpeth > 1", "`Dpeth`"), ("fo.Depth > 1", "`fo`")] {
        assert!(messages(broken).lines().next().is_some_and(|first| first.contains(cause)), "{}", messages(broken));
    }
}

#[test]
fn a_nul_character_does_not_hide_a_declaration() {
    let rules = "\u{feff}effect Speed\nrule Deep: Speed \0+1";
    let utf16: Vec<u8> = rules.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let messages = given(1, &[("main.rules", &utf16)]).messages();
    assert_eq!(messages, "main.rules:2:18: this is a NUL character\n    help: delete it\n");
}

#[test]
fn a_replacement_that_loses_is_checked() {
    let base = "kind Sort { Foul }  effect Speed  let Shoal = 2  rule Wind: Speed +1  modifier Fog { Speed -1 }
                table Toll(depth: 0..9): 1..9 { else: 1 }";
    let last = "use \"first.rules\"  replace effect Speed = 3  replace let Shoal = 3  remove Wind
                replace modifier Fog { }  replace table Toll(depth: 0..9): 1..9 { else: 3 }";
    let messages = |first: &str| {
        let first = format!("use \"base.rules\"\nreplace {first}");
        let files = [("last.rules", last), ("first.rules", &first), ("base.rules", base)];
        given(1, &files.map(|(name, text)| (name, text.as_bytes()))).messages()
    };
    for (sound, broken, cause) in [
        ("effect Speed = Shoal", "effect Speed(depth: 0..9) = 1", "must keep its parameters"),
        ("let Shoal = 4", "let Shoal = 0.5", "must fit its type"),
        ("rule Wind: Speed +Toll(1)", "rule Wind: Speed +Gust", "unknown name `Gust`"),
        ("modifier Fog { tags Foul }", "modifier Fog { Sped -1 }", "`Sped`"),
        (
            "table Toll(depth: 0..9): 1..9 { else: 2 }",
            "table Toll(depth: 0..9): 1..9 { else: 10 }",
            "outside the range",
        ),
    ] {
        assert_eq!(messages(sound), "");
        let messages = messages(broken);
        assert!(messages.starts_with("first.rules:2:") && messages.contains(cause), "{messages}");
    }
}
