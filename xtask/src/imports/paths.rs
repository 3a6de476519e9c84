//! Finds the paths in one file of Rust.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// `crate::model::Rule` is three segments.
pub type Segments = Vec<String>;

/// One path, in code or in a `use`.
pub struct Mention {
    /// The module that it stands in, from the crate's root.
    pub module: Segments,
    pub path: Segments,
    /// The name that a `use` gives it.
    pub imported_as: Option<String>,
    pub is_reexport: bool,
}

/// Adds the paths among `tokens`, which are in `module`. A lone name counts as a path.
pub fn collect(tokens: TokenStream, module: &[String], found: &mut Vec<Mention>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let is_word = |position: Option<usize>, word: &str| matches!(position.and_then(|position| tokens.get(position)), Some(TokenTree::Ident(ident)) if ident == word);
    let mut position = 0;
    while let Some(token) = tokens.get(position) {
        let is_after = |distance, word| is_word(position.checked_sub(distance), word);
        let rest = &tokens[position + 1..];
        position += match token {
            TokenTree::Group(group) if is_after(2, "mod") && group.delimiter() == Delimiter::Brace => {
                collect(group.stream(), &[module, &[tokens[position - 1].to_string()]].concat(), found);
                1
            }
            TokenTree::Group(group) => {
                collect(group.stream(), module, found);
                1
            }
            // `use<>` says what a type captures.
            TokenTree::Ident(word) if word == "use" && !rest.first().is_some_and(|next| is_mark(next, '<')) => {
                let tree = rest.split(|token| is_mark(token, ';')).next().unwrap_or_default();
                let is_reexport = is_after(1, "pub") || is_after(2, "pub");
                imports(tree, &[], &mut |path, name| {
                    found.push(Mention { module: module.to_vec(), path, imported_as: Some(name), is_reexport });
                });
                1 + tree.len()
            }
            TokenTree::Ident(_) => {
                let (path, length) = leading_path(&tokens[position..]);
                let is_member = position > 0 && is_mark(&tokens[position - 1], '.') && path.len() == 1;
                if !is_member {
                    found.push(Mention { module: module.to_vec(), path, imported_as: None, is_reexport: false });
                }
                length
            }
            TokenTree::Punct(_) | TokenTree::Literal(_) => 1,
        };
    }
}

/// Calls `add` with each path of a tree such as `a::{b, c as d}`, and the name that it gets.
fn imports(tree: &[TokenTree], prefix: &[String], add: &mut dyn FnMut(Segments, String)) {
    let (own, length) = leading_path(tree);
    let mut path = [prefix, &own].concat();
    match &tree[length..] {
        [.., TokenTree::Group(group)] => {
            let branches: Vec<_> = group.stream().into_iter().collect();
            for branch in branches.split(|token| is_mark(token, ',')).filter(|branch| !branch.is_empty()) {
                imports(branch, &path, add);
            }
        }
        [.., last] if is_mark(last, '*') => add([path, vec!["*".to_owned()]].concat(), "*".to_owned()),
        rest => {
            path.pop_if(|last| last == "self");
            let name = rest.last().map(ToString::to_string).or_else(|| path.last().cloned());
            add(path, name.unwrap_or_default());
        }
    }
}

/// The path that `tokens` start with, and how many of them it takes.
fn leading_path(tokens: &[TokenTree]) -> (Segments, usize) {
    let Some(TokenTree::Ident(first)) = tokens.first() else { return (Vec::new(), 0) };
    let (mut path, mut length) = (vec![first.to_string()], 1);
    while let [first, second, TokenTree::Ident(next), ..] = &tokens[length..]
        && is_mark(first, ':')
        && is_mark(second, ':')
    {
        path.push(next.to_string());
        length += 3;
    }
    (path, length)
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}
