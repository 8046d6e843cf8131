use std::net::Ipv4Addr;

use ipnet::Ipv4Subnets;
use nuif_property::prelude::*;

pub(crate) fn subnets_stay_between_their_ends(src: &mut Source) {
    let start = src.draw_as("start", any::<Ipv4Addr>());
    let end = src.draw_as("end", any::<Ipv4Addr>());
    for subnet in Ipv4Subnets::new(start, end, 0) {
        assert!(start <= subnet.network() && subnet.broadcast() <= end, "{subnet} reaches outside");
    }
}
