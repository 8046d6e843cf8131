//! The bugs that can be planted in merging, rollback, saving and layout.

/// A bug that no valid edit shows, since it lies in another feature of the editor.
///
/// Each variant derives its smallest failing case. As with a [`Fault`](crate::Fault), a patch could
/// build a part of the document first, but that only trades an entity for an operation. The layout
/// faults are looked for in screens, whose root is always a surface that fills the viewport.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FeatureFault {
    /// Merging: a layer that one side removed stays removed, and no conflict is reported, although
    /// the other side edited it.
    ///
    /// Smallest case: 1 entity, and 1 operation on each side. Both sides must know the layer, so it
    /// is in the base. One removes it, and the other changes one field, at the least its name.
    RemovalBeatsEdit,

    /// Merging: layers that the canvas no longer reaches are taken for leftovers of a removal and
    /// dropped. So when each side moves one layer into the other's, both vanish.
    ///
    /// Smallest case: 2 entities, and 1 operation on each side. Neither side can make a cycle
    /// alone, and the shortest has two layers. As siblings, each needs just one move.
    CrossedMovesVanish,

    /// Rollback: it is skipped if the first operation fails, as there seems to be nothing to take
    /// back. But a move takes its layer out of the old stack before it looks for the new place.
    ///
    /// Smallest case: 1 entity, 1 operation. Only a move changes something before it fails. It
    /// takes a layer to move, and a parent or an anchor that is not there.
    FirstOperationIsNotRolledBack,

    /// Rollback: it goes back to the start of the transaction, not of the patch.
    ///
    /// Smallest case: 0 entities, 2 operations in 2 transactions. The first changes something and
    /// the second is refused. An empty document allows both: add anything, then name a layer that
    /// is not there.
    RollbackStopsAtTransaction,

    /// Saving: an image's size is read from its PNG header with the height first.
    ///
    /// Smallest case: 0 entities, 1 asset, 1 resource. It takes an embedded image that is not
    /// square, so one of 1 by 2 pixels. No layer has to show it.
    ImageSizeIsSwapped,

    /// Saving: each asset takes its resource out of the open package, so a second asset with the
    /// same bytes finds it gone.
    ///
    /// Smallest case: 0 entities, 2 assets, 1 resource. It takes two assets that name one resource,
    /// at the least an image of one pixel.
    SharedResourceIsTaken,

    /// Saving: the length of a text passes through 16 bits, so a long one loses its end.
    ///
    /// Smallest case: 1 entity, 0 assets. Its text has 65,536 bytes, the first length that does not
    /// fit.
    TextLengthWraps,

    /// Layout: a grid reads its gap from the authored layout, and so ignores a responsive one.
    ///
    /// Smallest case: 2 entities, 1 override, the smallest viewport. A gap lies between tracks, so
    /// the grid has two on one axis and one on the other. One child is enough, since a gap narrows
    /// a fractional track. The override sets only a gap other than the grid's 0. On a screen it has
    /// a breakpoint, and an upper one holds in the smallest viewport.
    GridIgnoresResponsiveGap,

    /// Layout: each child that fills a stack gets all the spare room, not a share of it.
    ///
    /// Smallest case: 3 entities, the smallest viewport. It takes a stack and two children that
    /// fill its main axis. As a root the stack has the viewport's room, and any room will do.
    FillIsNotShared,
}
