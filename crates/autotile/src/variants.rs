use crate::WangTile;
use crate::seed::DRAWS;

/// The tiles of one signature, which lie side by side among a rule's choices.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Variants {
    pub(crate) first: usize,
    /// For each, the running sum of the weights up to its own.
    sums: Box<[f64]>,
}

impl Variants {
    pub(crate) fn new(first: usize, tiles: &[&WangTile]) -> Self {
        // Dividing by the largest weight first keeps the sum of any finite weights finite.
        let largest = tiles.iter().map(|tile| tile.weight).fold(0.0, f64::max);
        let sums = tiles.iter().scan(0.0, |sum, tile| {
            *sum += tile.weight / largest;
            Some(*sum)
        });
        Self { first, sums: sums.collect() }
    }

    /// The place among the rule's choices that a draw picks.
    pub(crate) fn pick(&self, draw: u64) -> usize {
        let threshold = self.threshold(draw);
        self.first + self.earlier().partition_point(|&sum| sum <= threshold)
    }

    /// For each variant but the last, the least draw that passes it over. Found by halving, so
    /// that it rounds exactly as [`pick`](Self::pick) does.
    pub(crate) fn steps(&self) -> impl Iterator<Item = u64> {
        self.earlier().iter().map(|&sum| {
            let (mut low, mut high) = (0, DRAWS);
            while low < high {
                let middle = u64::midpoint(low, high);
                if sum <= self.threshold(middle) { high = middle } else { low = middle + 1 }
            }
            low
        })
    }

    fn earlier(&self) -> &[f64] {
        &self.sums[..self.sums.len() - 1]
    }

    fn threshold(&self, draw: u64) -> f64 {
        draw as f64 / DRAWS as f64 * self.sums[self.sums.len() - 1]
    }
}

#[cfg(test)]
mod tests {
    use sprigg_grid::CellIndex;

    use super::*;

    #[test]
    fn steps_fall_on_the_very_draw_where_the_pick_changes() {
        let tiles =
            [0.1, 3.0, 0.7, 1e-9, 2.0].map(|weight| WangTile::new(CellIndex(0), [0; 8]).with_weight(weight));
        let variants = Variants::new(0, &tiles.each_ref());
        let picks: Vec<_> =
            variants.steps().map(|step| (variants.pick(step - 1), variants.pick(step))).collect();
        assert_eq!(picks, [(0, 1), (1, 2), (2, 3), (3, 4)]);
    }
}
