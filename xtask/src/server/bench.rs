//! Types in two large rulesets, and times what an author waits for.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use anyhow::ensure;

use super::editor::{Buffer, Editor};
use crate::workspace::{output_of, shared};

const MOST_COMPLETION_MS: f64 = 20.0;
/// Memory is flat if its peak in the last half of the edits is within this of its peak in the first.
const MOST_GROWTH: f64 = 1.1;
/// After so many keystrokes there is a pause, in which the work in the background starts.
const BURST: usize = 20;
const PAUSE: Duration = Duration::from_millis(300);
const MEMORY_SAMPLES: usize = 20;

struct Case {
    name: &'static str,
    workspace: &'static str,
    file: &'static str,
    /// It is typed at the end of the file, and deleted again.
    typed: &'static str,
    most_ms: f64,
}

const CASES: [Case; 2] = [
    Case {
        name: "pokemon",
        workspace: "language/games/pokemon",
        file: "abilities.rules",
        typed: "\nlet Typed = Species = Pikachu and Level > 10 and Ability = Static\n",
        most_ms: 30.0,
    },
    Case {
        name: "civ2civ3",
        workspace: "corpus/3.2",
        file: "civ2civ3/effects.ruleset",
        typed: "\n[effect_typed]\ntype = \"Make_Happy\"\nreqs = { \"type\", \"name\", \"range\"\n\"Tech\", \"Pottery\", \"Player\"\n}\n",
        most_ms: 100.0,
    },
];

#[derive(clap::Args)]
pub struct Arguments {
    /// How many keystrokes to time, for diagnostics and again for completion.
    #[arg(long, default_value_t = 300)]
    keystrokes: usize,
    /// How many edits to measure memory over. Each waits for its diagnostics.
    #[arg(long, default_value_t = 10_000)]
    edits: usize,
    /// Takes only this ruleset.
    #[arg(long, value_name = "NAME", value_parser = CASES.map(|case| case.name))]
    only: Option<String>,
}

pub fn run(arguments: &Arguments, effects: &Path) -> anyhow::Result<()> {
    let mut misses = Vec::new();
    for case in CASES.iter().filter(|case| arguments.only.as_ref().is_none_or(|only| only == case.name)) {
        let (name, mut typist) = (case.name, Typist::new(case, effects)?);
        for (what, most) in [("diagnostics", case.most_ms), ("completion", MOST_COMPLETION_MS)] {
            let times = typist.times(arguments.keystrokes, what == "completion")?;
            let [median, high] = [50, 95].map(|percent| times[(times.len() * percent).div_ceil(100) - 1]);
            println!("{name}, {what}: median {median:.1} ms, 95th percentile {high:.1} ms (limit {most})");
            misses.extend((high >= most).then(|| format!("the {what} of {name}")));
        }
        if arguments.edits > 0 {
            let [early, late] = typist.memory(arguments.edits)?;
            println!(
                "{name}, {} edits: at most {early:.1} MB in the first half, {late:.1} MB in the second",
                arguments.edits
            );
            misses.extend((late > early * MOST_GROWTH).then(|| format!("the memory of {name}")));
        }
        typist.editor.stop()?;
    }
    ensure!(misses.is_empty(), "past its limit: {}", misses.join(", "));
    Ok(())
}

struct Typist {
    editor: Editor,
    buffer: Buffer,
    typed: &'static str,
    keystrokes: usize,
}

impl Typist {
    fn new(case: &Case, effects: &Path) -> anyhow::Result<Self> {
        let workspace = shared(case.workspace)?;
        let (mut editor, path) = (Editor::start(effects, &workspace)?, workspace.join(case.file));
        let buffer = editor.open(&path, fs::read_to_string(&path)?)?;
        editor.await_diagnostics(&buffer)?;
        thread::sleep(Duration::from_secs(1));
        Ok(Self { editor, buffer, typed: case.typed, keystrokes: 0 })
    }

    /// In milliseconds, in order. Completion is asked for right after the keystroke, as an editor does.
    fn times(&mut self, count: usize, is_completion: bool) -> anyhow::Result<Vec<f64>> {
        let (mut times, mut offered) = (Vec::new(), 0);
        for number in 1..=count.max(1) {
            let start = Instant::now();
            self.press()?;
            if is_completion {
                let items = self.editor.request("textDocument/completion", &self.buffer.at(self.buffer.text.len()))?;
                let items = items.map_err(anyhow::Error::msg)?;
                offered += items.get("items").unwrap_or(&items).as_array().map_or(0, Vec::len);
            } else {
                self.editor.await_diagnostics(&self.buffer)?;
            }
            times.push(start.elapsed().as_secs_f64() * 1000.0);
            self.editor.await_diagnostics(&self.buffer)?;
            if number % BURST == 0 {
                thread::sleep(PAUSE);
            }
        }
        ensure!(!is_completion || offered > 0, "nothing was ever offered");
        times.sort_by(f64::total_cmp);
        Ok(times)
    }

    /// The most megabytes that are resident in each half of the edits.
    fn memory(&mut self, edits: usize) -> anyhow::Result<[f64; 2]> {
        let mut peaks = [0.0_f64; 2];
        for sample in 0..MEMORY_SAMPLES {
            for _ in 0..edits.div_ceil(MEMORY_SAMPLES) {
                self.press()?;
                self.editor.await_diagnostics(&self.buffer)?;
            }
            thread::sleep(PAUSE);
            let kilobytes =
                output_of(Command::new("ps").args(["-o", "rss=", "-p", &self.editor.process_id().to_string()]))?;
            let peak = &mut peaks[sample * 2 / MEMORY_SAMPLES];
            *peak = peak.max(kilobytes.trim().parse::<f64>()? / 1024.0);
        }
        Ok(peaks)
    }

    /// The next letter, or once all are typed, the next backspace.
    fn press(&mut self) -> anyhow::Result<()> {
        let (step, end) = (self.keystrokes % (2 * self.typed.len()), self.buffer.text.len());
        self.keystrokes += 1;
        match self.typed.get(step..=step) {
            Some(letter) => self.editor.edit(&mut self.buffer, end..end, letter),
            None => self.editor.edit(&mut self.buffer, end - 1..end, ""),
        }
    }
}
