//! General properties of eight published crates, each of which has a known bug.

mod properties;

use nuif_property::{Report, Runner, Source};

/// A property of one crate.
#[derive(Clone, Copy, Debug)]
pub struct Hunt {
    /// The name of the crate.
    pub name: &'static str,
    property: fn(&mut Source),
}

/// Every hunt.
pub const HUNTS: [Hunt; 8] = [
    Hunt { name: "taffy", property: properties::taffy::layout_equals_a_fresh_one },
    Hunt { name: "roaring", property: properties::roaring::bitmap_acts_like_a_set },
    Hunt { name: "pest", property: properties::pest::snapshots_act_like_copies },
    Hunt { name: "ipnet", property: properties::ipnet::subnets_stay_between_their_ends },
    Hunt { name: "euclid", property: properties::euclid::positive_angle_is_within_a_turn },
    Hunt { name: "vte", property: properties::vte::chunks_do_not_change_events },
    Hunt { name: "ciborium", property: properties::ciborium::canonical_order_is_transitive },
    Hunt {
        name: "quick_cache",
        property: properties::quick_cache::lookups_give_the_keys_own_value,
    },
];

impl Hunt {
    /// Looks for a failure in 10,000 cases.
    pub fn run(&self, runner: Runner) -> Report {
        runner.name(self.name).cases(10_000).run(self.property)
    }
}
