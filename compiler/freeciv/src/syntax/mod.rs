//! Freeciv's section-file syntax: sections, keys, vectors, tables and includes. It knows nothing of games.

mod assemble;
mod document;
mod flavor;
mod includes;
mod level_comments;
mod lexer;
pub mod lints;
mod parser;
mod reader;
mod size;
mod tokens;
mod values;

pub use assemble::mended_section_name;
pub use document::{Data, Document, Entry, Log, Record, Section, Table, Value};
pub use flavor::{Flavor, Handling};
pub use level_comments::{LevelComments, level_settings, marked_comments};
pub use reader::Reader;
pub use size::RuleForm;
pub use tokens::{Token, TokenKind, tokenise};
pub use values::comma_after;
