//! Ids are hashes of names. So they need no table to look up, can be constants, and stay the same
//! whatever else a reload adds or removes.

/// Names a clip without a string. The same name and facing give the same id in every sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClipId(u64);

impl ClipId {
    /// The unnamed clip over all of a sheet's frames.
    pub const WHOLE: Self = Self(0);

    /// The id of the first clip with exactly this name and facing.
    pub const fn new(name: &str, facing: Option<&str>) -> Self {
        let named = hash(START, name.as_bytes());
        match facing {
            // No UTF-8 has this byte, so a name cannot pass for a name and a facing.
            Some(facing) => Self(hash(hash(named, &[0xff]), facing.as_bytes())),
            None => Self(named),
        }
    }

    /// The id for the next clip that would have this one.
    pub(crate) const fn successor(self) -> Self {
        Self(hash(self.0, &[0xfe]))
    }
}

/// Names a slice without a string. A `&str` converts to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SliceId(u64);

impl SliceId {
    /// The id of the first slice with this name.
    pub const fn new(name: &str) -> Self {
        Self(hash(START, name.as_bytes()))
    }

    pub(crate) const fn successor(self) -> Self {
        Self(hash(self.0, &[0xfe]))
    }
}

impl From<&str> for SliceId {
    fn from(name: &str) -> Self {
        Self::new(name)
    }
}

impl From<&String> for SliceId {
    fn from(name: &String) -> Self {
        Self::new(name)
    }
}

const START: u64 = 0xcbf2_9ce4_8422_2325;

/// 64-bit FNV-1a.
const fn hash(mut state: u64, mut bytes: &[u8]) -> u64 {
    while let [first, rest @ ..] = bytes {
        state = (state ^ *first as u64).wrapping_mul(0x0100_0000_01b3);
        bytes = rest;
    }
    state
}
