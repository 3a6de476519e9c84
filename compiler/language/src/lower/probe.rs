//! What is wanted at a cursor in a formula. It lowers the one declaration there, and watches for the cursor.

use std::path::{Path, PathBuf};

use effects_core::diagnostic::Report;
use effects_core::model::{EffectId, Expr, Item, Model, ModifierId, Sort, Variable, VariableId};
use effects_core::source::{Memory, Sources};

use super::checker::Checker;
use super::found::{Call, Probe, Wanted};
use super::readings::{NUMBER, is_alike};
use crate::files::Files;
use crate::syntax::{Formula, Mended, Shape, Word, parse};

impl Probe {
    /// `model` need only have the names of the ruleset that the text is from.
    #[must_use]
    pub fn new(model: &Model, mended: &Mended) -> Self {
        let (path, mut memory) = (PathBuf::from("draft.rules"), Memory::default());
        memory.without_disk = true;
        memory.insert(&path, mended.text.as_bytes());
        let mut sources = Sources::with_memory(Path::new(""), &memory);
        let Ok(file) = sources.open_ruleset(&[path]) else { return Self::default() };
        let (tree, files) = (parse(file, &sources[file].text, &mut Report::default()), Files::default());
        let mut checker = Checker::resuming(&mut sources, &files, model);
        checker.probe = Some(Self { offset: mended.offset, ..Self::default() });
        for (declaration, with) in tree.each_declaration() {
            checker.revisit(declaration, with, false);
        }
        checker.probe.unwrap_or_default()
    }
}

impl Checker<'_> {
    /// Gives something in place of `formula` if it has dealt with it.
    pub(super) fn probe_formula(&mut self, formula: &Formula, hint: Option<Sort>) -> Option<Expr> {
        self.position_of_cursor(std::slice::from_ref(formula))?;
        self.probe_scope();
        let hint = hint.filter(|&sort| sort != Sort::Error);
        match &formula.shape {
            Shape::Name(name, _) if self.is_at_cursor(name) => self.want(Wanted::Operand(hint.into_iter().collect())),
            Shape::Member(of, name, _) if self.is_at_cursor(name) => {
                let kind = of.bare_name().and_then(|of| self.names.kinds.get(&of.text)).copied();
                self.want(Wanted::Member { kind, owners: self.readings(of).sorts, hint });
            }
            Shape::Name(function, Some(arguments)) if !function.is_capital() => {
                let position = self.position_of_cursor(arguments)?;
                self.note_call(function, &[], Some(position));
                match function.text.as_str() {
                    "count" => self.probe_members(&arguments[position]),
                    "pulsed" => _ = self.infer(&arguments[position], self.model.pulse_kind.map(Sort::One)),
                    _ => _ = self.infer(&arguments[position], Some(NUMBER)),
                }
            }
            Shape::Fold { function, over, term, .. } => {
                if [over, term].iter().any(|part| self.position_of_cursor(std::slice::from_ref(part)).is_some()) {
                    self.note_call(function, &[], None);
                }
                self.position_of_cursor(std::slice::from_ref(over))?;
                self.probe_members(over);
            }
            _ => return None,
        }
        Some(Expr::error(formula.span))
    }

    fn probe_members(&mut self, over: &Formula) {
        if over.bare_name().is_some_and(|name| self.is_at_cursor(name)) {
            self.want(Wanted::Members);
        } else {
            self.infer(over, None);
        }
    }

    /// Whether the cursor is among `written`. More may be typed yet, so as many are left out as can be.
    pub(super) fn probe_arguments(
        &mut self,
        name: &Word,
        parameters: &[VariableId],
        written: &[Formula],
        is_after_dot: bool,
    ) -> bool {
        let Some(position) = self.position_of_cursor(written) else { return false };
        let may_be_left_out = |&&parameter: &&VariableId| {
            let Variable { name, ty, .. } = &self.model[parameter];
            let is_passed = written.iter().filter_map(Formula::bare_name).any(|argument| argument.text == *name);
            self.variable(name).is_some() && !is_passed && !(is_after_dot && ty.sort == Sort::Actor)
        };
        let spare = parameters.len().saturating_sub(written.len());
        let most = parameters[..spare].iter().take_while(may_be_left_out).count();
        let may_fit = |(argument, &parameter): (&Formula, &VariableId)| {
            let sorts = self.readings(argument).sorts;
            sorts.is_empty() || sorts.iter().any(|&sort| is_alike(sort, self.model[parameter].ty.sort))
        };
        let left_out = (0..=most).rfind(|&count| written.iter().zip(&parameters[count..]).all(may_fit));
        let active = left_out.unwrap_or(most) + position;
        self.note_call(name, parameters, Some(active));
        self.infer(&written[position], parameters.get(active).map(|&parameter| self.model[parameter].ty.sort));
        true
    }

    /// Whether the cursor is in what narrows a line, where a value of any parameter's kind will do.
    pub(super) fn probe_narrowing(
        &mut self,
        effect: EffectId,
        modifier: Option<ModifierId>,
        (name, written): &(Word, Vec<Formula>),
    ) -> bool {
        let Some(position) = self.position_of_cursor(written) else { return false };
        let parameters = self.model.signature(Item::Effect(effect)).0.to_vec();
        let kinds: Vec<_> = parameters.iter().filter_map(|&id| self.model[id].ty.kind().map(Sort::One)).collect();
        self.note_call(name, &parameters, None);
        self.enter_line(effect, modifier, false);
        self.probe_scope();
        let argument = &written[position];
        let members = if let Shape::List(members) = &argument.shape { members } else { std::slice::from_ref(argument) };
        if members.iter().filter_map(Formula::bare_name).any(|name| self.is_at_cursor(name)) {
            self.want(Wanted::Operand(kinds));
        } else {
            self.infer(argument, None);
        }
        true
    }

    /// Notes what can be read, unless the cursor has been passed.
    pub(super) fn probe_scope(&mut self) {
        let Some(probe) = self.probe.as_mut().filter(|probe| probe.wanted.is_none()) else { return };
        probe.variables.clear();
        for variable in self.scope.variables.iter().map(|&variable| &self.model[variable]) {
            probe.variables.retain(|hidden| hidden.name != variable.name);
            probe.variables.push(variable.clone());
        }
        (probe.own_let, probe.is_constant) = (self.scope.own_let, self.scope.is_constant);
        probe.is_in_test = self.scope.pulsed.is_some();
    }

    fn is_at_cursor(&self, name: &Word) -> bool {
        self.probe.as_ref().is_some_and(|probe| probe.offset == name.span.range().start)
    }

    /// Which of `formulas` holds the cursor or ends at it.
    fn position_of_cursor(&self, formulas: &[Formula]) -> Option<usize> {
        let offset = self.probe.as_ref()?.offset;
        formulas.iter().position(|formula| (formula.span.range().start..=formula.span.range().end).contains(&offset))
    }

    /// A line is lowered for each of its effects, and the first has the say.
    fn want(&mut self, wanted: Wanted) {
        if let Some(probe) = &mut self.probe {
            probe.wanted.get_or_insert(wanted);
        }
    }

    fn note_call(&mut self, name: &Word, parameters: &[VariableId], active: Option<usize>) {
        let parameters = parameters.iter().map(|&parameter| self.model[parameter].clone()).collect();
        if let Some(probe) = &mut self.probe {
            probe.call = Some(Call { name: name.text.clone(), parameters, active });
        }
    }
}
