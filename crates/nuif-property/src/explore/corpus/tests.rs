use super::*;
use crate::prelude::*;
use crate::tape::Kind;

fn tape(len: usize) -> Vec<Node> {
    vec![Node::new(Kind::Group, 0, 0); len]
}

#[test]
fn every_feature_keeps_an_owner_and_every_entry_a_feature() {
    let cases = vecs((ints(1..40usize), btree_sets(ints(0..64u32))));
    Runner::new().seed(1).check_with(cases, |cases| {
        let mut corpus = Corpus::new(4);
        let mut seen = std::collections::BTreeSet::new();
        for (len, features) in cases {
            let gain = corpus.offer(&tape(len), &Vec::from_iter(features.clone()), None, None);
            assert_eq!(gain == Gain::Coverage, !features.is_subset(&seen));
            seen.extend(features);
        }
        assert!(corpus.entries.values().all(|entry| !entry.owned.is_empty()));
        let mut owned: Vec<_> = corpus.entries.values().flat_map(|it| it.owned.clone()).collect();
        owned.sort_unstable();
        assert!(owned.iter().eq(&seen));
        owned.dedup_by_key(|feature| *feature as usize / BUCKETS);
        assert_eq!(corpus.covered(), owned.len());
    });
}

#[test]
fn it_stays_within_its_bounds() {
    let mut corpus = Corpus::new(200);
    for feature in 0..MOST_ENTRIES as u32 + 50 {
        corpus.offer(&tape(1), &[feature], None, None);
    }
    let kept = corpus.entries.len();
    assert!((MOST_ENTRIES / 2..=MOST_ENTRIES).contains(&kept));
    corpus.offer(&tape(MOST_NODES), &[3000], None, None);
    assert!(corpus.nodes <= MOST_NODES && corpus.entries.len() <= kept);
}

#[test]
fn the_only_way_to_a_rare_edge_is_not_evicted_for_its_visits() {
    let mut corpus = Corpus::new(200);
    corpus.offer(&tape(9), &[0], None, None);
    corpus.entries.get_mut(&1).unwrap().visits = 1_000_000;
    for feature in BUCKETS..BUCKETS + MOST_ENTRIES {
        corpus.offer(&tape(1), &[feature as u32], None, None);
    }
    assert!(corpus.entries.len() < MOST_ENTRIES && corpus.entries.contains_key(&1));
}
