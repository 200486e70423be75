//! A sine and cosine that inline and do not branch on the angle. The system's took a third of a frame
//! of spinning sprites, and differs in its last bit from one platform to the next.

use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};

/// Beyond this, taking away quarter turns would lose digits.
const LARGEST: f32 = 1e6;

/// Adding this leaves a whole number in the low bits.
const ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;

/// The Taylor series of sin(r) / r and of cos(r) in r², from the highest power. Within an eighth of a
/// turn, what is left out is far below the precision of `f32`.
const SERIES: [[f64; 2]; 6] = [
    [-1.0 / 39_916_800.0, -1.0 / 3_628_800.0],
    [1.0 / 362_880.0, 1.0 / 40_320.0],
    [-1.0 / 5040.0, -1.0 / 720.0],
    [1.0 / 120.0, 1.0 / 24.0],
    [-1.0 / 6.0, -1.0 / 2.0],
    [1.0, 1.0],
];

#[inline]
pub(crate) fn sin_cos(radians: f32) -> (f32, f32) {
    if radians.abs() > LARGEST {
        return radians.sin_cos();
    }
    let shifted = f64::from(radians) * FRAC_2_PI + ROUNDER;
    let rest = f64::from(radians) - (shifted - ROUNDER) * FRAC_PI_2;
    let square = rest * rest;
    let [sin, cos] = SERIES[1..]
        .iter()
        .fold(SERIES[0], |sum, term| [sum[0] * square + term[0], sum[1] * square + term[1]]);
    let (sin, cos) = (u64::from(((sin * rest) as f32).to_bits()), u64::from((cos as f32).to_bits()));
    // Each quarter turn swaps the two and negates one.
    let quarters = shifted.to_bits() as u32;
    let pair = (cos << 32 | sin).rotate_left(quarters << 5 & 32);
    let signed = |bits: u64, quarters: u32| f32::from_bits(bits as u32 ^ (quarters & 2) << 30);
    (signed(pair, quarters), signed(pair >> 32, quarters.wrapping_add(1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_are_within_a_bit_of_the_true_value() {
        let by_size = (0..2e6_f32.to_bits()).step_by(20_011).map(f32::from_bits);
        let near_axes = (0..2000).map(|quarters| (f64::from(quarters) * FRAC_PI_2) as f32);
        let evenly = (0..50_000).map(|step| step as f32 * 3e-4);
        for radians in by_size.chain(near_axes).chain(evenly).flat_map(|it| [it, -it]) {
            let (found, exact) = (sin_cos(radians), f64::from(radians).sin_cos());
            for (found, exact) in [(found.0, exact.0), (found.1, exact.1)] {
                let allowed = exact.abs() * f64::from(f32::EPSILON) + f64::from(radians.abs()) * 3e-16;
                assert!((f64::from(found) - exact).abs() <= allowed, "{radians}: {found} for {exact}");
            }
        }
    }

    #[test]
    fn no_turn_is_exact_and_no_angle_gives_no_number() {
        assert_eq!(sin_cos(0.0), (0.0, 1.0));
        for radians in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
            assert!(sin_cos(radians).0.is_nan() && sin_cos(radians).1.is_nan());
        }
    }
}
