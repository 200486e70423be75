//! A sine and cosine that inline and do not branch on the angle. The system's took a third of a frame
//! of spinning sprites, and differs in its last bit from one platform to the next.

use std::f64::consts::TAU;

/// Beyond this, taking away whole steps would lose digits.
const LARGEST: f32 = 1e6;

/// Adding this leaves a whole number in the low bits.
const ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;

const STEPS: usize = 128;
const STEP: f64 = TAU / STEPS as f64;

/// The factors of the first four powers in the Taylor series of the cosine and the sine, counted in steps. Within half a step, they are exact to `f32`.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Series([[f64; 2]; 4]);

/// About each step round the circle.
static SERIES: [Series; STEPS] = {
    let (circle, mut all, mut step) = (circle(), [Series([[0.0; 2]; 4]); STEPS], 0);
    while step < STEPS {
        let ([sin, cos], second, third) = (circle[step], STEP * STEP / 2.0, STEP * STEP * STEP / 6.0);
        all[step] = Series([
            [cos, sin],
            [-sin * STEP, cos * STEP],
            [-cos * second, -sin * second],
            [sin * third, -cos * third],
        ]);
        step += 1;
    }
    all
};

#[inline]
pub(crate) fn sin_cos(radians: f32) -> (f32, f32) {
    if radians.abs() > LARGEST {
        std::hint::cold_path();
        return radians.sin_cos();
    }
    let steps = f64::from(radians) * (1.0 / STEP);
    let shifted = steps + ROUNDER;
    let Series([a, b, c, d]) = &SERIES[shifted.to_bits() as usize % STEPS];
    let rest = steps - (shifted - ROUNDER);
    // In two halves, so that fewer products wait for one another.
    let [cos, sin] = [0, 1].map(|n| ((b[n] * rest + a[n]) + (d[n] * rest + c[n]) * (rest * rest)) as f32);
    (sin, cos)
}

/// Sums the series of e^ix for the first quarter, and turns that, so that the axes are exact.
const fn circle() -> [[f64; 2]; STEPS] {
    let (mut circle, mut step) = ([[0.0; 2]; STEPS], 0);
    while step < STEPS / 4 {
        let ([mut sin, mut cos], mut power) = ([0.0, 1.0], 1);
        while power < 30 {
            circle[step] = [circle[step][0] + sin, circle[step][1] + cos];
            let factor = step as f64 * STEP / power as f64;
            ([sin, cos], power) = ([cos * factor, -sin * factor], power + 1);
        }
        step += 1;
    }
    while step < STEPS {
        let [sin, cos] = circle[step - STEPS / 4];
        (circle[step], step) = ([cos, -sin], step + 1);
    }
    circle
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_are_within_a_bit_of_the_true_value() {
        let by_size = (0..2e6_f32.to_bits()).step_by(20_011).map(f32::from_bits);
        let near_axes = (0..2000).map(|quarters| (f64::from(quarters) * TAU / 4.0) as f32);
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
