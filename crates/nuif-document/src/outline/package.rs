//! A package as its document's outline and a line for each resource.

use std::fmt::{self, Debug, Display, Formatter};

use crate::Package;
use crate::package::{Descriptor, Packaging};

/// The mode, the capabilities and the resources, a line each. A digest stands for its bytes.
impl Display for Packaging {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "mode {}", self.mode)?;
        for name in &self.required_capabilities {
            write!(f, "\nrequires {name:?}")?;
        }
        for Descriptor { digest, media_type, size, role, .. } in self.resources.values() {
            let place = if self.blobs.contains_key(digest) { "embedded" } else { "linked" };
            write!(f, "\n{} {media_type:?} size={size} {role} {place}", digest.escape_debug())?;
        }
        Ok(())
    }
}

impl Debug for Package {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (document, packaging) = self.clone().into_parts();
        write!(f, "{document}\npackage")?;
        packaging.to_string().lines().try_for_each(|line| write!(f, "\n  {line}"))
    }
}
