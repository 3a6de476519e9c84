//! What a ruleset may not exceed. Past these, rustc or the compiler itself would take too long.

/// How deep includes may nest.
pub const MAX_INCLUDE_DEPTH: usize = 32;
/// How many times one file may splice in others, directly or not.
pub const MAX_SPLICES: u64 = 10_000;
/// The size of all files together, of one file with its includes spliced in, and of its `*file*` strings.
pub const MAX_BYTES: u64 = 64 << 20;
/// The length of a line, in bytes.
pub const MAX_LINE_BYTES: usize = 1 << 20;
/// How many lines and commas one file may have with its includes. Every value ends at one, so this bounds memory.
pub const MAX_SEPARATORS: u64 = 4_000_000;
/// How many sections other than rules one file may have with its includes. Most declare a name, so a
/// file that is far past the limit on names is refused before it is read.
pub const MAX_SECTIONS: u64 = 20_000;
/// How many lines one table or list may have.
pub const MAX_ROWS: u64 = 100_000;
/// The length in characters of a name, a label or a key. Rules hold copies of these.
pub const MAX_NAME_LENGTH: usize = 256;
/// How long a chain of conditions and effects that read one another may be.
pub const MAX_CONDITION_DEPTH: usize = 64;
/// How many tests one rule or named condition may hold: rustc overflows its stack on deep expressions.
pub const MAX_TESTS: usize = 256;
/// How deep one expression may nest. Each `+` of `a + b + c` is a level.
pub const MAX_NESTING: usize = 256;
/// How deep it may nest together with the formulas and effects that it reads. The interpreter recurses this far.
pub const MAX_TOTAL_NESTING: usize = 1024;
/// How many constants, reads and operators one expression may hold.
pub const MAX_PARTS: usize = 10_000;
/// How many of those one answer may take, where folds and calls with new arguments repeat them.
pub const MAX_WORK: u64 = 100_000_000;
/// How many values a kind may have. The effects and the facts are each a kind.
pub const MAX_VALUES: usize = 4096;
/// How many values the flags, classes and groups that requirements name may stand for, each counted every time.
pub const MAX_MEMBERS: usize = 4_000_000;
/// How many rules a ruleset may have.
pub const MAX_RULES: usize = 50_000;
/// How many of one effect's rules may have a group. A loaded query or an explanation scans the effect for each.
pub const MAX_GROUPED_RULES: usize = 1000;
/// Above this many rules, builds are slow enough to warn of.
pub const MANY_RULES: usize = 5000;
/// How many errors one run reports, and how many findings of lints.
pub const MAX_ERRORS: usize = 1000;
/// How many expressions the plan may work through inside folds, and inside formulas that are read with arguments.
pub const MAX_UNROLLED: usize = 400_000;
/// How deep an expression may be nested, counting those that read it through formulas and effects.
/// A section file takes at most 6 for each link of a chain, so it never gets this far.
pub const MAX_PLAN_DEPTH: usize = 500;
/// How many loops over members and instances may be inside one another.
pub const MAX_LOOP_DEPTH: u32 = 4;
/// How many instances of modifiers one actor may have. The plan's ranges count on it.
pub const MAX_INSTANCES: usize = effects_runtime::support::MAX_INSTANCES;
