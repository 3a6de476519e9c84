//! What a ruleset in this language may not exceed, beside the limits of every dialect.

/// How many `.rules` files one ruleset may have.
pub const MAX_FILES: usize = 1000;
/// The size of one `.rules` file, and of all that one ruleset has, in bytes. Bulk data belongs in spreadsheets.
pub const MAX_FILE_BYTES: usize = 4 << 20;
/// How many mistakes of syntax one file may have before the rest of it is skipped.
pub const MAX_SYNTAX_ERRORS: usize = 200;
/// How deep brackets and `if`s may nest. The parser recurses this far.
pub const MAX_NESTING: usize = 32;
/// How many steps a formula may have from its result down to a name: `a + b + c` has three. Every later stage
/// recurses this far. A run of `and` or of `or` is one step.
pub const MAX_DEPTH: usize = 100;
/// How many names, numbers and operators all formulas may have together. A rule's `when` counts for each effect.
pub const MAX_TERMS: usize = 2_000_000;
/// How many digits a number may have.
pub const MAX_DIGITS: usize = 18;
/// How many parameters a declaration may have, with those of its `with`.
pub const MAX_PARAMETERS: usize = 32;
/// How many `every`s a modifier may have.
pub const MAX_PULSES: usize = 256;
/// How many attributes a kind may have, and how many parameters or actors a test.
pub const MAX_COLUMNS: usize = 256;
/// How many cells one spreadsheet may have.
pub const MAX_SHEET_CELLS: usize = 2_000_000;
/// How far down a spreadsheet its header may be, not counting empty rows.
pub const MAX_TITLE_ROWS: usize = 20;
/// How many cells all tables and attributes may have together. A table has one for each way to choose its keys,
/// where numbers that no row tells apart are one choice.
pub const MAX_CELLS: usize = 2_000_000;
/// How many numbers a fact with parameters may stand for.
pub const MAX_FACT_ENTRIES: usize = 1_000_000;
