//! Choosing which tilesets share a page: a layer is drawn fastest when all of its tiles are on one.

use std::collections::{BTreeMap, BTreeSet};

use sprigg_grid::PageIndex;
use sprigg_grid::PixelSize;

use crate::sources::contents::Draft;
use crate::sources::packing::Treatment;
use crate::{Model, PreparedMap};

/// The packer's group for each asset: its own, or one that the tilesets of a map share.
pub(crate) struct Grouping {
    areas: Vec<u64>,
    /// Assets that had best be on one page.
    sets: Vec<Vec<usize>>,
    budget: u64,
    groups: Vec<usize>,
}

impl Grouping {
    pub(crate) fn new(
        drafts: &[Draft],
        maps: &[PreparedMap],
        treatments: &[Option<Treatment>],
        page: PixelSize,
        border: u32,
    ) -> Self {
        let (mut places, mut areas) = (BTreeMap::new(), vec![0; drafts.len()]);
        for (index, (draft, treatment)) in drafts.iter().zip(treatments).enumerate() {
            if let (Model::Tileset(tileset), Some(treatment)) = (&draft.asset.model, treatment) {
                places.insert(&draft.asset.id, (treatment.class.name(), index));
                let padded = |side: u32| u64::from(side) + 2 * u64::from(border);
                let sizes = tileset.cells().filter_map(|cell| tileset.size_of(cell));
                areas[index] = sizes
                    .map(|size| padded(size.width).saturating_mul(padded(size.height)))
                    .fold(0, u64::saturating_add);
            }
        }
        let mut sets = Vec::new();
        for map in maps {
            let mut members: Vec<_> = map.tilesets.iter().filter_map(|it| places.get(it)).collect();
            members.sort();
            sets.extend(
                members.chunk_by(|a, b| a.0 == b.0).map(|class| class.iter().map(|it| it.1).collect()),
            );
        }
        let budget = page.area();
        Self { groups: groups(&areas, &sets, budget), areas, sets, budget }
    }

    pub(crate) fn of(&self, asset: usize) -> u64 {
        self.groups[asset] as u64
    }

    /// Area is only an estimate of what fits. Given the page of each picture of each asset, this parts the assets
    /// of any group that did not, since one of them might alone. Gives whether there was such a group.
    pub(crate) fn part_scattered(&mut self, pictures: impl Iterator<Item = (usize, PageIndex)>) -> bool {
        let (mut pages, mut scattered, mut shared) = (BTreeMap::new(), BTreeSet::new(), BTreeSet::new());
        for (asset, page) in pictures {
            let group = self.groups[asset];
            scattered.extend((*pages.entry(group).or_insert(page) != page).then_some(group));
            shared.extend((asset != group).then_some(group));
        }
        let (failed, count) = (&scattered & &shared, self.sets.len());
        self.sets.retain(|set| !set.iter().any(|&asset| failed.contains(&self.groups[asset])));
        self.groups = groups(&self.areas, &self.sets, self.budget);
        self.sets.len() < count
    }
}

/// A group number for each asset. The assets of each set get the same one, unless their `areas`, with those of the
/// assets that they are already bound to, would pass `budget`.
fn groups(areas: &[u64], sets: &[Vec<usize>], budget: u64) -> Vec<usize> {
    let (mut leaders, mut areas) = ((0..areas.len()).collect::<Vec<_>>(), areas.to_vec());
    for set in sets {
        let joined: BTreeMap<_, _> =
            set.iter().map(|&asset| leader(&mut leaders, asset)).map(|group| (group, areas[group])).collect();
        let area = joined.values().copied().fold(0, u64::saturating_add);
        if let Some(&first) = joined.keys().next().filter(|_| area <= budget) {
            for &group in joined.keys() {
                leaders[group] = first;
            }
            areas[first] = area;
        }
    }
    (0..leaders.len()).map(|asset| leader(&mut leaders, asset)).collect()
}

fn leader(leaders: &mut [usize], mut asset: usize) -> usize {
    while leaders[asset] != asset {
        leaders[asset] = leaders[leaders[asset]];
        asset = leaders[asset];
    }
    asset
}

#[cfg(test)]
mod tests {
    use super::groups;

    #[test]
    fn sets_that_overlap_join_while_they_fit() {
        let sets = [vec![1, 2, 2], vec![2, 3], vec![], vec![0, 4]];
        assert_eq!(groups(&[3; 5], &sets, 9), [0, 1, 1, 1, 0]);
        assert_eq!(groups(&[3; 5], &sets, 8), [0, 1, 1, 3, 0]);
        assert_eq!(groups(&[3; 5], &sets, 5), [0, 1, 2, 3, 4]);
    }
}
