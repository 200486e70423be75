use super::{Rows, Scratch, UNDECIDED};
use crate::selection::BLANK;
use crate::{BitmaskRule, Diagonals, SelectOptions, TerrainId};

/// The code for each set of connected neighbours, with diagonals gated and then independent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BitmaskTable(Box<[[u32; 256]; 2]>);

impl BitmaskTable {
    pub(crate) fn new(choice: impl Fn(u8, Diagonals) -> Option<usize>) -> Self {
        Self(Box::new([Diagonals::RequireCardinals, Diagonals::Independent].map(|diagonals| {
            std::array::from_fn(|connected| {
                choice(connected as u8, diagonals).map_or(UNDECIDED, |at| at as u32 + 1)
            })
        })))
    }
}

impl BitmaskRule {
    /// Says whether the run went straight into `direct`, with nothing undecided, and not into `codes`.
    pub(crate) fn select_run(
        &self,
        rows: &Rows<'_>,
        options: &SelectOptions,
        scratch: &mut Scratch,
        direct: Option<&mut [u8]>,
        codes: &mut [u32],
    ) -> bool {
        // Labels nearly always fit a byte, and then four times as many are compared at once.
        let narrow = scratch.bytes.advance(rows, |labels, bytes| {
            let mut all = 0;
            bytes.clear();
            bytes.extend(labels.iter().map(|label| {
                all |= label.0;
                label.0 as u8
            }));
            all <= u8::MAX.into()
        });
        let table = &self.table.0[usize::from(options.diagonals == Diagonals::Independent)];
        scratch.masks.resize(codes.len(), 0);
        if narrow {
            connections(scratch.bytes.rows.each_ref().map(Vec::as_slice), &mut scratch.masks);
        } else {
            connections(rows.labels, &mut scratch.masks);
        }
        if let Some(bytes) = direct.filter(|_| narrow && self.choices.len() < u8::MAX.into()) {
            for (byte, &mask) in bytes.iter_mut().zip(&scratch.masks) {
                *byte = table[usize::from(mask)] as u8;
            }
            let mut highest = 0;
            for (byte, &own) in bytes.iter_mut().zip(&scratch.bytes.rows[1][1..]) {
                *byte = if own == 0 { BLANK as u8 } else { *byte };
                highest = highest.max(*byte);
            }
            if highest != UNDECIDED as u8 {
                return true;
            }
        }
        for ((code, &mask), &own) in codes.iter_mut().zip(&scratch.masks).zip(&rows.labels[1][1..]) {
            *code = if own == TerrainId::EMPTY { BLANK } else { table[usize::from(mask)] };
        }
        false
    }
}

fn connections<T: Copy + Eq>(rows: [&[T]; 3], masks: &mut [u8]) {
    let length = masks.len();
    let [[north_west, north, north_east], [west, own, east], [south_west, south, south_east]] =
        rows.map(|row| [&row[..length], &row[1..][..length], &row[2..][..length]]);
    for x in 0..length {
        let bit = |side: &[T], bit: u8| if side[x] == own[x] { bit } else { 0 };
        masks[x] = bit(north, 1)
            | bit(north_east, 2)
            | bit(east, 4)
            | bit(south_east, 8)
            | bit(south, 16)
            | bit(south_west, 32)
            | bit(west, 64)
            | bit(north_west, 128);
    }
}
