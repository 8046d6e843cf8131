//! semver's versions. The strategies are the team's own, so they can move too, after the tests.

use semver::{Prerelease, Version, VersionReq};

const PRERELEASE: &str = "([a-z][a-z0-9]{0,3}(\\.[1-9][0-9]{0,2})?)?";

fn version(major: u64, minor: u64, patch: u64, pre: &str) -> Version {
    Version { pre: Prerelease::new(pre).unwrap(), ..Version::new(major, minor, patch) }
}

/// A belief that is false, since a requirement leaves out the prereleases of other versions.
fn later_versions_match(least: &Version, other: &Version) -> bool {
    other < least || VersionReq::parse(&format!(">={least}")).unwrap().matches(other)
}

mod before {
    use proptest::prelude::*;

    use super::*;

    prop_compose! {
        pub(super) fn versions()(major in 0..20u64, minor in 0..20u64, patch: u64, pre in PRERELEASE) -> Version {
            version(major, minor, patch, &pre)
        }
    }

    proptest! {
        #[test]
        fn a_version_survives_printing(version in versions()) {
            prop_assert_eq!(version.to_string().parse::<Version>()?, version);
        }
    }
}

/// The test has moved, and the strategy has not.
mod halfway {
    use nuif_property::from_proptest;
    use nuif_property::prelude::*;

    use super::*;

    #[nuif_property]
    fn a_version_survives_printing(
        #[from(from_proptest(before::versions()))] version: Version,
    ) -> Result<(), semver::Error> {
        assert_eq!(version.to_string().parse::<Version>()?, version);
        Ok(())
    }
}

mod after {
    use nuif_property::prelude::*;

    use super::*;

    fn versions() -> impl Generator<Value = Version> {
        (ints(0..20), ints(0..20), any(), regex(PRERELEASE))
            .map(|(major, minor, patch, pre)| version(major, minor, patch, &pre))
    }

    #[nuif_property]
    fn a_version_survives_printing(
        #[from(versions())] version: Version,
    ) -> Result<(), semver::Error> {
        assert_eq!(version.to_string().parse::<Version>()?, version);
        Ok(())
    }

    /// The other version must be a prerelease, and of a later version than the least one.
    #[test]
    fn a_failure_shrinks_to_its_minimum() {
        for seed in 0..10 {
            let fails = |(least, other): &(Version, Version)| !later_versions_match(least, other);
            let (least, other) =
                Runner::new().seed(seed).find((versions(), versions()), fails).unwrap();
            assert_eq!([least, other].map(|it| it.to_string()), ["0.0.0", "0.0.1-a"]);
        }
    }
}
