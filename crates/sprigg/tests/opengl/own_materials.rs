//! Single tiles and whole images that carry a material.

use crate::maps::stripes;
use crate::rig::*;

fn swapping(stage: &mut Stage<'_>) -> Material {
    stage.shade("uniform sampler2D image;", "texture(image, uv).grba", recipe([sampler("image")])).unwrap()
}

#[test]
fn a_tile_or_an_image_draws_with_its_own_material_unless_the_draw_has_another() {
    on_each_gl(|stage| {
        let (own, other, green) = (swapping(stage), stage.textured(), stage.texture("g"));
        let (_, _, [tiles]) = stripes(stage, Some(own.clone()));
        let image = stage.catalog.add_image(green, Anchor::Center, Some(own)).unwrap();
        for (style, expected) in [(Style::new(), "gr"), (Style::new().material(&other), "rg")] {
            let picture = stage.paint(2, 1, |p| {
                let mut p = p.styled(&style)?;
                assert!(p.tile(tiles.id(), CellIndex(2), at(0.5, 0.5)).is_err());
                p.tile(tiles.id(), CellIndex(0), at(0.5, 0.5))?;
                p.sprite(image.id(), FIRST, at(1.5, 0.5))
            });
            assert_eq!(text(&picture), expected);
        }
    });
}

#[test]
fn a_material_draws_nothing_at_a_placement_that_is_not_finite() {
    on_each_gl(|stage| {
        let (style, dot) = (Style::new().material(&swapping(stage)), stage.sprite("r"));
        for (n, expected) in [(1.0, "g"), (f32::NAN, "."), (f32::INFINITY, "."), (f32::NEG_INFINITY, ".")] {
            for placement in [at(n - 1.0, 0.0), at(0.0, 0.0).scale(n), at(0.0, 0.0).scale_xy(1.0, n)] {
                assert_eq!(text(&stage.show([1, 1], &dot, &style, placement)), expected, "{placement:?}");
            }
        }
    });
}
