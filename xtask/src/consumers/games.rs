//! What the crates of `tests/consumers` must do.
//!
//! A program is chosen with `--bin`. With `--package`, Cargo would build the compiler again for each one's features.

use anyhow::ensure;

use super::project::Project;
use crate::workspace::output_of;

const BARE: [&str; 2] = ["--package", "bare"];
const WITH_BUILD_SCRIPT: [&str; 2] = ["--bin", "with-build-script"];

pub struct Games(pub Project);

impl Games {
    pub fn check_builds_and_rebuilds(&self) -> anyhow::Result<()> {
        output_of(&mut self.0.cargo("build"))?;
        let messages = output_of(self.0.cargo("build").args(["--message-format", "json"]))?;
        let is_fresh = messages.contains(r#""fresh":true"#) && !messages.contains(r#""fresh":false"#);
        ensure!(is_fresh, "a game was rebuilt, though nothing changed");

        for game in ["with-macro", "with-build-script"] {
            self.check_prints(game, "2")?;
            self.0.write(&format!("{game}/rulesets/rows.ruleset"), "\"Make_Content\", 5")?;
            self.check_prints(game, "5")?;
        }
        // That program adds the number of governments, to show that a new sibling is noticed.
        self.0.write("with-build-script/rulesets/governments.ruleset", "[government_a]\nname = \"Crown\"")?;
        self.check_prints("with-build-script", "6")?;

        self.check_prints("with-language", "macro 14, builder 14, loaded 28")?;
        self.0.write("with-language/rulesets/weapons.csv", "name,power\nAxe,20")?;
        self.check_prints("with-language", "macro 24, builder 24, loaded 48")
    }

    pub fn check_lints_and_no_std(&self) -> anyhow::Result<()> {
        output_of(self.0.cargo("clippy").args(WITH_BUILD_SCRIPT))?;
        output_of(self.0.cargo("clippy").args(WITH_BUILD_SCRIPT).args(["--profile", "test"]))?;
        output_of(self.0.cargo("build").args(BARE))?;
        Ok(())
    }

    /// `bare` has them from the macro, and `with-build-script` has the same ones from the builder.
    pub fn check_tests_of_rules(&self) -> anyhow::Result<()> {
        self.check_tests_say(BARE, "ok. 2 passed")?;
        self.check_tests_say(WITH_BUILD_SCRIPT, "add `effects-compiler` to `[dev-dependencies]`")?;
        let manifest =
            self.0.read("with-build-script/Cargo.toml")? + "[dev-dependencies]\neffects-compiler.workspace = true";
        self.0.write("with-build-script/Cargo.toml", &manifest)?;
        self.check_tests_say(WITH_BUILD_SCRIPT, "ok. 2 passed")?;
        for (rows, message) in
            [("level,want\n1,12\n2,0", "row 3 of levels.csv"), ("level,want\n61,0", "levels.csv:2:1")]
        {
            self.0.write("bare/levels.csv", rows)?;
            for game in [BARE, WITH_BUILD_SCRIPT] {
                self.check_tests_say(game, message)?;
                output_of(self.0.cargo("build").args(game))?;
            }
        }
        Ok(())
    }

    fn check_tests_say(&self, game: [&str; 2], expected: &str) -> anyhow::Result<()> {
        let output = self.0.cargo("test").args(game).args(["--", "--format", "pretty"]).output()?;
        let printed = String::from_utf8([output.stdout, output.stderr].concat())?;
        ensure!(printed.contains(expected), "the tests of {} did not say {expected:?}:\n{printed}", game[1]);
        Ok(())
    }

    fn check_prints(&self, game: &str, expected: &str) -> anyhow::Result<()> {
        let printed = output_of(self.0.cargo("run").args(["--bin", game]))?;
        ensure!(printed.trim() == expected, "{game} printed {printed:?}, and {expected} was expected");
        Ok(())
    }
}
