//! Why an effect of a `.rules` file has its value: what the generated `Rules::explain` gives.
//!
//! Print a [`Tree`] for a tooltip, or walk its [`Node`]s to lay one out yourself:
//!
//! ```
//! use effects_runtime::explain::Node;
//!
//! fn print(node: &Node, depth: usize) {
//!     println!("{:depth$}{} is {}", "", node.label(), node.value());
//!     node.children().iter().for_each(|child| print(child, depth + 1));
//! }
//! ```

mod brief;
mod label;
mod node;
mod printer;
mod tree;
mod value;

pub use label::Label;
pub(crate) use label::Word;
pub use node::{Instance, Node, Role};
pub use tree::Tree;
pub use value::Value;
