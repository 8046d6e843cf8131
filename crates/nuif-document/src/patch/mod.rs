//! Patches: operations that change a document all together or not at all.

mod error;
mod operation;
mod stepper;
mod structure;

use serde::{Deserialize, Serialize};

pub use error::ApplyError;
pub use operation::{Anchor, Axis, Operation, OperationKind};
pub use stepper::Stepper;

use crate::codec::{malformed, read_json};
use crate::{CanonicalHash, CodecError, Document, Encoding};

/// A list of operations, grouped into transactions.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a NUIF patch")]
#[non_exhaustive]
pub struct Patch {
    /// If set, the patch applies only to the document with this hash.
    pub base_revision: Option<CanonicalHash>,
    /// The groups of operations, in order.
    #[serde(default)]
    pub transactions: Vec<Transaction>,
}

impl Patch {
    /// A patch of one transaction, with id 0 and no base revision.
    pub fn new(operations: impl IntoIterator<Item = Operation>) -> Self {
        Self::from_transactions([Transaction::new(0, operations)])
    }

    /// A patch of these transactions, with no base revision.
    pub fn from_transactions(transactions: impl IntoIterator<Item = Transaction>) -> Self {
        Self { base_revision: None, transactions: transactions.into_iter().collect() }
    }

    /// The operations of all transactions, in order.
    pub fn operations(&self) -> impl DoubleEndedIterator<Item = &Operation> + Clone {
        self.transactions.iter().flat_map(|transaction| &transaction.operations)
    }

    /// Decodes a patch from JSON. Unlike a document, a patch may not be JSON5.
    ///
    /// ```
    /// use nuif_document::{Operation, Patch, TokenId};
    ///
    /// let patch = Patch::new([Operation::RemoveToken { token: TokenId(1) }]);
    /// assert_eq!(Patch::read(patch.to_json()?.as_bytes())?, patch);
    /// # Ok::<(), nuif_document::CodecError>(())
    /// ```
    pub fn read(bytes: &[u8]) -> Result<Self, CodecError> {
        if Encoding::detect(bytes) != Encoding::Text {
            return Err(malformed("a patch is JSON, but this is CBOR or a package"));
        }
        read_json(bytes)
    }

    /// The patch as indented JSON that [`read`](Self::read) turns back into an equal patch.
    pub fn to_json(&self) -> Result<String, CodecError> {
        let json = serde_json::to_string_pretty(self).map_err(malformed)? + "\n";
        // serde_json writes NaN and the infinities as null, without a word.
        match Self::read(json.as_bytes()) {
            Ok(patch) if patch == *self => Ok(json),
            Err(limit @ CodecError::ResourceLimit(_)) => Err(limit),
            _ => Err(CodecError::NonFinite),
        }
    }
}

/// Operations that belong together. The grouping does not change what a patch does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Transaction {
    /// Any number; it may repeat.
    pub id: u128,
    /// The operations, in order.
    #[serde(default)]
    pub operations: Vec<Operation>,
}

impl Transaction {
    /// A transaction of these operations.
    pub fn new(id: u128, operations: impl IntoIterator<Item = Operation>) -> Self {
        Self { id, operations: operations.into_iter().collect() }
    }
}

impl Document {
    /// Applies a patch and returns its inverse. After an error the document is as it was.
    ///
    /// Only the final state has to be valid. The inverse is the one that NUIF defines, and it does
    /// not always undo the patch: it can reorder siblings or relations, or fail to apply.
    ///
    /// ```
    /// use nuif_document::{Anchor, Document, Entity, EntityId, Kind, Operation, Patch};
    ///
    /// let entity = Entity::new(EntityId(1), Kind::Surface);
    /// let patch = Patch::new([Operation::Insert { parent: None, anchor: Anchor::Start, entity }]);
    ///
    /// let mut document = Document::default();
    /// let inverse = document.apply(&patch)?;
    /// assert_eq!(document.roots, [EntityId(1)]);
    ///
    /// document.apply(&inverse)?;
    /// assert_eq!(document, Document::default());
    /// # Ok::<(), nuif_document::ApplyError>(())
    /// ```
    pub fn apply(&mut self, patch: &Patch) -> Result<Patch, ApplyError> {
        if let Some(expected) = &patch.base_revision {
            let actual = self.canonical_hash().map_err(no_revision)?;
            if actual != *expected {
                let expected = expected.clone();
                return Err(ApplyError::BaseRevisionMismatch { expected, actual });
            }
        }

        let mut result = self.clone();
        let mut stepper = Stepper::new();
        let mut transactions = Vec::with_capacity(patch.transactions.len());
        for transaction in &patch.transactions {
            let mut operations = Vec::with_capacity(transaction.operations.len());
            for operation in &transaction.operations {
                operations.push(stepper.apply(&mut result, operation)?);
            }
            operations.reverse();
            transactions.push(Transaction { id: transaction.id, operations });
        }
        transactions.reverse();

        let hash = result.canonical_hash().map_err(|error| match error {
            CodecError::InvalidDocument(errors) => ApplyError::InvalidResult { errors },
            other => no_revision(other),
        })?;
        *self = result;
        Ok(Patch { base_revision: Some(hash), transactions })
    }
}

fn no_revision(error: CodecError) -> ApplyError {
    ApplyError::BaseRevisionUnavailable { reason: error.to_string() }
}
