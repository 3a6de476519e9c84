//! A crate of generated modules, to hand to rustc and rustdoc.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

pub struct Consumer(TempDir);

impl Consumer {
    /// The modules are `m0`, `m1` and so on. `rest` goes after them.
    pub fn new(modules: &[String], rest: &str) -> Self {
        let runtime = Path::new(env!("CARGO_MANIFEST_DIR")).join("../effects-runtime");
        let manifest = format!(
            "[package]\nname = 'consumer'\nedition = '2024'\n[workspace]\n\
             [dependencies]\neffects-runtime = {{ path = '{}', features = ['alloc'] }}\n",
            runtime.display()
        );
        let folder = crate::folder(&[("Cargo.toml", manifest), ("src/lib.rs", String::new())]);
        let mut root = "#![deny(warnings)]\n".to_owned();
        for (number, code) in modules.iter().enumerate() {
            fs::write(folder.path().join(format!("src/m{number}.rs")), code).unwrap();
            writeln!(root, "pub mod m{number};").unwrap();
        }
        fs::write(folder.path().join("src/lib.rs"), root + rest).unwrap();
        Self(folder)
    }

    /// Runs Cargo, which must succeed, and gives what it printed.
    pub fn cargo(&self, arguments: &[&str]) -> String {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(arguments).arg("--offline").current_dir(self.path());
        let output = cargo.env("CARGO_TARGET_DIR", "target").env("CARGO_INCREMENTAL", "0").output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success(), "{printed}");
        printed
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }
}
