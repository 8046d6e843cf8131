//! The tasks: each law with the bugs that can break it. `enumeration` proves these lists.

use super::laws::MapLaw::{self, *};
use super::laws::UnionLaw::{self, *};
use super::maps::Bug::{self, *};

pub(super) type Catalogue<L> = [(L, &'static [Bug])];

pub(super) const BST: &Catalogue<MapLaw> = &[
    (InsertValid, &[]),
    (DeleteValid, &[]),
    (InsertPost, &[InsertDropsTree, InsertNeverGoesRight, InsertKeepsOldValue]),
    (DeletePost, &[DeleteDropsPath, DeleteGoesWrongWay]),
    (InsertModel, &[InsertDropsTree, InsertNeverGoesRight, InsertKeepsOldValue]),
    (DeleteModel, &[DeleteDropsPath, DeleteGoesWrongWay]),
    (InsertInsert, &[InsertDropsTree, InsertNeverGoesRight, InsertKeepsOldValue]),
    (InsertDelete, &[InsertNeverGoesRight, InsertKeepsOldValue, DeleteDropsPath]),
    (DeleteInsert, &[InsertDropsTree, InsertNeverGoesRight, DeleteDropsPath, DeleteGoesWrongWay]),
    (DeleteDelete, &[DeleteDropsPath, DeleteGoesWrongWay]),
];

pub(super) const BST_UNION: &Catalogue<UnionLaw> = &[
    (UnionValid, &[UnionAppends, UnionComparesOnlyRoots]),
    (UnionPost, &[UnionAppends, UnionComparesOnlyRoots, UnionMayPreferSecond]),
    (UnionModel, &[UnionAppends, UnionComparesOnlyRoots, UnionMayPreferSecond]),
    (
        InsertUnion,
        &[
            InsertDropsTree,
            InsertNeverGoesRight,
            InsertKeepsOldValue,
            UnionAppends,
            UnionComparesOnlyRoots,
            UnionMayPreferSecond,
        ],
    ),
    (
        DeleteUnion,
        &[
            DeleteDropsPath,
            DeleteGoesWrongWay,
            UnionAppends,
            UnionComparesOnlyRoots,
            UnionMayPreferSecond,
        ],
    ),
    (
        UnionDeleteInsert,
        &[
            InsertDropsTree,
            InsertNeverGoesRight,
            InsertKeepsOldValue,
            DeleteDropsPath,
            DeleteGoesWrongWay,
            UnionAppends,
            UnionComparesOnlyRoots,
            UnionMayPreferSecond,
        ],
    ),
    (UnionIdempotent, &[UnionAppends]),
    (UnionAssociative, &[UnionAppends, UnionComparesOnlyRoots, UnionMayPreferSecond]),
];

pub(super) const RBT: &Catalogue<MapLaw> = &[
    (
        InsertValid,
        &[
            InsertAddsBlack,
            InsertLeavesLeftUnbalanced,
            InsertLeavesRightUnbalanced,
            BalanceSwapsLastTwo,
            BalanceSwapsMiddleTwo,
        ],
    ),
    (
        DeleteValid,
        &[
            BalanceSwapsLastTwo,
            BalanceSwapsMiddleTwo,
            DeleteLeavesRootRed,
            MendLeftMiscolours,
            MendRightMiscolours,
            FuseMiscoloursReds,
            FuseMiscoloursBlacks,
        ],
    ),
    (
        InsertPost,
        &[
            InsertDropsTree,
            InsertNeverGoesRight,
            InsertKeepsOldValue,
            BalanceSwapsLastTwo,
            BalanceSwapsMiddleTwo,
        ],
    ),
    (
        DeletePost,
        &[DeleteDropsPath, DeleteGoesWrongWay, BalanceSwapsLastTwo, BalanceSwapsMiddleTwo],
    ),
    (
        InsertModel,
        &[
            InsertDropsTree,
            InsertNeverGoesRight,
            InsertKeepsOldValue,
            BalanceSwapsLastTwo,
            BalanceSwapsMiddleTwo,
        ],
    ),
    (
        DeleteModel,
        &[DeleteDropsPath, DeleteGoesWrongWay, BalanceSwapsLastTwo, BalanceSwapsMiddleTwo],
    ),
    (
        InsertInsert,
        &[
            InsertDropsTree,
            InsertNeverGoesRight,
            InsertKeepsOldValue,
            BalanceSwapsLastTwo,
            BalanceSwapsMiddleTwo,
        ],
    ),
    (
        InsertDelete,
        &[
            InsertNeverGoesRight,
            InsertKeepsOldValue,
            DeleteDropsPath,
            DeleteGoesWrongWay,
            InsertLeavesLeftUnbalanced,
            InsertLeavesRightUnbalanced,
            BalanceSwapsLastTwo,
            BalanceSwapsMiddleTwo,
        ],
    ),
    (
        DeleteInsert,
        &[
            InsertDropsTree,
            InsertNeverGoesRight,
            DeleteDropsPath,
            DeleteGoesWrongWay,
            InsertAddsBlack,
            InsertLeavesLeftUnbalanced,
            InsertLeavesRightUnbalanced,
            BalanceSwapsLastTwo,
            BalanceSwapsMiddleTwo,
        ],
    ),
    (
        DeleteDelete,
        &[
            DeleteDropsPath,
            DeleteGoesWrongWay,
            BalanceSwapsLastTwo,
            BalanceSwapsMiddleTwo,
            MendLeftMiscolours,
            MendRightMiscolours,
            FuseMiscoloursBlacks,
        ],
    ),
];
