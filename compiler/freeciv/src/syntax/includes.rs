//! Puts the tokens of a file and its includes in the order in which they are read.

use std::collections::HashMap;
use std::ops::Range;
use std::rc::Rc;

use super::size::Size;
use super::tokens::{Token, TokenKind, starts_line};
use super::{Document, Flavor, Handling, Log, Reader, parser, values};
use effects_core::diagnostic::{Problem, Report};
use effects_core::limits::MAX_INCLUDE_DEPTH;
use effects_core::source::{FileId, ReadError, Sources, Span};

impl Reader {
    /// Reads `file` and what it includes. A part with a mistake is marked, and the rest is whole.
    pub fn read(&mut self, sources: &mut Sources, file: FileId, flavor: Flavor, report: &mut Report) -> Document {
        let mut own = Report::default();
        let spliced = splice(sources, self, file, &mut own);
        let mut document = parser::parse(&spliced.runs(), sources, flavor, &mut own);
        let problems = own.into_problems();
        report.extend(problems.iter().cloned());
        document.log =
            Log { file: Some(file), problems, missing_includes: spliced.missing.clone(), includes: spliced.found };
        document.is_refused = spliced.is_refused;
        document.missing_includes = spliced.missing;
        document
    }

    /// Reads `file` alone, to learn which dialect it is in.
    pub fn skim(&mut self, sources: &mut Sources, file: FileId, report: &mut Report) -> Document {
        let tokens = self.size_of(sources, file).map(|_| self.tokens.of(sources, file)).unwrap_or_default();
        let flavor = Flavor { odd_names: Handling::Keep, single_quotes: Handling::Keep, ..Flavor::STRICT };
        parser::parse(&without_includes(&tokens), sources, flavor, report)
    }
}

struct Spliced {
    runs: Vec<Run>,
    missing: Vec<Problem>,
    found: Vec<(Span, FileId)>,
    /// Whether a cycle or a limit stopped the reading. There are then no tokens.
    is_refused: bool,
}

/// Some whole lines of a file's tokens.
type Run = (Rc<[Token]>, Range<usize>);

impl Spliced {
    fn runs(&self) -> Vec<&[Token]> {
        self.runs.iter().map(|(tokens, range)| &tokens[range.clone()]).collect()
    }
}

/// Measures every file once before anything is spliced, so that an include bomb costs nothing.
fn splice(sources: &mut Sources, reader: &mut Reader, file: FileId, report: &mut Report) -> Spliced {
    let (outlines, open, missing, found) = Default::default();
    let mut survey = Survey { sources, reader, report, outlines, open, missing, found };
    let mut runs = Vec::new();
    let is_refused = survey.visit(file).is_none();
    if !is_refused {
        survey.write(file, &mut runs);
    }
    Spliced { runs, missing: survey.missing, found: survey.found, is_refused }
}

fn without_includes(tokens: &[Token]) -> Vec<&[Token]> {
    lines(tokens).filter(|line| line[0].kind != TokenKind::Include).collect()
}

fn lines(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.split_inclusive(|token| token.kind == TokenKind::Newline)
}

/// A file, and its size with all its includes spliced in.
struct Outline {
    tokens: Rc<[Token]>,
    /// The tokens of each include line, and its file unless it was in error.
    includes: Vec<(Range<usize>, Option<FileId>)>,
    size: Size,
    depth: usize,
}

struct Survey<'a> {
    sources: &'a mut Sources,
    reader: &'a mut Reader,
    report: &'a mut Report,
    outlines: HashMap<FileId, Outline>,
    /// The chain of files being visited.
    open: Vec<FileId>,
    missing: Vec<Problem>,
    found: Vec<(Span, FileId)>,
}

impl Survey<'_> {
    /// `None` if the file is refused.
    fn visit(&mut self, file: FileId) -> Option<()> {
        if self.outlines.contains_key(&file) {
            return Some(());
        }
        let size = self.reader.size_of(self.sources, file)?;
        let tokens = self.reader.tokens.of(self.sources, file);
        let mut outline = Outline { tokens: tokens.clone(), includes: Vec::new(), size, depth: 0 };
        self.open.push(file);
        // The files named here may pass a limit even without their own includes.
        let (mut includes, mut shallow_size) = (Vec::new(), outline.size.clone());
        let mut end = 0;
        for line in lines(&tokens) {
            end += line.len();
            if line[0].kind != TokenKind::Include {
                continue;
            }
            let span = line[0].span.to(line[1].span);
            let included = self.resolve(line).map_err(|problem| self.report.push(*problem)).ok()?;
            if let Some(included) = included {
                self.check_nesting(included, span).map_err(|problem| self.report.push(*problem)).ok()?;
                let inner = self.reader.size_of(self.sources, included)?;
                self.reader.within_limits(shallow_size.include(&inner, span))?;
                includes.push((included, span));
            }
            outline.includes.push((end - line.len()..end, included));
        }
        for (included, span) in includes {
            self.visit(included)?;
            let inner = &self.outlines[&included];
            self.reader.within_limits(outline.size.include(&inner.size, span))?;
            outline.depth = outline.depth.max(inner.depth + 1);
            if outline.depth > MAX_INCLUDE_DEPTH {
                self.report.push(too_deep(span));
                return None;
            }
        }
        self.open.pop();
        self.outlines.insert(file, outline);
        Some(())
    }

    fn resolve(&mut self, line: &[Token]) -> Result<Option<FileId>, Box<Problem>> {
        let [directive, name @ Token { kind: TokenKind::PlainString | TokenKind::String, .. }, _] = *line else {
            let lookalike = line.iter().find_map(|token| values::lookalike(self.sources.text(token.span), token.span));
            self.report.push(lookalike.unwrap_or_else(|| {
                Problem::error(line[0].span, "`*include` needs one file name in double quotes")
                    .help("write `*include \"folder/file.ruleset\"` on a line of its own")
            }));
            return Ok(None);
        };
        if !starts_line(directive, self.sources) {
            self.report.push(parser::indented("`*include`", directive, self.sources));
        }
        let quoted = self.sources.text(name.span);
        let path = quoted[1..quoted.len() - 1].to_owned();
        match self.sources.find(&path) {
            Ok(file) => {
                self.found.push((name.span, file));
                Ok(Some(file))
            }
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

    fn write(&self, file: FileId, runs: &mut Vec<Run>) {
        let Outline { tokens, includes, .. } = &self.outlines[&file];
        let mut start = 0;
        for (line, included) in includes {
            runs.push((tokens.clone(), start..line.start));
            if let Some(included) = included {
                self.write(*included, runs);
            }
            start = line.end;
        }
        runs.push((tokens.clone(), start..tokens.len()));
    }
}

fn too_deep(span: Span) -> Problem {
    Problem::error(span, format!("includes nest deeper than the limit of {MAX_INCLUDE_DEPTH}"))
        .help("include the inner files from an outer one")
}
