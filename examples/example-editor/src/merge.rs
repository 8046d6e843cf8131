//! Joins two scenes that grew from one base.

use std::collections::{BTreeMap, BTreeSet};

use crate::scene::{Layer, Scene};
use crate::{Error, FeatureFault};

/// One part of a scene as it was, and as each side left it.
type Versions<'a, T> = [&'a T; 3];

/// Merges each of the named fields into `$merged`, by the function that follows its name.
macro_rules! merge_fields {
    ($merged:ident, $versions:ident, $($($field:ident).+: $merge:expr),+ $(,)?) => {
        $($merged.$($field).+ = $merge($versions.map(|version| &version.$($field).+))?;)+
    };
}

/// The scene with the changes of both sides. Together they may still break a rule of the format.
pub(crate) fn scenes(scenes: Versions<Scene>, fault: Option<FeatureFault>) -> Result<Scene, Error> {
    let mut merged = scenes[0].clone();
    merge_fields!(merged, scenes,
        layers: |layers| map(layers, layer, fault == Some(FeatureFault::RemovalBeatsEdit)),
        stacks: |stacks| map(stacks, list, false),
        links: list,
        tokens: table,
        assets: table,
        plugins: whole,
    );
    if fault == Some(FeatureFault::CrossedMovesVanish) {
        let reached: BTreeSet<_> =
            merged.stack(None).iter().flat_map(|&root| merged.family(root)).collect();
        merged.discard(&merged.layers.keys().filter(|id| !reached.contains(id)).copied().collect());
    }
    Ok(merged)
}

fn layer(layers: Versions<Layer>) -> Result<Layer, Error> {
    let mut merged = layers[0].clone();
    merge_fields!(merged, layers,
        version: whole,
        semantics: whole,
        name: whole,
        kind: whole,
        plugin_data: table,
        style.width: whole,
        style.height: whole,
        style.position: whole,
        style.layout: whole,
        style.grid_placement: whole,
        style.fill: whole,
        style.text: whole,
        style.image: whole,
        style.responsive: whole,
        style.values: table,
    );
    Ok(merged)
}

/// Takes the side that changed the value. If both did, they must agree.
fn whole<T: Clone + PartialEq>([base, ours, theirs]: Versions<T>) -> Result<T, Error> {
    if ours == base {
        Ok(theirs.clone())
    } else if theirs == base || theirs == ours {
        Ok(ours.clone())
    } else {
        Err(Error::Conflict)
    }
}

fn table<K: Clone + Ord, V: Clone + PartialEq>(
    tables: Versions<BTreeMap<K, V>>,
) -> Result<BTreeMap<K, V>, Error> {
    map(tables, whole, false)
}

/// Merges key by key. An entry that all three versions have is left to `merge`.
fn map<K: Clone + Ord, V: Clone + PartialEq>(
    maps: Versions<BTreeMap<K, V>>,
    merge: fn(Versions<V>) -> Result<V, Error>,
    removal_wins: bool,
) -> Result<BTreeMap<K, V>, Error> {
    let mut merged = BTreeMap::new();
    for key in maps.into_iter().flat_map(BTreeMap::keys).collect::<BTreeSet<_>>() {
        let value = match maps.map(|map| map.get(key)) {
            [Some(base), Some(ours), Some(theirs)] => Some(merge([base, ours, theirs])?),
            [Some(_), ..] if removal_wins => None,
            entries => whole(entries.each_ref())?.cloned(),
        };
        merged.extend(value.map(|value| (key.clone(), value)));
    }
    Ok(merged)
}

/// Both sides may add and remove items, but only one may reorder those that stay.
fn list<T: Clone + PartialEq>(lists: Versions<Vec<T>>) -> Result<Vec<T>, Error> {
    if let Ok(merged) = whole(lists) {
        return Ok(merged);
    }
    let stays = |item: &&T| lists.iter().all(|list| list.contains(item));
    let orders = lists.map(|list| list.iter().filter(stays).cloned().collect::<Vec<_>>());
    let mut merged = whole(orders.each_ref())?;

    let [base, sides @ ..] = lists;
    for side in sides {
        // A new item goes behind the one that it follows on its own side.
        let mut next = 0;
        for item in side {
            if let Some(index) = merged.iter().position(|other| other == item) {
                next = index + 1;
            } else if !base.contains(item) {
                merged.insert(next, item.clone());
                next += 1;
            }
        }
    }
    Ok(merged)
}
