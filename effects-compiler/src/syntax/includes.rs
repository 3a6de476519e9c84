//! Splices included files into one run of tokens.

use std::collections::HashMap;
use std::sync::Arc;

use super::tokens::{Cache, Token, TokenKind, starts_line};
use crate::diagnostic::{Problem, Report};
use crate::limits::{MAX_BYTES, MAX_INCLUDE_DEPTH, MAX_SPLICES};
use crate::source::{FileId, ReadError, Sources, Span};

pub(super) struct Spliced {
    pub(super) tokens: Vec<Token>,
    pub(super) missing: Vec<Problem>,
    /// Whether a cycle or a limit stopped the reading. There are then no tokens.
    pub(super) is_refused: bool,
}

/// Measures every file once before anything is spliced, so that an include bomb costs nothing.
pub(super) fn splice(sources: &mut Sources, cache: &mut Cache, file: FileId, report: &mut Report) -> Spliced {
    let mut survey = Survey { sources, cache, report, outlines: HashMap::new(), open: Vec::new(), missing: Vec::new() };
    let mut tokens = Vec::new();
    let outcome = survey.visit(file);
    let is_refused = outcome.is_err();
    match outcome {
        Ok(()) => survey.write(file, &mut tokens),
        Err(problem) => survey.report.push(*problem),
    }
    Spliced { tokens, missing: survey.missing, is_refused }
}

pub(super) fn without_includes(tokens: &[Token]) -> Vec<Token> {
    lines(tokens).filter(|line| line[0].kind != TokenKind::include).flatten().copied().collect()
}

fn lines(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.split_inclusive(|token| token.kind == TokenKind::newline)
}

/// A file, and its size with all its includes spliced in.
struct Outline {
    tokens: Arc<[Token]>,
    /// One for each include line; `None` if it was in error.
    includes: Vec<Option<FileId>>,
    bytes: u64,
    splices: u64,
    depth: usize,
}

struct Survey<'a> {
    sources: &'a mut Sources,
    cache: &'a mut Cache,
    report: &'a mut Report,
    outlines: HashMap<FileId, Outline>,
    /// The chain of files being visited.
    open: Vec<FileId>,
    missing: Vec<Problem>,
}

impl Survey<'_> {
    fn visit(&mut self, file: FileId) -> Result<(), Box<Problem>> {
        if self.outlines.contains_key(&file) {
            return Ok(());
        }
        let tokens = self.cache.of(self.sources, file);
        let bytes = self.sources[file].text.len() as u64;
        let mut outline = Outline { tokens: tokens.clone(), includes: Vec::new(), bytes, splices: 0, depth: 0 };
        self.open.push(file);
        let mut includes = Vec::new();
        for line in lines(&tokens).filter(|line| line[0].kind == TokenKind::include) {
            let span = line[0].span.to(line[1].span);
            outline.splices += 1;
            check_size(&outline, span)?;
            includes.push((self.resolve(line)?, span));
        }
        self.cache.prepare(self.sources, includes.iter().filter_map(|&(included, _)| included));
        for (included, span) in includes {
            if let Some(included) = included {
                self.check_nesting(included, span)?;
                self.visit(included)?;
                let inner = &self.outlines[&included];
                outline.bytes += inner.bytes;
                outline.splices += inner.splices;
                outline.depth = outline.depth.max(inner.depth + 1);
            }
            check_size(&outline, span)?;
            outline.includes.push(included);
        }
        self.open.pop();
        self.outlines.insert(file, outline);
        Ok(())
    }

    fn resolve(&mut self, line: &[Token]) -> Result<Option<FileId>, Box<Problem>> {
        let [directive, name @ Token { kind: TokenKind::string, .. }, _] = *line else {
            let problem = Problem::error(line[0].span, "`*include` needs one file name in double quotes");
            self.report.push(problem.help("write `*include \"folder/file.ruleset\"` on a line of its own"));
            return Ok(None);
        };
        if !starts_line(directive, self.sources) {
            self.report.push(super::parser::indented("`*include`", directive, self.sources));
        }
        let quoted = self.sources.text(name.span);
        let path = quoted[1..quoted.len() - 1].to_owned();
        match self.sources.find(&path) {
            Ok(file) => Ok(Some(file)),
            Err(error @ ReadError::Missing { .. }) => {
                self.missing.push(Problem::unreadable(name.span, &path, &error));
                Ok(None)
            }
            Err(error) => Err(Problem::unreadable(name.span, &path, &error).into()),
        }
    }

    fn check_nesting(&self, included: FileId, span: Span) -> Result<(), Box<Problem>> {
        if let Some(start) = self.open.iter().position(|&file| file == included) {
            let cycle: Vec<_> =
                self.open[start..].iter().chain([&included]).map(|&file| &*self.sources[file].name).collect();
            let problem = Problem::error(span, format!("the includes form a cycle: {}", cycle.join(" -> ")));
            return Err(problem.help("remove one of them").into());
        }
        if self.open.len() > MAX_INCLUDE_DEPTH {
            return Err(too_deep(span).into());
        }
        Ok(())
    }

    fn write(&self, file: FileId, tokens: &mut Vec<Token>) {
        let outline = &self.outlines[&file];
        if outline.includes.is_empty() {
            return tokens.extend_from_slice(&outline.tokens);
        }
        let mut includes = outline.includes.iter();
        for line in lines(&outline.tokens) {
            if line[0].kind != TokenKind::include {
                tokens.extend_from_slice(line);
            } else if let Some(&Some(included)) = includes.next() {
                self.write(included, tokens);
            }
        }
    }
}

fn check_size(outline: &Outline, span: Span) -> Result<(), Box<Problem>> {
    let limit = if outline.depth > MAX_INCLUDE_DEPTH {
        return Err(too_deep(span).into());
    } else if outline.splices > MAX_SPLICES {
        format!("{MAX_SPLICES} includes")
    } else if outline.bytes > MAX_BYTES {
        format!("{} MB", MAX_BYTES >> 20)
    } else {
        return Ok(());
    };
    let problem = Problem::error(span, format!("this include takes the ruleset past the limit of {limit}"));
    Err(problem.note("a file counts each time that it is included").help("include fewer files").into())
}

fn too_deep(span: Span) -> Problem {
    Problem::error(span, format!("includes nest deeper than the limit of {MAX_INCLUDE_DEPTH}"))
        .help("include the inner files from an outer one")
}
