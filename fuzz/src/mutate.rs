//! Changes that keep a file's syntax whole. Changes to single bytes seldom get past it.

use std::ops::Range;

const NUMBERS: &str = "0 1 2 3 -1 -0 0.5 255 256 32767 65535 65536 16777217 1073741824 2147483647 2147483648 \
    -2147483647 -2147483648 4294967295 4294967296 9223372036854775807 18446744073709551615 3e38 -3e38 1e-40 \
    1e308 1e999 NaN inf";

const INTEGERS: [u64; 9] =
    [0, 1, 0x7fff, 0x8000, 0x7fff_ffff, 0x8000_0000, 0xffff_ffe0, u64::MAX >> 1, u64::MAX];

const FLOATS: [f32; 6] = [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN, 1e-40, 3e9];

/// The input with a value changed, or half the time `None`, to leave the turn to libFuzzer.
pub fn value(input: &[u8], seed: u32) -> Option<Vec<u8>> {
    let mut dice = Dice(seed.into());
    if dice.below(2) == 0 {
        return None;
    }
    let (place, new) =
        if input.contains(&0) { in_binary(input, &mut dice) } else { in_text(input, &mut dice) }?;
    Some([&input[..place.start], &new, input.get(place.end..)?].concat())
}

type Edit = (Range<usize>, Vec<u8>);

fn in_binary(input: &[u8], dice: &mut Dice) -> Option<Edit> {
    let new = match dice.below(6) {
        0 => dice.pick(FLOATS)?.to_le_bytes().to_vec(),
        1 => f64::from(dice.pick(FLOATS)?).powi(7).to_le_bytes().to_vec(),
        _ => dice.pick(INTEGERS)?.to_le_bytes()[..2 << dice.below(3)].to_vec(),
    };
    let start = dice.below(input.len());
    Some((start..start + new.len(), new))
}

fn in_text(input: &[u8], dice: &mut Dice) -> Option<Edit> {
    let is_in_word = |byte: u8| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte);
    let lines = || runs(input, |byte| byte != b'\n');
    match dice.below(8) {
        0 => Some((dice.pick(lines())?, Vec::new())),
        1 => {
            let (line, at) = (dice.pick(lines())?, dice.pick(lines())?.start);
            Some((at..at, [&input[line], b"\n"].concat()))
        }
        2 | 3 => {
            let words = runs(input, is_in_word);
            Some((dice.pick(words.clone())?, input[dice.pick(words)?].to_vec()))
        }
        turn => {
            let mut numbers = runs(input, is_in_word);
            numbers.retain(|word| input[word.start] == b'-' || input[word.start].is_ascii_digit());
            // Neighbours are often added or multiplied, so sometimes two change together.
            let neighbors = dice.pick(numbers.windows(if turn < 6 { 1 } else { 2 }))?;
            let number = dice.pick(NUMBERS.split(' '))?.as_bytes();
            let [first, second] = neighbors else { return Some((neighbors[0].clone(), number.into())) };
            let sign = dice.pick([&b""[..], b"-"])?;
            Some((first.start..second.end, [number, &input[first.end..second.start], sign, number].concat()))
        }
    }
}

fn runs(input: &[u8], belongs: impl Fn(u8) -> bool) -> Vec<Range<usize>> {
    let mut end = 0;
    let runs = input.chunk_by(|&a, &b| belongs(a) == belongs(b)).filter_map(|run| {
        end += run.len();
        belongs(run[0]).then(|| end - run.len()..end)
    });
    runs.collect()
}

/// A linear congruential generator.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }

    fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items = Vec::from_iter(items);
        (!items.is_empty()).then(|| items.swap_remove(self.below(items.len())))
    }
}
