//! The answers for `.rules` files and their spreadsheets.

mod broken;
mod completion;
mod fixture;
mod hover;
mod navigation;
mod rename;
mod signature;
mod trials;
