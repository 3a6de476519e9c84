//! A game with a vocabulary of its own: amounts worked by hand, live loading, and mistakes.

mod choices;
mod features;
mod hero;
mod loading;
mod merging;
mod mistakes;
