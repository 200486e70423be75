//! The island's colours, and the letters that stand for them in pixel maps.

use image::Rgba;

pub(super) type Color = Rgba<u8>;

macro_rules! palette {
    ($($letter:literal $name:ident $rgba:literal,)*) => {
        $(pub(super) const $name: Color = Rgba(u32::to_be_bytes($rgba));)*

        /// The colour that `letter` stands for in a pixel map.
        pub(super) fn color_of(letter: char) -> Color {
            match letter {
                $($letter => $name,)*
                _ => panic!("{letter:?} is not in the palette"),
            }
        }
    };
}

palette! {
    '.' CLEAR       0x0000_0000,
    '_' SHADOW      0x2428_5048,
    '~' MIST        0xFFFA_F090,
    'k' INK         0x4029_3AFF,
    'w' WHITE       0xFFFA_F0FF,
    'W' CREAM       0xFAE9_C8FF,
    'v' LINEN       0xE0C3_A0FF,
    'n' PINEWOOD    0xDDA5_6AFF,
    'N' OAKWOOD     0xB577_4CFF,
    'm' BARK        0x8450_3EFF,
    'M' PEAT        0x5E39_38FF,
    'r' RED         0xE860_4CFF,
    'R' BRICK       0xB540_45FF,
    'o' ORANGE      0xF794_4DFF,
    'O' RUST        0xD868_38FF,
    'y' YELLOW      0xFFDE_73FF,
    'Y' GOLD        0xEBAC_48FF,
    's' SKIN        0xFFCD_A5FF,
    'p' PETAL       0xFFDD_E1FF,
    'P' PINK        0xF9AD_C0FF,
    'q' ROSE        0xDE7C_A0FF,
    'Q' PLUM        0x9448_72FF,
    '1' LIME        0xC3E0_72FF,
    '2' GRASS       0x9CCB_5EFF,
    '3' LEAF        0x78B6_52FF,
    '4' FERN        0x5199_50FF,
    '5' MOSS        0x3675_52FF,
    '6' FOREST      0x254E_48FF,
    'c' SKY         0xA5CF_F0FF,
    'b' BLUE        0x6495_D6FF,
    'B' NAVY        0x4463_A8FF,
    'g' PEBBLE      0xD9D2_CEFF,
    'G' STONE       0xA8A1_AEFF,
    'h' SLATE       0x7770_8CFF,
    'a' SAND        0xF7E0_A6FF,
    'A' DUNE        0xE9C8_8EFF,
    'd' DIRT        0xE3BC_7EFF,
    'D' CLAY        0xCB9C_66FF,
    'l' LAGOON      0x93E0_D2FF,
    't' SHALLOWS    0x5BC6_CCFF,
    'T' SHELF       0x45AB_C4FF,
    'u' DEEP        0x3890_BAFF,
}
