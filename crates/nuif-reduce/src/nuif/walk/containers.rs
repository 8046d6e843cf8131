//! The walk over strings, options, lists and maps.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

use super::{Role, Slot, Walk, Walker};

impl Walk for String {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        (walker.visit)(Slot::Text(self));
    }
}

impl<T: Walk> Walk for Option<T> {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        if let Some(value) = self {
            value.walk(walker);
        }
    }
}

impl<T: Walk> Walk for Vec<T> {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        self.retain_mut(|item| walker.part(|walker| item.walk(walker)));
    }
}

impl<T: Walk> Walk for BTreeMap<String, T> {
    fn walk(&mut self, walker: &mut Walker<'_>) {
        walker.items(self, |(key, value), walker| {
            key.walk(walker);
            value.walk(walker);
        });
    }
}

impl Walker<'_> {
    pub(super) fn bytes(&mut self, bytes: &mut Vec<u8>) {
        (self.visit)(Slot::Bytes(bytes));
    }

    pub(super) fn namespaces(&mut self, role: Role, set: &mut BTreeSet<String>) {
        self.items(set, |namespace, walker| walker.namespace(role, namespace));
    }

    pub(super) fn by_namespace<T: Walk>(&mut self, map: &mut BTreeMap<String, T>) {
        self.items(map, |(namespace, value), walker| {
            walker.namespace(Role::Refers, namespace);
            value.walk(walker);
        });
    }

    /// Walks the items of a set or map. It is built anew, since its keys may change.
    fn items<C, T>(&mut self, collection: &mut C, content: impl Fn(&mut T, &mut Self))
    where
        C: Default + IntoIterator<Item = T> + FromIterator<T>,
    {
        let items = take(collection).into_iter();
        let walk = |mut item| self.part(|walker| content(&mut item, walker)).then_some(item);
        *collection = items.filter_map(walk).collect();
    }
}

/// Keeps the values that `stay`, each under the id that it has afterwards.
pub(super) fn retain_by_id<K: Ord, V>(
    table: &mut BTreeMap<K, V>,
    id: fn(&V) -> K,
    mut stay: impl FnMut(&mut V) -> bool,
) {
    table.retain(|_, value| stay(value));
    if table.iter().any(|(key, value)| *key != id(value)) {
        *table = take(table).into_values().map(|value| (id(&value), value)).collect();
    }
}
