//! What holds for any case and any test.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::discriminant;

use nuif_document::{
    ApplyError, AssetKind, Entity, Kind, Operation, OperationKind, Patch, Payload,
};
use nuif_property::prelude::*;
use nuif_reduce::nuif::{Case, ReducedCase, Settings};
use nuif_reduce::{Candidate, Oracle, Outcome, Test};

use crate::{cases, is_sound};

/// A case, and a test that it fails. Of all other cases a share fails, by their hash.
#[derive(Clone, Debug)]
struct Erratic {
    original: Case,
    salt: u64,
    share: u8,
}

impl Erratic {
    fn fails(&self, case: &Case) -> bool {
        let mut hasher = DefaultHasher::new();
        (self.salt, case).hash(&mut hasher);
        *case == self.original || hasher.finish().to_le_bytes()[0] < self.share
    }

    fn reduce(&self, settings: &Settings, mut inspect: impl FnMut(&Case)) -> ReducedCase {
        let oracle = Oracle::new(|case: &Case| {
            inspect(case);
            self.fails(case)
        });
        settings.reduce(self.original.clone(), oracle).unwrap()
    }
}

fn check(seed: u64, property: impl FnMut(Erratic)) {
    // With a lower share the cases stay large, and gain a little in each of very many rounds.
    let erratic = (cases(), any::<u64>(), select(vec![32, 64, 128]));
    let erratic = erratic.map(|(original, salt, share)| Erratic { original, salt, share });
    Runner::new().seed(seed).cases(20).check_with(erratic, property);
}

#[test]
fn every_candidate_is_valid_and_keeps_unknown_payloads() {
    check(1, |erratic| {
        let original = unknown_payloads(&erratic.original);
        erratic.reduce(&Settings::new(), |case| {
            assert!(is_sound(case), "{case:?}");
            assert!(unknown_payloads(case).iter().all(|it| original.contains(it)), "{case:?}");
        });
    });
}

fn unknown_payloads(Case { document, patch, .. }: &Case) -> Vec<Payload> {
    let mut entities: Vec<&Entity> = document.entities.values().collect();
    let mut assets = Vec::from_iter(document.assets.values());
    let mut payloads = Vec::new();
    for operation in patch.operations() {
        match operation {
            Operation::Insert { entity, .. } => entities.push(entity),
            Operation::RestoreSubtree { entities: restored, .. } => entities.extend(restored),
            Operation::SetAsset { asset } => assets.push(asset),
            Operation::SetUnknownPayload { payload, .. } => payloads.push(payload.clone()),
            _ => {}
        }
    }
    for entity in entities {
        if let Kind::Unknown(unknown) = &entity.kind {
            payloads.push(unknown.payload.clone());
        }
    }
    for asset in assets {
        if let AssetKind::Unknown(unknown) = &asset.kind {
            payloads.push(unknown.payload.clone());
        }
    }
    payloads
}

#[test]
fn no_single_operation_or_subtree_can_go() {
    check(2, |erratic| {
        let reduced = erratic.reduce(&Settings::new(), |_| {}).case;
        assert!(erratic.fails(&reduced));
        for smaller in less_one_operation(&reduced).chain(less_one_subtree(&reduced)) {
            assert!(!(is_sound(&smaller) && erratic.fails(&smaller)), "{reduced:?}\n{smaller:?}");
        }
    });
}

fn less_one_operation(case: &Case) -> impl Iterator<Item = Case> {
    case.patch.transactions.iter().enumerate().flat_map(move |(group, transaction)| {
        (0..transaction.operations.len()).map(move |position| {
            let mut smaller = case.clone();
            smaller.patch.transactions[group].operations.remove(position);
            smaller
        })
    })
}

fn less_one_subtree(case: &Case) -> impl Iterator<Item = Case> {
    case.document.entities.keys().filter_map(|&entity| {
        let mut smaller = case.clone();
        smaller.document.apply(&Patch::new([Operation::Remove { entity }])).ok()?;
        Some(smaller.rebased())
    })
}

#[test]
fn the_result_does_not_depend_on_the_run_or_the_lookahead() {
    struct Eager<'a>(&'a Erratic);

    impl Test<Case> for Eager<'_> {
        fn run(&mut self, case: &Candidate<Case>, next: &[Candidate<Case>]) -> Outcome {
            assert!(next.iter().all(|case| case.document.is_valid()));
            self.0.fails(case).into()
        }

        fn lookahead(&self) -> usize {
            2
        }
    }

    check(3, |erratic| {
        let plain = erratic.reduce(&Settings::new(), |_| {});
        let eager = Settings::new().reduce(erratic.original.clone(), Oracle::of(Eager(&erratic)));
        assert_eq!(eager.unwrap().fixture("test"), plain.fixture("test"));
    });
}

#[test]
fn a_fixed_document_never_changes() {
    check(4, |erratic| {
        let is_unchanged = |case: &Case| assert_eq!(case.document, erratic.original.document);
        erratic.reduce(&Settings::new().keep_document(), is_unchanged);
    });
}

#[test]
fn a_patch_that_is_refused_stays_refused_for_the_same_reason() {
    let mut refused = 0;
    check(7, |mut erratic| {
        let Case { document, patch, .. } = &mut erratic.original;
        // Backwards, or a second time, many operations miss what they need.
        *patch = Patch::new(patch.operations().rev().chain(patch.operations()).take(6).cloned());
        let reason = |error: ApplyError| discriminant(&error);
        let original = document.clone().apply(patch).err().map(reason);
        refused += usize::from(original.is_some());
        erratic.reduce(&Settings::new().keep_refusal(), |Case { document, patch, .. }| {
            assert!(document.is_valid());
            assert_eq!(document.clone().apply(patch).err().map(reason), original);
        });
    });
    assert!(refused >= 5, "{refused}");
}

#[test]
fn everything_goes_if_nothing_matters() {
    Runner::new().seed(5).cases(100).check_with(cases(), |case| {
        assert_eq!(nuif_reduce::nuif::reduce(case, |_| true).unwrap().case, Case::default());
    });
}

/// No operation needs more than one entity, and one token, asset or namespace, to act on or to bring. A
/// grid placement needs a parent too, but the default placement does not.
#[test]
fn each_kind_of_operation_ends_alone() {
    let mut left = OperationKind::ALL.to_vec();
    Runner::new().seed(6).cases(400).check_with(cases(), |case| {
        let has = |case: &Case, kind| case.patch.operations().any(|it| it.kind() == kind);
        for kind in left.extract_if(.., |kind| has(&case, *kind)) {
            let reduced =
                nuif_reduce::nuif::reduce(case.clone(), |case| has(case, kind)).unwrap().case;
            assert_eq!(reduced.patch.operations().count(), 1, "{reduced:?}");
            assert!(reduced.document.entities.len() <= 1, "{reduced:?}");
            assert!(format!("{reduced:?}").lines().count() <= 5, "{reduced:?}");
        }
    });
    assert_eq!(left, []);
}
