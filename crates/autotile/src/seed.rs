use sprigg_grid::MapCell;

/// How many different draws there are: as many as an `f64` tells apart between 0 and 1.
pub(crate) const DRAWS: u64 = 1 << 53;

/// Decides between tiles that fit equally. Nothing else enters the draw.
///
/// Saved worlds depend on this arithmetic, so it will never change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seed(pub u64);

impl Seed {
    /// The seed of one tile in a world with this seed, as [`Rule::select_area`](crate::Rule::select_area)
    /// uses it.
    ///
    /// ```
    /// # use sprigg_autotile::Seed;
    /// # use sprigg_grid::MapCell;
    /// assert_eq!(Seed(7).at(MapCell::new(3, 2)), Seed(0x63cb_e1e6_5932_0dda));
    /// assert_eq!(Seed(7).at(MapCell::new(-1, -1)), Seed(0x63cb_e1e4_5932_0dd6));
    /// ```
    #[must_use]
    pub const fn at(self, cell: MapCell) -> Self {
        let place = (cell.row as u32 as u64) << 32 | cell.column as u32 as u64;
        Self(self.mixed().wrapping_add(place))
    }

    /// A number below [`DRAWS`].
    #[inline]
    pub(crate) const fn draw(self) -> u64 {
        self.mixed() >> 11
    }

    /// The first output of SplitMix64 (Steele, Lea and Flood, 2014).
    const fn mixed(self) -> u64 {
        let mut z = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }
}

#[cfg(test)]
mod tests {
    use super::Seed;

    #[test]
    fn the_mixer_gives_the_published_vectors() {
        for (seed, mixed) in [
            (0, 0xe220_a839_7b1d_cdaf),
            (1, 0x910a_2dec_8902_5cc1),
            (2, 0x9758_35de_1c97_56ce),
            (3, 0x1d0b_14e4_db01_8fed),
            (42, 0xbdd7_3226_2feb_6e95),
            (u64::MAX, 0xe4d9_7177_1b65_2c20),
        ] {
            assert_eq!(Seed(seed).mixed(), mixed);
        }
    }
}
