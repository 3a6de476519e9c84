//! Opens a manual from disk in headless Chromium, and checks the pages as the browser built them.

use std::fs;
use std::path::{Path, PathBuf, absolute};
use std::process::{Command, ExitCode};

use anyhow::{Context, ensure};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::workspace::{effects_command, output_of, root};

/// Its names would each set `data-attacked` on the page, if they ran.
const RULESET: &str = "effects-cli/tests/rulesets/markup.ruleset";
const SCRIPT_AS_TEXT: &str = "&lt;script&gt;document.body.dataset.attacked=1&lt;/script&gt;";
const FLAGS: [&str; 7] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
];

#[derive(clap::Args)]
pub struct Arguments {
    /// Instead, takes the picture of the example game's manual that is `docs/manual.png`.
    #[arg(long)]
    picture: bool,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<ExitCode> {
    let scratch = tempfile::tempdir()?;
    let manual = Manual(absolute(scratch.path())?);
    let mut doc = Command::new(effects_command("dev")?);
    doc.current_dir(root()).args(["doc", "--out"]).arg(&manual.0);
    if arguments.picture {
        output_of(doc.args(["rulesets", "--title", "Example game"]))?;
        let screenshot = format!("--screenshot={}", root().join("docs/manual.png").display());
        manual.open("effect-tax_bonus.html", &[&screenshot, "--window-size=1100,620", "--hide-scrollbars"])?;
        return Ok(ExitCode::SUCCESS);
    }
    output_of(doc.args([RULESET, "--title", "</title><script>document.documentElement.dataset.attacked=1</script>"]))?;

    // The way that a reader goes: from the front page to a search, to a rule, and to what it names.
    let index = manual.visit("index.html")?;
    let search = attributes(&index, "action").next().context("the front page has no search form")?;
    let nothing = manual.visit(&format!("{search}?q=content+zeppelin"))?;
    ensure!(nothing.contains(">0 found"), "the search finds what is not there:\n{nothing}");
    let results = manual.visit(&format!("{search}?q=make+content+script+stargazing"))?;
    ensure!(results.contains(">1 found") && results.contains(SCRIPT_AS_TEXT), "the search misses the rule:\n{results}");
    let rule =
        attributes(&results, "href").find(|href| href.contains("#rule-")).context("no result leads to a rule")?;
    let effect = manual.visit(rule)?;
    let building = attributes(&effect, "href").find(|href| href.starts_with("building-script"));
    let building = manual.visit(building.context("the rule does not link to its building")?)?;
    ensure!(building.contains(&format!("<h1>{SCRIPT_AS_TEXT}</h1>")), "the name is not the heading:\n{building}");
    ensure!(manual.visit("map.html")?.contains(SCRIPT_AS_TEXT), "the picture lacks the building");

    let mut links = 0;
    for entry in fs::read_dir(&manual.0)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "html") {
            links += manual.check_links(&fs::read_to_string(&path)?).with_context(|| path.display().to_string())?;
        }
    }
    println!("search finds the rule, markup stays text, and {links} links resolve");
    Ok(ExitCode::SUCCESS)
}

struct Manual(PathBuf);

impl Manual {
    /// The page after its scripts ran.
    fn visit(&self, page: &str) -> anyhow::Result<String> {
        let dom = self.open(page, &["--dump-dom"])?;
        ensure!(dom.contains("<main>"), "{page} did not load:\n{dom}");
        let has_markup = ["data-attacked", "<img", "<script>"].iter().any(|markup| dom.contains(markup));
        ensure!(!has_markup, "a name became markup in {page}:\n{dom}");
        self.check_links(&dom).with_context(|| page.to_owned())?;
        Ok(dom)
    }

    fn open(&self, page: &str, flags: &[&str]) -> anyhow::Result<String> {
        const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/');
        let url = format!("file://{}/{page}", utf8_percent_encode(&self.0.to_string_lossy(), ESCAPED));
        let profile = tempfile::tempdir()?;
        // Chromium refuses to start its sandbox as root.
        let is_root = output_of(Command::new("id").arg("-u"))?.trim() == "0";
        let mut chromium = Command::new("chromium");
        chromium.args(FLAGS).args(flags).args(is_root.then_some("--no-sandbox"));
        chromium.arg(format!("--user-data-dir={}", profile.path().display())).arg(url);
        // Even when all is well it complains of the desktop that is not there.
        let output = chromium.output().context("cannot start `chromium`")?;
        ensure!(output.status.success(), "Chromium failed:\n{}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?)
    }

    /// Gives how many there are.
    fn check_links(&self, page: &str) -> anyhow::Result<usize> {
        let links: Vec<_> = ["href", "src", "action"].iter().flat_map(|name| attributes(page, name)).collect();
        for link in &links {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            ensure!(Path::new(file).file_name() == Some(file.as_ref()), "`{link}` leaves the manual");
            let target = fs::read_to_string(self.0.join(file)).with_context(|| format!("`{link}` leads nowhere"))?;
            ensure!(anchor.is_empty() || attributes(&target, "id").any(|id| id == anchor), "`{link}` has no anchor");
        }
        Ok(links.len())
    }
}

/// The values of an attribute. Text has its `<` and `>` escaped, so those mark the tags.
fn attributes<'a>(page: &'a str, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let start = format!(" {name}=\"");
    let tags = page.split('<').filter_map(|rest| Some(rest.split_once('>')?.0));
    tags.filter_map(move |tag| tag.split_once(&start)?.1.split('"').next())
}
