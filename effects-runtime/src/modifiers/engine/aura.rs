//! Brings what one source's aura holds on an actor up to date.

use super::apply::Application;
use super::record::Record;
use super::shape::{Again, Rulebook};
use super::store::Store;

impl Store {
    /// Makes the instances of a source's aura those that are wanted, and says whether that changed anything.
    /// Each of those is a modifier and its words, as for [`apply`](Self::apply).
    pub fn set_aura<W: AsRef<[i64]>>(
        &mut self,
        rules: &(impl Rulebook + ?Sized),
        source: u64,
        wanted: impl IntoIterator<Item = (usize, W)>,
    ) -> bool {
        self.fit(rules);
        // An instance of this aura is marked until it turns out to be wanted.
        for record in &mut self.records {
            record.set_mark(record.is_aura && record.source == source);
        }
        let (mut has_changed, mut first_marked) = (false, 0);
        for (modifier, words) in wanted {
            if let Some(application) = Application::new(rules, modifier, words.as_ref(), source) {
                // An aura that is as before, or new, then takes one pass in all.
                first_marked += self.records[first_marked..].iter().take_while(|record| !record.is_marked()).count();
                has_changed |= self.hold(rules, application, first_marked);
            }
        }
        self.remove_marked() | has_changed
    }

    /// Says whether that changed anything.
    fn hold(&mut self, rules: &(impl Rulebook + ?Sized), application: Application<'_>, first_marked: usize) -> bool {
        let is_as_wanted = |record: &&mut Record| {
            record.is_marked()
                && record.modifier == application.modifier
                && self.words.at(record.start).words()[1..] == application.words[1..]
        };
        if let Some(record) = self.records[first_marked..].iter_mut().find(is_as_wanted) {
            record.set_mark(false);
            return false;
        }
        match self.met_by(rules, application) {
            None => self.make(rules, application, true).is_some(),
            Some(position) if self.records[position as usize].is_marked() => {
                self.records[position as usize].set_mark(false);
                self.renew(rules, position, application, Again::Refresh, 0);
                true
            }
            // Something else has put on the one instance that there can be.
            Some(_) => false,
        }
    }
}
