//! Fills sheets from the tables of requirements.

use std::collections::HashMap;

use effects_audit::{File, RequirementTable, RequirementTables};
use effects_compiler::model::{Expr, Mention, Model, Piece, Reference, Requirement, Wording};

use super::{Definition, Enabler, Occasion, Reader, Relation};
use crate::manual::content::Subject;
use crate::uses::{Change, Flip};
use crate::wording;

/// With more pairs of an enabler and a type of unit, a unit's page leaves out its actions.
const MOST_PAIRS: usize = 500_000;

impl<'a> Reader<'a> {
    pub(super) fn read_tables(&mut self, tables: &RequirementTables<'_>, definitions: &[Definition<'a>]) {
        let owners: HashMap<_, _> = definitions.iter().map(|each| (each.section.span, &each.subject)).collect();
        for table in &tables.tables {
            let (Some(&owner), Some(occasion)) = (owners.get(&table.section.span), occasion(table.key)) else {
                continue;
            };
            let clauses = self.clauses(table, &tables.model);
            if !clauses.is_empty() {
                self.sheet(owner.clone()).conditions.entry(occasion).or_default().extend(clauses);
            }
            match occasion {
                Occasion::Getting => self.relate_all(table, &tables.model, owner, Relation::Allows),
                Occasion::Obsolescence => self.relate_all(table, &tables.model, owner, Relation::MakesObsolete),
                Occasion::FirstStretch | Occasion::Removal | Occasion::Appearance | Occasion::Disappearance => {}
            }
        }
    }

    pub(super) fn read_enablers(&mut self, tables: &RequirementTables<'_>) {
        let model = self.model;
        let file = if File::Actions.is_in(self.version) { File::Actions } else { File::Game };
        let actions = model.kind_ids().find(|&kind| model[kind].name.rule_name == "Action");
        let (Some(actions), Some(document)) = (actions, self.files.document(file)) else { return };
        for action in model[actions].value_ids() {
            self.sheet(Subject::Value(actions, action)).enablers = Some(Vec::new());
        }
        let mut actors = Vec::new();
        for section in document.sections_named("actionenabler_") {
            let Some((_, action)) = section.text("action").and_then(|name| self.value("Action", name)) else {
                continue;
            };
            let action = Subject::Value(actions, action);
            let sides = ["actor_reqs", "target_reqs"].map(|key| tables.get(section, key));
            for table in sides.into_iter().flatten() {
                self.relate_all(table, &tables.model, &action, Relation::Allows);
            }
            let [actor, target] =
                sides.map(|table| table.map_or_else(Vec::new, |table| self.clauses(table, &tables.model)));
            self.sheet(action.clone()).enablers.get_or_insert_default().push(Enabler { actor, target });
            let needs = sides[0].into_iter().flat_map(RequirementTable::requirements);
            actors.push((action, Expr::all(needs.map(|requirement| requirement.condition.clone()))));
        }
        self.add_actions_of_units(&actors, &tables.model);
    }

    /// `actors` has each enabler's action, and what it asks of the actor.
    fn add_actions_of_units(&mut self, actors: &[(Subject, Expr)], theirs: &Model) {
        let Some(fact) = theirs.fact_ids().find(|&fact| theirs[fact].name.rule_name == "unit_type") else { return };
        let Some(kind) = theirs[fact].ty.kind().filter(|&kind| !theirs[kind].is_inferred) else { return };
        if actors.len() * theirs[kind].values.len() > MOST_PAIRS {
            return;
        }
        for unit in theirs[kind].value_ids() {
            let mut flip = Flip::new(theirs, Change::Becomes(fact, unit));
            for (action, _) in actors.iter().filter(|(_, condition)| flip.of(condition).after != Some(false)) {
                self.relate(Subject::Value(kind, unit), Relation::MayDo, action);
            }
        }
    }

    fn relate_all(&mut self, table: &RequirementTable<'_>, theirs: &Model, owner: &Subject, relation: Relation) {
        for requirement in table.requirements() {
            let is_wanted = table.tests().iter().any(|test| test.span == requirement.span && test.is_present);
            let relation = match relation {
                _ if is_wanted => relation,
                Relation::Allows => Relation::Hinders,
                _ => continue,
            };
            for named in requirement.references() {
                if let Some(named) = self.ours(named, theirs) {
                    self.relate((&named).into(), relation, owner);
                }
            }
        }
    }

    /// Where one row is enough, no two can be joined.
    fn clauses(&self, table: &RequirementTable<'_>, theirs: &Model) -> Vec<Wording> {
        let (unread, read): (Vec<Requirement>, Vec<_>) =
            table.requirements().iter().cloned().partition(|requirement| requirement.written.is_none());
        let lists = read.chunks(if table.needs_all() { read.len().max(1) } else { 1 });
        let clauses = lists.flat_map(|list| wording::clauses(theirs, list));
        let unread = unread.first().map(|_| Wording::from(["something that could not be read from the files".into()]));
        clauses.map(|clause| self.reworded(clause.wording, theirs)).chain(unread).collect()
    }

    /// The tables have a model of their own, whose ids differ where names are inferred.
    fn reworded(&self, wording: Wording, theirs: &Model) -> Wording {
        let piece = |piece: Piece| match &piece {
            Piece::Mention(mention) => match self.ours(&mention.of, theirs) {
                Some(of) => Piece::Mention(Mention { of, ..mention.clone() }),
                None => piece.english(theirs).into_owned().into(),
            },
            Piece::Text(_) | Piece::Number(_) | Piece::Symbol(_) => piece,
        };
        wording.pieces.into_iter().map(piece).collect::<Vec<_>>().into()
    }

    fn ours(&self, named: &Reference, theirs: &Model) -> Option<Reference> {
        match *named {
            Reference::Value(kind, value) => {
                let (kind, value) = self.value(&self.model[kind].name.rule_name, &theirs[kind][value].rule_name)?;
                Some(Reference::Value(kind, value))
            }
            Reference::Category(_) => Some(named.clone()),
            Reference::Fact(_) | Reference::Effect(_) | Reference::Formula(_) => None,
        }
    }
}

fn occasion(key: &str) -> Option<Occasion> {
    Some(match key {
        "reqs" | "research_reqs" => Occasion::Getting,
        "first_reqs" => Occasion::FirstStretch,
        "rmreqs" => Occasion::Removal,
        "appearance_reqs" => Occasion::Appearance,
        "disappearance_reqs" => Occasion::Disappearance,
        "obsolete_by" => Occasion::Obsolescence,
        _ => return None,
    })
}
