//! What the command line asks to have explained.

use crate::json::Format;

#[derive(clap::Args)]
pub struct Request {
    /// The effect to work out, with any arguments in brackets
    pub effect: String,
    /// A fact: a name, names between commas, counts like `Ring:2`, a number, or true or false; repeatable
    #[arg(long, short, value_name = "FACT=VALUE")]
    pub fact: Vec<String>,
    /// An argument of the effect, by its parameter's name; repeatable
    #[arg(long, short, value_name = "NAME=VALUE")]
    pub arg: Vec<String>,
    /// A modifier that is on an actor, with any arguments and stacks: `Brute(9)`, `foe.Poison:3`; repeatable
    #[arg(long, short, value_name = "MODIFIER")]
    pub modifier: Vec<String>,
    /// Show every rule that does not count, and not only the near misses
    #[arg(long, conflicts_with = "tooltip")]
    pub all: bool,
    /// Show the tooltip that players see, and nothing else
    #[arg(long)]
    pub tooltip: bool,
    /// How to print the explanation
    #[arg(long, value_enum, default_value_t = Format::Text)]
    pub format: Format,
}
