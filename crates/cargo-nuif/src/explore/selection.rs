//! Which of the properties a command is about.

use std::str::FromStr;

use super::error::Error;
use super::property::Property;

#[derive(clap::Args)]
pub(super) struct Selection {
    /// Only the properties whose names contain this
    filter: Option<String>,
    /// FILTER is a whole name
    #[arg(long, requires = "filter")]
    exact: bool,
    /// Only the Ith of N shares of the properties, counting from 1
    #[arg(long, value_name = "I/N", default_value = "1/1", hide_default_value = true)]
    pub(super) shard: Shard,
}

impl Selection {
    pub(super) fn exactly(name: &str) -> Self {
        Self { filter: Some(name.to_owned()), exact: true, shard: Shard { index: 0, count: 1 } }
    }

    /// The shard's part of the matches, which is never empty.
    pub(super) fn listed(&self, properties: Vec<Property>) -> Result<Vec<Property>, Error> {
        // Shared out apart, so that a shard lists just what it would explore.
        let (ignored, usual) = self.matches(properties)?.into_iter().partition(|it| it.is_ignored);
        let mut listed = self.shard.share(usual);
        listed.extend(self.shard.share(ignored));
        Ok(listed)
    }

    pub(super) fn explorable(
        &self,
        properties: Vec<Property>,
        includes_ignored: bool,
    ) -> Result<Vec<Property>, Error> {
        let mut properties = self.listed(properties)?;
        properties.retain(|property| includes_ignored || !property.is_ignored);
        if properties.is_empty() { Err(Error::AllIgnored) } else { Ok(properties) }
    }

    fn matches(&self, mut properties: Vec<Property>) -> Result<Vec<Property>, Error> {
        if properties.is_empty() {
            return Err(Error::NoProperties);
        }
        let filter = self.filter.as_deref().unwrap_or_default();
        properties
            .retain(|it| if self.exact { it.name == filter } else { it.name.contains(filter) });
        if properties.is_empty() { Err(Error::NoMatch(filter.to_owned())) } else { Ok(properties) }
    }
}

/// One of several machines that divide the work.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Shard {
    /// From 0.
    index: usize,
    count: usize,
}

impl Shard {
    /// Deals the items out like cards. If there are too few, shards double up and none is idle.
    fn share<T>(self, items: Vec<T>) -> Vec<T> {
        let first = self.index % items.len().max(1);
        items.into_iter().skip(first).step_by(self.count).collect()
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parse = |(number, count): (&str, &str)| {
            let (index, count) =
                (number.parse::<usize>().ok()?.checked_sub(1)?, count.parse().ok()?);
            (index < count).then_some(Self { index, count })
        };
        text.split_once('/').and_then(parse).ok_or("expected I/N with I from 1 to N, such as 2/4")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shares(items: &[u8], count: usize) -> Vec<Vec<u8>> {
        (0..count).map(|index| Shard { index, count }.share(items.to_vec())).collect()
    }

    #[test]
    fn each_item_goes_to_one_shard() {
        assert_eq!(shares(&[1, 2, 3, 4, 5], 2), [vec![1, 3, 5], vec![2, 4]]);
    }

    #[test]
    fn spare_shards_double_up() {
        assert_eq!(shares(&[1, 2], 5), [[1], [2], [1], [2], [1]]);
    }

    #[test]
    fn a_shard_lies_between_one_and_the_count() {
        assert!("1/1".parse::<Shard>().is_ok() && "4/4".parse::<Shard>().is_ok());
        for text in ["0/4", "5/4", "1/0", "1", "/", "-1/2", "1/2/3"] {
            assert!(text.parse::<Shard>().is_err(), "{text}");
        }
    }
}
