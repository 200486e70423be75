//! Conversions to and from other crates' points and vectors.

use crate::{WorldPoint, WorldVector};

macro_rules! both_ways {
    ($($feature:literal: $ours:ty, $theirs:ty;)+) => {$(
        #[cfg(feature = $feature)]
        impl From<$theirs> for $ours {
            fn from(value: $theirs) -> Self {
                Self::new(value.x, value.y)
            }
        }

        #[cfg(feature = $feature)]
        impl From<$ours> for $theirs {
            fn from(value: $ours) -> Self {
                [value.x, value.y].into()
            }
        }
    )+};
}

both_ways! {
    "mint-0_5": WorldPoint, mint::Point2<f32>;
    "mint-0_5": WorldVector, mint::Vector2<f32>;
    "glam-0_34": WorldPoint, glam::Vec2;
    "glam-0_34": WorldVector, glam::Vec2;
}

#[cfg(all(test, feature = "mint-0_5", feature = "glam-0_34"))]
mod tests {
    use super::*;

    #[test]
    fn each_keeps_its_axes() {
        assert_eq!(
            glam::Vec2::from(WorldPoint::from(mint::Point2 { x: 1.0, y: 2.0 })),
            glam::Vec2::new(1.0, 2.0)
        );
        assert_eq!(
            mint::Vector2::from(WorldVector::from(glam::Vec2::new(1.0, 2.0))),
            mint::Vector2 { x: 1.0, y: 2.0 }
        );
    }
}
