/// A number for each cell, in the narrowest type that holds the highest. Narrow ones save time too, since each
/// fresh page of memory costs a fault.
#[derive(Clone, Debug)]
pub(crate) enum Codes {
    Bytes(Vec<u8>),
    Shorts(Vec<u16>),
    Longs(Vec<u32>),
}

impl Codes {
    /// Zeros, with room for codes up to `highest`.
    pub(crate) fn zeroed(length: usize, highest: usize) -> Self {
        match highest {
            ..=0xff => Self::Bytes(vec![0; length]),
            0x100..=0xffff => Self::Shorts(vec![0; length]),
            _ => Self::Longs(vec![0; length]),
        }
    }

    #[inline]
    pub(crate) fn get(&self, at: usize) -> usize {
        match self {
            Self::Bytes(codes) => codes[at].into(),
            Self::Shorts(codes) => codes[at].into(),
            Self::Longs(codes) => codes[at] as usize,
        }
    }

    /// Stores a run in which no code is above `highest`.
    pub(crate) fn write(&mut self, at: usize, run: &[u32], highest: usize) {
        if let Self::Bytes(codes) = self
            && highest > u8::MAX.into()
        {
            *self = Self::Shorts(codes.iter().map(|&code| code.into()).collect());
        }
        if let Self::Shorts(codes) = self
            && highest > u16::MAX.into()
        {
            *self = Self::Longs(codes.iter().map(|&code| code.into()).collect());
        }
        match self {
            Self::Bytes(codes) => codes[at..].iter_mut().zip(run).for_each(|(to, &code)| *to = code as u8),
            Self::Shorts(codes) => codes[at..].iter_mut().zip(run).for_each(|(to, &code)| *to = code as u16),
            Self::Longs(codes) => codes[at..][..run.len()].copy_from_slice(run),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Codes;

    #[test]
    fn every_code_outlives_every_widening() {
        let written = [1, 255, 256, 65_535, 65_536, u32::MAX];
        for first in 0..written.len() {
            for skipped in 0..written.len() {
                let (mut codes, mut expected) = (Codes::zeroed(6, written[first] as usize), [0; 6]);
                for at in (0..written.len()).filter(|&at| at == 0 || at > skipped) {
                    codes.write(at, &written[at..=at], written[at] as usize);
                    expected[at] = written[at] as usize;
                    assert_eq!(std::array::from_fn(|at| codes.get(at)), expected);
                }
            }
        }
    }
}
