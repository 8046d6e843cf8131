use nuif_concurrent::Threads;
use nuif_property::prelude::*;
use quick_cache::sync::Cache;

#[derive(Debug, Generate)]
struct Key(#[generate(from = ints(0..2))] u8);

#[derive(Debug, Generate)]
enum Op {
    Get(Key),
    Insert(Key),
    Remove(Key),
    GetOrInsert(Key),
}

/// A cache may forget, so the model only says that a key has its own value or none.
pub(crate) fn lookups_give_the_keys_own_value(src: &mut Source) {
    let apply = |cache: &Cache<u8, u8>, op: &Op| match op {
        Op::Get(Key(key)) => cache.get(key).is_none_or(|value| value == *key),
        Op::Insert(Key(key)) => {
            cache.insert(*key, *key);
            true
        }
        Op::Remove(Key(key)) => cache.remove(key).is_none_or(|entry| entry == (*key, *key)),
        Op::GetOrInsert(Key(key)) => {
            cache.get_or_insert_with(key, || Ok::<_, ()>(*key)) == Ok(*key)
        }
    };
    // So small a cache has one shard on any machine.
    src.draw(any::<Threads<Op>>()).check(|| Cache::new(8), apply, || (), |(), _| true);
}
