//! For a Wang rule whose codes fit a byte: a tile's code from its key and the top byte of its draw, by looking them up.

use sprigg_grid::MapCell;

use super::UNDECIDED;
use crate::Seed;
use crate::vectors::widely;

const OPEN: u8 = UNDECIDED as u8;
/// Any `u16` is an index, so no look-up needs a check.
const ROOM: usize = 1 << 16;

pub(super) struct ByteTable {
    /// For each key, its row of `codes`, unless keys are so few that each is its own row. A missing signature has the last.
    rows: Option<Box<[u8; ROOM]>>,
    /// A row of 256 for each signature.
    codes: Box<[u8; ROOM]>,
}

impl ByteTable {
    /// From each signature's key, which is below `key_count`, and its code for each top byte that settles it. There must be fewer
    /// than 255.
    pub(super) fn new<C: Iterator<Item = Option<u8>>>(
        key_count: u64,
        signatures: impl Iterator<Item = (usize, C)>,
    ) -> Option<Self> {
        let mut rows: Option<Box<[u8; ROOM]>> =
            if key_count > 256 { vec![u8::MAX; ROOM].try_into().ok() } else { None };
        let mut codes = vec![OPEN; ROOM];
        for (number, (key, own)) in signatures.enumerate() {
            let row = rows.as_mut().map_or(key, |rows| {
                rows[key] = number as u8;
                number
            });
            codes[256 * row..].iter_mut().zip(own).for_each(|(code, own)| *code = own.unwrap_or(OPEN));
        }
        Some(Self { rows, codes: codes.try_into().ok()? })
    }

    /// Fills a run that starts at `first`. `decide` is given the key and the draw of each tile that the table leaves open, and
    /// ends the run by giving nothing.
    pub(super) fn fill(
        &self,
        keys: &[u16],
        (first, seed): (MapCell, Seed),
        codes: &mut [u8],
        decide: impl Fn(u16, u64) -> Option<u8>,
    ) -> Option<()> {
        const BLOCK: usize = 32;
        let seed_at =
            |across: usize| seed.at(MapCell::new(first.column.wrapping_add(across as i32), first.row));
        // Seeds count up along a row, except from column -1 to column 0.
        let (negative, rest) =
            codes.split_at_mut(codes.len().min(first.column.min(0).unsigned_abs() as usize));
        seed_at(0).top_bytes(negative);
        seed_at(negative.len()).top_bytes(rest);
        widely(
            #[inline(always)]
            || self.look_up(keys, codes),
        );
        let (blocks, rest) = codes.as_chunks_mut::<BLOCK>();
        let open =
            |block: &[u8; BLOCK]| (0..BLOCK).fold(0_u32, |open, n| open | u32::from(block[n] == OPEN) << n);
        let settle = |across: usize| decide(keys[across], seed_at(across).draw());
        for (index, block) in blocks.iter_mut().enumerate() {
            let mut open = open(block);
            while open != 0 {
                let n = open.trailing_zeros() as usize;
                (block[n], open) = (settle(index * BLOCK + n)?, open & (open - 1));
            }
        }
        for (across, code) in (blocks.len() * BLOCK..).zip(rest).filter(|(_, code)| **code == OPEN) {
            *code = settle(across)?;
        }
        Some(())
    }

    /// Turns top bytes into codes.
    #[inline(always)]
    fn look_up(&self, keys: &[u16], bytes: &mut [u8]) {
        const BLOCK: usize = 256;
        let (mut places, codes) = ([0_u16; BLOCK], &*self.codes);
        for (bytes, keys) in bytes.chunks_mut(BLOCK).zip(keys.chunks(BLOCK)) {
            let pairs = places.iter_mut().zip(bytes.iter().zip(keys));
            match &self.rows {
                Some(rows) => pairs.for_each(|(place, (&byte, &key))| {
                    *place = u16::from_le_bytes([byte, rows[usize::from(key)]]);
                }),
                None => pairs.for_each(|(place, (&byte, &key))| *place = key << 8 | u16::from(byte)),
            }
            bytes.iter_mut().zip(&places).for_each(|(byte, &place)| *byte = codes[usize::from(place)]);
        }
    }
}
