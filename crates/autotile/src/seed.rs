use sprigg_grid::MapCell;

use crate::vectors::widely;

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

    /// Gives each of `bytes` the top byte of a draw: this seed's, and then those of the seeds that follow it.
    pub(crate) fn top_bytes(self, mut bytes: &mut [u8]) {
        const BLOCK: usize = 256;

        if bytes.len() < BLOCK {
            return (0..)
                .zip(bytes)
                .for_each(|(offset, byte)| *byte = (Self(self.0.wrapping_add(offset)).mixed() >> 56) as u8);
        }
        let (mut z, mut products, mut products_for) = (self.0.wrapping_add(GOLDEN), [[0; BLOCK]; 2], None);
        // Within an aligned block the first step of the mix only reorders the low byte, so the first product is a sum of two
        // that are known. The last step does not reach the top byte.
        while !bytes.is_empty() {
            let (low, order, high) =
                (z as usize % BLOCK, (z >> 30) as usize % BLOCK, (z ^ z >> 30) & !(BLOCK as u64 - 1));
            if products_for.replace(order) != Some(order) {
                products = [0, 32].map(|half| {
                    std::array::from_fn(|low| {
                        (((low ^ order) as u64).wrapping_mul(FACTORS[0]) >> half) as u32
                    })
                });
            }
            let (block, rest) = bytes.split_at_mut(bytes.len().min(BLOCK - low));
            let ([base, upper_base], [factor, upper_factor]) =
                (halves(high.wrapping_mul(FACTORS[0])), halves(FACTORS[1]));
            // In halves, since vectors multiply no more than 32 bits.
            let (length, products) = (block.len(), &products);
            widely(
                #[inline(always)]
                move || {
                    for ((byte, lower), upper) in
                        block.iter_mut().zip(&products[0][low..]).zip(&products[1][low..])
                    {
                        let lower = lower.wrapping_add(base);
                        let upper = upper.wrapping_add(upper_base).wrapping_add((lower < base).into());
                        let (lower, upper) = (lower ^ (lower >> 27 | upper << 5), upper ^ upper >> 27);
                        let carried = halves(u64::from(lower) * u64::from(factor))[1];
                        *byte = (carried
                            .wrapping_add(lower.wrapping_mul(upper_factor))
                            .wrapping_add(upper.wrapping_mul(factor))
                            >> 24) as u8;
                    }
                },
            );
            (z, bytes) = (z.wrapping_add(length as u64), rest);
        }
    }

    /// The first output of SplitMix64 (Steele, Lea and Flood, 2014).
    const fn mixed(self) -> u64 {
        let z = self.0.wrapping_add(GOLDEN);
        let z = (z ^ (z >> 30)).wrapping_mul(FACTORS[0]);
        let z = (z ^ (z >> 27)).wrapping_mul(FACTORS[1]);
        z ^ (z >> 31)
    }
}

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
const FACTORS: [u64; 2] = [0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb];

#[inline]
const fn halves(number: u64) -> [u32; 2] {
    [number as u32, (number >> 32) as u32]
}

#[cfg(test)]
mod tests {
    use super::Seed;

    #[test]
    fn top_bytes_are_those_of_the_draws_across_every_kind_of_carry() {
        let before = |z: u64| z.wrapping_sub(super::GOLDEN + 300);
        for (seed, length) in
            [(0, 5), (77, 256), (u64::MAX - 5, 900), (before(0), 900), (before(0x1235 << 30), 900)]
        {
            let mut bytes = vec![0; length];
            Seed(seed).top_bytes(&mut bytes);
            assert!(
                (0..)
                    .zip(bytes)
                    .all(|(offset, byte)| u64::from(byte) == Seed(seed.wrapping_add(offset)).draw() >> 45),
                "{seed}"
            );
        }
    }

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
