//! Brings what one source's aura holds on an actor up to date.

use super::apply::Application;
use super::record::{self, InstanceWords};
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
        let untold = self.untold;
        for record in self.records_mut() {
            let head = InstanceWords { record, untold }.head();
            record::set_mark(record, head.is_aura && head.source == source);
        }
        let mut has_changed = false;
        for (modifier, words) in wanted {
            if let Some(application) = Application::new(rules, modifier, words.as_ref(), source) {
                has_changed |= self.hold(rules, application);
            }
        }
        if self.instances().any(|instance| instance.is_marked()) {
            self.remove_marked();
            has_changed = true;
        }
        has_changed
    }

    /// Says whether that changed anything.
    fn hold(&mut self, rules: &(impl Rulebook + ?Sized), application: Application<'_>) -> bool {
        let is_as_wanted = |instance: &InstanceWords<'_>| {
            instance.is_marked()
                && instance.modifier() == application.modifier
                && instance.words()[1..] == application.words[1..]
        };
        let as_wanted = self.placed().find(|(_, instance)| is_as_wanted(instance)).map(|(start, _)| start);
        if let Some(start) = as_wanted {
            record::set_mark(&mut self.words[start..], false);
            return false;
        }
        match self.met_by(rules, application) {
            None => self.make(rules, application, true).is_some(),
            Some(start) if self.at(start).is_marked() => {
                record::set_mark(&mut self.words[start..], false);
                self.renew(rules, start, application, Again::Refresh, 0);
                true
            }
            // Something else has put on the one instance that there can be.
            Some(_) => false,
        }
    }
}
