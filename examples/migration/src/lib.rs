//! A move from proptest, as `docs/migrating.md` describes it. The tests of `paths` and `versions` are
//! each there in all their stages, from proptest alone to nuif-property alone.
