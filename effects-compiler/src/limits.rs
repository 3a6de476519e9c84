//! What a ruleset may not exceed. Past these, rustc or the compiler itself would take too long.

/// How deep includes may nest.
pub const MAX_INCLUDE_DEPTH: usize = 32;
/// How many times one file may splice in others, directly or not.
pub const MAX_SPLICES: u64 = 10_000;
/// The size of all files together, and of one file with its includes spliced in.
pub const MAX_BYTES: u64 = 64 << 20;
/// How long a chain of conditions and effects that read one another may be.
pub const MAX_CONDITION_DEPTH: usize = 64;
/// How many tests one rule or named condition may hold: rustc overflows its stack on deep expressions.
pub const MAX_TESTS: usize = 256;
/// How many values a kind may have. The effects and the facts are each a kind.
pub const MAX_VALUES: usize = 4096;
/// How many rules a ruleset may have.
pub const MAX_RULES: usize = 50_000;
/// Above this many rules, builds are slow enough to warn of.
pub const MANY_RULES: usize = 5000;
/// How many errors one run reports.
pub const MAX_ERRORS: usize = 1000;
