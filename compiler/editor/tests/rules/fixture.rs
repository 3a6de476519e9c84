//! A ruleset in one text. `$0` is the cursor, and a line `--- name` starts another file than `main.rules`.

use std::path::Path;

use effects_compiler::options::Options;
use effects_core::source::{FileId, Span};
use effects_editor::{Draft, Position, Snapshot, open};

/// What `use "game.rules"` reads.
pub const GAME: &str = r#"
--- game.rules
kind Element { Fire, Ice }
kind Race { Human, Undead "The restless" }
kind Weapon(power: 1..99, element: Element?) from "weapons.csv"
## How far one has come.
fact Level: 1..60
fact Race: Race
fact Held: Weapon?
fact Ward(element: Element): 0..9
world fact Night: flag
let Early = 2
table Bonus(rank: 1..): 1..3 { 1..5: 1, else: 3 }
effect Strength = 10 + Level
effect Immune: set Element
effect Damage(foe: Actor, element: Element) = Strength  limit 1..999
group Status: best
clock Turn
rule Zeal: Damage +20% in Status priority Early when Level >= Bonus(1)
modifier Rage(heat: 1..9) { lasts 3 Turn  Strength +heat }
--- weapons.csv
name,power,element
Axe,12,
Frost Brand,9,Ice
"#;

pub struct Fixture {
    pub snapshot: Box<dyn Snapshot>,
    cursor: Option<(String, usize)>,
}

/// Each file's name and text.
pub fn files(text: &str) -> Vec<(String, String)> {
    let named = format!("main.rules\n{text}");
    let each = named.split("\n--- ").map(|file| file.split_once('\n').unwrap_or((file, "")));
    each.map(|(name, text)| (name.to_owned(), text.to_owned())).collect()
}

impl Fixture {
    pub fn new(text: &str) -> Self {
        let mut options = Options { reads_test_rows: true, skips_plan: true, ..Options::default() };
        options.memory.without_disk = true;
        let mut cursor = None;
        for (name, text) in files(text) {
            options.memory.insert(Path::new(&name), text.replace("$0", "").as_bytes());
            cursor = cursor.or(text.find("$0").map(|offset| (name, offset)));
        }
        Self { snapshot: open(Path::new("main.rules"), &options), cursor }
    }

    /// The same, after a `use` of [`GAME`].
    pub fn in_game(text: &str) -> Self {
        Self::new(&format!("use \"game.rules\"\n{text}{GAME}"))
    }

    #[track_caller]
    pub fn sound(self) -> Self {
        let errors: Vec<_> = self.snapshot.problems().iter().filter(|problem| problem.is_error).collect();
        assert!(errors.is_empty(), "{errors:#?}");
        self
    }

    pub fn file(&self, name: &str) -> FileId {
        let sources = self.snapshot.sources();
        sources.ids().find(|&file| sources[file].name == name).unwrap()
    }

    pub fn cursor(&self) -> Position {
        let (name, offset) = self.cursor.as_ref().unwrap();
        Position { file: self.file(name), offset: *offset }
    }

    pub fn draft(&self) -> Draft<'_> {
        let Position { file, offset } = self.cursor();
        Draft { file, text: &self.snapshot.sources()[file].text, offset }
    }

    /// `main.rules:2:Level`.
    pub fn place(&self, span: Span) -> String {
        let sources = self.snapshot.sources();
        format!("{}:{}:{}", sources[span.file].name, sources[span.file].line(span), sources.text(span))
    }
}
