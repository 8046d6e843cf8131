//! Keeping a package's resources in step with the assets that use them.

use std::collections::BTreeSet;
use std::sync::Arc;

use nuif_document::package::Packaging;
use nuif_document::{Asset, AssetKind, Operation, Package, Patch};

use super::Case;

/// What the inputs say about their resources.
#[derive(Default)]
pub(super) struct Resources {
    /// The inputs' packagings, from which a candidate takes the resources that it needs.
    sources: Vec<Arc<Packaging>>,
    /// The resources that an input needs. Each stays just as long as a candidate needs it.
    needed: BTreeSet<String>,
    /// What assets say about each resource, such as an image's size. The reducer cannot make other
    /// bytes, so it may not say anything else about these.
    facts: Vec<(String, AssetKind)>,
}

impl Resources {
    pub(super) fn of<'a>(inputs: impl IntoIterator<Item = &'a Case>) -> Self {
        let mut resources = Self::default();
        for case in inputs {
            let Some(packaging) = &case.packaging else { continue };
            resources.sources.push(packaging.clone());
            resources.needed.extend(resources.with_origins(used(case)));
            resources.facts.extend(facts(case));
        }
        resources
    }

    /// Says why the case's package would be unsound.
    pub(super) fn check(&self, case: &Case) -> Result<(), String> {
        if case.packaging.is_none() {
            return Ok(());
        }
        if let Some((digest, _)) = facts(case).iter().find(|fact| !self.facts.contains(fact)) {
            return Err(format!("an asset no longer describes its resource, {digest}"));
        }
        let written = case.package().as_ref().map(Package::to_bytes).transpose();
        written.map(drop).map_err(|cause| cause.to_string())
    }

    /// The case's resources that no asset or operation of an input needed.
    pub(super) fn loose(&self, case: &Case) -> BTreeSet<String> {
        let digests = case.packaging.iter().flat_map(|packaging| packaging.resources.keys());
        digests.filter(|digest| !self.needed.contains(*digest)).cloned().collect()
    }

    /// Gives the case exactly the resources that it needs, and these loose ones.
    pub(super) fn fit(&self, case: &mut Case, loose: BTreeSet<String>) {
        let Some(current) = &case.packaging else { return };
        let wanted = self.with_origins(&used(case) | &loose);
        if current.resources.keys().eq(&wanted) {
            return;
        }
        let mut packaging = Packaging::default();
        packaging.mode = current.mode;
        packaging.required_capabilities.clone_from(&current.required_capabilities);
        for digest in wanted {
            let Some(source) = self.source_of(&digest) else { continue };
            let blob = source.blobs.get(&digest);
            packaging.blobs.extend(blob.map(|blob| (digest.clone(), blob.clone())));
            packaging.resources.insert(digest.clone(), source.resources[&digest].clone());
        }
        case.packaging = Some(packaging.into());
    }

    /// Those of these resources that exist, and all that they were derived from.
    fn with_origins(&self, mut pending: BTreeSet<String>) -> BTreeSet<String> {
        let mut found = BTreeSet::new();
        while let Some(digest) = pending.pop_first() {
            if let Some(source) = self.source_of(&digest)
                && found.insert(digest.clone())
                && let Some(derivation) = &source.resources[&digest].derivation
            {
                pending.extend(derivation.inputs.iter().cloned());
            }
        }
        found
    }

    fn source_of(&self, digest: &str) -> Option<&Arc<Packaging>> {
        self.sources.iter().find(|source| source.resources.contains_key(digest))
    }
}

/// The digests that the document and the patches name.
fn used(case: &Case) -> BTreeSet<String> {
    let of_document = case.document.assets.values().filter_map(|asset| asset.resource.as_ref());
    let of_patches = case.patches().flat_map(Patch::operations).filter_map(|it| match it {
        Operation::SetAsset { asset } => asset.resource.as_ref(),
        Operation::BindAssetResource { digest, .. } => digest.as_ref(),
        _ => None,
    });
    of_document.chain(of_patches).cloned().collect()
}

/// Each resource with the kind of each asset that has it, in the document or after any operation.
fn facts(case: &Case) -> Vec<(String, AssetKind)> {
    let fact = |asset: &Asset| Some((asset.resource.clone()?, asset.kind.clone()));
    let mut facts: Vec<_> = case.document.assets.values().filter_map(fact).collect();
    for patch in case.patches() {
        let mut assets = case.document.assets.clone();
        for operation in patch.operations() {
            match operation {
                Operation::SetAsset { asset } => {
                    facts.extend(fact(asset));
                    assets.insert(asset.id, asset.clone());
                }
                Operation::BindAssetResource { asset, digest } => {
                    facts.extend(digest.clone().zip(assets.get(asset).map(|it| it.kind.clone())));
                }
                _ => {}
            }
        }
    }
    facts
}
