//! Checks that a Linux binary needs only what every desktop has.

use std::path::Path;
use std::process::Command;

use anyhow::ensure;

use crate::workspace::output_of;

/// The parts of glibc, and the unwinder that comes with it.
const EVERYWHERE: [&str; 7] =
    ["ld-linux", "libc.so", "libm.so", "libdl.so", "libpthread.so", "librt.so", "libgcc_s.so"];

/// A line for the release's README, unless the binary is static.
pub(super) fn needs_of(binary: &Path) -> anyhow::Result<String> {
    needs_in(&output_of(Command::new("readelf").env("LC_ALL", "C").args(["--dynamic", "--version-info"]).arg(binary))?)
}

fn needs_in(listing: &str) -> anyhow::Result<String> {
    for library in listing.lines().filter_map(|line| line.split_once("Shared library: [")?.1.strip_suffix(']')) {
        ensure!(EVERYWHERE.iter().any(|name| library.starts_with(name)), "the command links `{library}`");
    }
    // The loader passes over a weak need.
    let needed = listing.lines().filter(|line| !line.contains("WEAK"));
    let minors = needed.filter_map(|line| line.split_once("Name: GLIBC_2.")?.1.split([' ', '.']).next()?.parse().ok());
    Ok(minors.max().map_or_else(String::new, |minor: u32| format!("The command needs glibc 2.{minor} or later.\n")))
}

#[test]
fn a_strange_library_is_refused_and_the_newest_glibc_is_named() {
    let listing =
        "(NEEDED) Shared library: [libc.so.6]\n Name: GLIBC_2.34  Flags: none\n Name: GLIBC_2.9  Flags: none\n";
    assert_eq!(needs_in(listing).unwrap(), "The command needs glibc 2.34 or later.\n");
    assert!(needs_in(&listing.replace("libc.", "libssl.")).is_err());
}
