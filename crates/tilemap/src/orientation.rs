/// The shape of a map's cells, and how they fit together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Orientation {
    /// Rectangles in rows and columns.
    Orthogonal(RenderOrder),
    /// Diamonds. Columns grow down to the right, and rows down to the left.
    Isometric {
        /// Moves the map to the right, so that the left tip of this many rows lies at x = 0.
        rows: u32,
    },
    /// Diamonds that fill a rectangle, with every second row or column shifted by half a cell.
    Staggered(Stagger),
    /// Hexagons, with every second row or column shifted by half a cell.
    Hexagonal {
        /// What is shifted.
        stagger: Stagger,
        /// The length in pixels of the sides that are level or upright.
        side: u32,
    },
    /// Parallelograms. Tiles' pictures are not sheared: each stands on its cell's bottom-left corner.
    Oblique {
        /// How they overlap.
        order: RenderOrder,
        /// The pixels by which each row moves right, and by which each column moves down.
        skew: [i32; 2],
    },
}

impl Orientation {
    /// Its name in Tiled's files, such as `isometric`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Orthogonal(_) => "orthogonal",
            Self::Isometric { .. } => "isometric",
            Self::Staggered(_) => "staggered",
            Self::Hexagonal { .. } => "hexagonal",
            Self::Oblique { .. } => "oblique",
        }
    }
}

/// The order in which an orthogonal or oblique map's cells are drawn, which matters where tiles overlap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum RenderOrder {
    /// Each row from the left; rows from the top.
    #[default]
    RightDown,
    /// Each row from the left; rows from the bottom.
    RightUp,
    /// Each row from the right; rows from the top.
    LeftDown,
    /// Each row from the right; rows from the bottom.
    LeftUp,
}

/// Which rows are shifted right, or which columns down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Stagger {
    /// Tiled's axis `y` and index `odd`. Hexagons have pointed tops.
    #[default]
    OddRows,
    /// Tiled's axis `y` and index `even`.
    EvenRows,
    /// Tiled's axis `x` and index `odd`. Hexagons have flat tops.
    OddColumns,
    /// Tiled's axis `x` and index `even`.
    EvenColumns,
}

impl Stagger {
    pub(crate) const fn shifts(self, lane: i64) -> bool {
        (lane & 1 == 1) == matches!(self, Self::OddRows | Self::OddColumns)
    }

    /// Turns (x, y) into (from lane to lane, along a lane), and back.
    pub(crate) fn by_lane<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self.is_columns() { [x, y] } else { [y, x] }
    }

    pub(crate) const fn is_columns(self) -> bool {
        matches!(self, Self::OddColumns | Self::EvenColumns)
    }
}
