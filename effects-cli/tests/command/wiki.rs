//! The manual of a `.rules` file, as a player reads it.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;

use crate::Sandbox;

const HARBOUR: &str = include_str!("../rulesets/harbour.rules");

/// The text of each file of a manual, by its name.
struct Wiki(BTreeMap<String, String>);

impl Wiki {
    fn of(rules: &str) -> Self {
        let sandbox = Sandbox::with(&[("game.rules", rules)]);
        sandbox.run("doc game.rules").gives(0, &["index.html"]);
        let files = fs::read_dir(sandbox.path("manual")).unwrap().map(Result::unwrap);
        Self(
            files
                .map(|file| (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap()))
                .collect(),
        )
    }

    fn pages(&self) -> impl Iterator<Item = (&String, &String)> {
        self.0.iter().filter(|(_, text)| text.starts_with("<!DOCTYPE"))
    }

    /// What is between two marks of a page.
    fn part(&self, page: &str, start: &str, end: &str) -> &str {
        let html = &self.0[&format!("{page}.html")];
        let (_, rest) = html.split_once(start).unwrap_or_else(|| panic!("`{start}` is not in:\n{html}"));
        rest.split(end).next().unwrap().split("</main>").next().unwrap()
    }

    /// The words under a heading, with `|` after each cell and item.
    fn under(&self, page: &str, heading: &str) -> String {
        let mut words = String::new();
        for piece in
            format!(">{}", self.part(page, &format!(">{heading}</h"), "<h2").split_once('>').unwrap().1).split('<')
        {
            let (tag, text) = piece.split_once('>').unwrap();
            words += if ["/td", "/th", "/li", "/dt", "/dd", "/p", "/h3"].contains(&tag) { "|" } else { "" };
            words += text;
        }
        words.replace('\n', "").replace("&#62;", ">")
    }
}

#[test]
fn an_effect_says_how_it_is_worked_out() {
    let wiki = Wiki::of(HARBOUR);
    assert_eq!(
        wiki.under("effect-damage", "How it is worked out"),
        "Start with Swing - foe.Defense.|Add up the percentages that apply, and change it by their total.|\
         Round towards zero, to a whole number.|Keep it from 1 to 999.|\
         Behind it:|Swing starts at Held.power otherwise 1, and has 1 rule.|"
    );
    assert_eq!(
        wiki.under("effect-defense", "How it is worked out"),
        "Start with Grit(Level).|Add each addition that applies. \
         In Shelter, only the greatest bonus and the worst penalty count.|Round down to a whole number.|"
    );
    assert!(wiki.under("effect-swing", "Rules and modifiers").contains("Wet rope holds no knot. (game.rules:"));
}

#[test]
fn a_value_has_the_rules_that_do_not_name_it_and_no_others() {
    let wiki = Wiki::of(HARBOUR);
    assert_eq!(wiki.under("tool-anchor", "Anchor"), "Power|30|Weight|18|Traits|Heavy|");
    assert_eq!(
        wiki.under("tool-anchor", "What it gives"),
        "When Held is Anchor|Burden: Pace -4|Swing starts at 30 A step towards Damage.|"
    );
    assert!(wiki.under("tool-boathook", "What it gives").contains("|Barbs: Damage +25% when foe.Gash|"));
    assert!(!wiki.0["tool-fish.html"].contains("Burden") && !wiki.0["tool-fish.html"].contains("Barbs"));
    assert!(wiki.under("crew-smuggler", "What it takes away").contains("Slippery: Swing -2"));
    assert!(wiki.under("fact-soaked", "What it gives").contains("Slippery: Swing -2 when Crew != Smuggler’s mate"));
    assert!(wiki.0["tool-boathook.html"].contains("<p>For pulling in boats. It can:</p><ul><li>trip a foe</li><li>"));
}

#[test]
fn a_modifier_has_its_time_and_its_stacking_in_words() {
    let wiki = Wiki::of(HARBOUR);
    let told = |page| ["How long it lasts", "How it stacks"].map(|heading| wiki.under(page, heading)).concat();
    assert_eq!(
        told("modifier-crate"),
        "It lasts 3 turns.|It does not stack. Applying it again adds the new time to what is left.|\
         In Shelter, only the greatest bonus and the worst penalty count.|"
    );
    assert_eq!(
        told("modifier-sail"),
        "It stays until the game takes it off.|Each time that it is applied makes another.|\
         In Shelter, only the greatest bonus and the worst penalty count.|"
    );
    assert_eq!(
        told("modifier-gash"),
        "It loses a stack every 2 turns, and ends with the last.|\
         Each source keeps its own. It stacks up to 4. Applying it again adds a stack and takes the new depth.|"
    );
    assert_eq!(wiki.under("modifier-gash", "What it does"), "Bleeding: depth * stacks, every turn|");
}

#[test]
fn a_modifier_counts_by_itself_only_outside_a_group() {
    let wiki = Wiki::of(
        "table Share(rank: 1..): 0.0..1.0 { 1: 1, else: 0.5 }\ngroup Drag: ranked Share\neffect Pace = 10
        modifier Oar { Pace +1 }\nmodifier Weed { Pace *0.8 in Drag }",
    );
    assert!(wiki.under("modifier-oar", "How it stacks").ends_with("makes another, which counts by itself.|"));
    assert_eq!(
        wiki.under("modifier-weed", "How it stacks"),
        "Each time that it is applied makes another.|In Drag, the bonuses are ranked, strongest first, and each is \
         scaled by Share for its rank. So are the penalties. Of a multiplier, only its distance from 1 is scaled.|"
    );
}

#[test]
fn one_sentence_turns_a_small_table_into_paragraphs_on_a_phone() {
    let others = (0..12).fold(String::new(), |rules, number| rules + &format!("\neffect Other{number} = 1"));
    let is_wordy = |help| Wiki::of(&format!("## {help}\neffect Reach = 1{others}")).0["index.html"].contains("wordy");
    assert_eq!(["In paces.", "How many paces a blow carries."].map(is_wordy), [false, true]);
}

#[test]
fn a_search_result_keeps_the_items_of_a_list_apart() {
    let wiki = Wiki::of("## It can:\n## - trip\n## * pull\neffect Reach = 1");
    assert!(wiki.0["search-index.js"].contains("It can: • trip • pull"));
}

#[test]
fn a_table_has_its_cells_and_a_plot() {
    let wiki = Wiki::of(HARBOUR);
    assert!(wiki.under("table-wage", "Wage").contains("|1 to 5|3|4||6 to 20|5|4||For all else it is none.|"));
    // From 2 to 15, on an axis from 0 to 15.
    assert!(wiki.0["table-grit.html"].contains(r#"d="M0.00 86.67h0L47.37 26.67L100.00 0.00""#));
}

#[test]
fn what_is_private_is_reached_only_from_what_uses_it() {
    let wiki = Wiki::of(HARBOUR);
    for private in ["effect-swing.html", "formula-laden.html"] {
        assert!(!wiki.0["index.html"].contains(private) && !wiki.0["map.html"].contains(private));
    }
    assert!(wiki.0["effect-damage.html"].contains("effect-swing.html"));
    assert!(wiki.0["effect-pace.html"].contains("formula-laden.html"));
    assert!(wiki.under("map", "Facts").contains("|Soaked → Damage|"));
}

#[test]
fn every_page_has_something_on_it_and_every_link_leads_somewhere() {
    for rules in [HARBOUR, "", "kind Lone { Only }\nclock Unused\ngroup Idle: best\nfact Unread: flag\nlet Spare = 1"] {
        let wiki = Wiki::of(rules);
        for (name, html) in wiki.pages() {
            assert!(!html.contains("</h1>\n</main>"), "{name} is only a heading");
            for link in [" href=\"", " src=\""].iter().flat_map(|start| html.split(start).skip(1)) {
                let link = link.split('"').next().unwrap();
                let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
                let target = if file.is_empty() { Some(html) } else { wiki.0.get(file) };
                let is_there = |target: &String| anchor.is_empty() || target.contains(&format!(" id=\"{anchor}\""));
                assert!(target.is_some_and(is_there), "{name} links to {link}");
            }
        }
    }
    // Nothing is said of it, so it has only a row.
    assert!(Wiki::of(HARBOUR).0["search-index.js"].contains(r#"["all-crew.html#crew-idler","Idler","#));
}

#[test]
fn labels_and_help_stay_text() {
    let wiki = Wiki::of(&include_str!("../rulesets/markup.rules").replace("## <", "## \u{202e}<"));
    for (name, html) in wiki.pages() {
        assert!(!["<script>", "<img", "' onfocus", "\u{202e}"].iter().any(|markup| html.contains(markup)), "{name}");
    }
    assert!(wiki.0["tool-oar.html"].contains("<h1>&#60;script&#62;"));
}

#[test]
fn a_chain_of_formulas_that_doubles_at_each_step_is_not_written_out() {
    let mut rules = "kind K { A, B }\nfact F: K\nfact G: flag\neffect E\nlet L0 = F = A\n".to_owned();
    for step in 1..50 {
        writeln!(rules, "let L{step} = L{0} and G or L{0} and not G", step - 1).unwrap();
    }
    let wiki = Wiki::of(&(rules + "rule R: E +1 when L49"));
    assert!(wiki.pages().all(|(_, html)| html.len() < 200_000));
    assert!(wiki.0["k-a.html"].contains("formula-l0.html"));
}

#[test]
fn a_long_list_and_a_sparse_table_are_not_repeated_for_each_value() {
    let names = |count: usize| (0..count).map(|number| format!("V{number}")).collect::<Vec<_>>().join(", ");
    let wiki = Wiki::of(&format!(
        "kind K {{ {} }}\nfact F: K\nfact G: K\ntable T(a: K, b: K): 1..9? {{ V1 V2: 3 }}\neffect E\n\
         rule R: E +1 when not F in [{}]\nrule S: E +T(F, G)",
        names(300),
        names(200)
    ));
    assert!(wiki.under("k-v199", "What it takes away").ends_with("V 10, V 11, ...]|"));
    assert!(wiki.under("effect-e", "Rules and modifiers").contains("V 198, V 199]"));
    assert!(wiki.under("table-t", "T").contains("|a|b|T|V 1|V 2|3|For all else it is none.|"));
    assert!(!wiki.0.contains_key("k-v200.html"));
}

#[test]
fn a_script_that_is_no_longer_needed_goes_and_the_readers_own_stays() {
    let sandbox = Sandbox::with(&[("game.rules", HARBOUR)]);
    sandbox.run("doc game.rules").gives(0, &[]);
    fs::copy(sandbox.path("manual/search.js"), sandbox.path("manual/earlier.js")).unwrap();
    sandbox.write("manual/mine.js", b"// Mine.");
    sandbox.run("doc game.rules").gives(0, &[]);
    assert_eq!(["earlier", "mine"].map(|name| sandbox.path(&format!("manual/{name}.js")).exists()), [false, true]);
}

#[test]
fn a_word_in_capitals_stays_so_within_a_formula() {
    let wiki = Wiki::of(
        "kind Race(maxHP: 1..9, topSpeed: 1..9) { Elf(3, 4) }\nfact Own: Race\neffect Life = Own.maxHP + Own.topSpeed\n",
    );
    assert_eq!(wiki.under("effect-life", "How it is worked out"), "Own.max HP + Own.top speed|");
}
