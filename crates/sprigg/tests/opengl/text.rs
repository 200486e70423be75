//! Text through materials and effects.

use sprigg::render::Value;
use sprigg::render::backend::Content;

use crate::blocks::{CRISP, blocks, paged};
use crate::rig::*;

const LIL: &str = "w..w.w.. ww.w.ww.";

fn show(
    stage: &mut Stage<'_>,
    draw: impl FnOnce(&mut Painter<'_>) -> Result<(), RenderError>,
) -> (String, usize) {
    let (picture, stats) = stage.paint_through(&Camera::new(PixelSize::new(8, 2)), draw);
    (text(&picture), stats.draw_calls)
}

fn tinting(stage: &mut Stage<'_>, topology: Topology, color: &str) -> Material {
    let mut culled = State::new(Blend::StraightAlpha);
    culled.cull = Cull::Back;
    let recipe = recipe_for(VertexLayout::PositionUv, topology, [sampler("image")]).state(culled);
    stage
        .shade("uniform sampler2D image;", &format!("texture(image, uv) * vec4({color}, 1)"), recipe)
        .unwrap()
}

#[test]
fn a_material_takes_a_call_for_each_glyph_or_for_each_run_on_a_page() {
    on_each_gl(|stage| {
        for topology in [Topology::TriangleStrip, Topology::Triangles] {
            let red = tinting(stage, topology, "1, 0, 0");
            for (string, expected, runs) in [("LIL", "r..r.r.. rr.r.rr.", 3), ("IIL", "r.r.r... r.r.rr..", 2)]
            {
                let label = Label::upload(stage.backend, &paged(string, &CRISP)).unwrap().with_material(&red);
                assert_eq!(show(stage, |p| p.label(&label, at(0.0, 0.0))), (expected.into(), 3));
                let joined = label.with_joined_runs();
                assert_eq!(show(stage, |p| p.label(&joined, at(0.0, 0.0))), (expected.into(), runs));
            }
        }
    });
}

#[test]
fn a_styles_material_effect_or_blend_beats_a_labels_material() {
    on_each_gl(|stage| {
        let [red, green] = ["1, 0, 0", "0, 1, 0"].map(|color| tinting(stage, Topology::TriangleStrip, color));
        let effect = stage.effect("", "texel * tint * value");
        let label = Label::upload(stage.backend, &blocks().prepare("LIL", &CRISP).unwrap())
            .unwrap()
            .with_material(&red);
        for (style, letter, calls) in [
            (Style::new().material(&green), "g", 3),
            (Style::new().effect(&effect), "b", 1),
            (Style::new().blend(Blend::Additive), "w", 1),
        ] {
            let (expected, at) = ((LIL.replace('w', letter), calls), at(0.0, 0.0).value(BLUE));
            assert_eq!(show(stage, |p| p.styled(&style)?.label(&label, at)), expected);
            assert_eq!(show(stage, |p| p.styled(&style)?.text("LIL", &blocks(), &CRISP, at)), expected);
        }
    });
}

#[test]
fn a_material_gets_each_scaled_pen_through_the_callers_model() {
    on_each_gl(|stage| {
        let model = Transform { origin: WorldPoint::new(1.0, 0.0), ..Transform::scale(0.5, 0.5) };
        let style = Style::new().material(&stage.textured()).scale(2.0).model(model.to_matrix());
        let label = Label::upload(stage.backend, &paged("I II", &CRISP)).unwrap();
        for (label, expected) in [(label.clone(), &[1.0, 5.0, 7.0][..]), (label.with_joined_runs(), &[1.0])] {
            let mut list = DrawList::new(&stage.catalog);
            list.pass(pass(8, 2)).styled(&style).unwrap().label(&label, at(0.0, 0.0)).unwrap();
            assert_eq!(text(&stage.play(&list, PixelSize::new(8, 2)).0), ".w...w.w .w...w.w");

            let models = list.batches().map(|batch| match batch.content {
                Content::Packet(packet) => packet.uniforms[2].value.clone(),
                other => panic!("{other:?} is not a packet"),
            });
            let at = |&x| Value::from(Transform { origin: WorldPoint::new(x, 0.0), ..model }.to_matrix());
            assert_eq!(models.collect::<Vec<_>>(), expected.iter().map(at).collect::<Vec<_>>());
        }
    });
}

#[test]
fn a_material_needs_an_image_key_and_a_failure_records_nothing() {
    on_each_gl(|stage| {
        let material = stage.shade("uniform sampler2D page;", "texture(page, uv)", recipe([sampler("page")]));
        let style = Style::new().material(&material.unwrap());
        let label = Label::upload(stage.backend, &paged("LIL", &CRISP)).unwrap();
        let keyed = style.clone().image_as("page", 2);
        assert_eq!(show(stage, |p| p.styled(&keyed)?.label(&label, at(0.0, 0.0))), (LIL.into(), 3));

        let own_page = one("page", ImageBinding::new(&label.pages()[0], 1));
        for (style, expected) in [
            (style.clone(), RenderError::NoImageParameter("image".into())),
            (style.clone().image_as("", 0), MaterialError::EmptyKey.into()),
            (style.without_image().values(own_page.clone()), RenderError::TextNeedsImage),
            (keyed.values(own_page), MaterialError::RepeatedKey("page".into()).into()),
        ] {
            let shown = show(stage, |p| {
                assert_eq!(p.styled(&style)?.label(&label, at(0.0, 0.0)), Err(expected.clone()));
                assert_eq!(p.styled(&style)?.text("L", &blocks(), &CRISP, at(0.0, 0.0)), Err(expected));
                Ok(())
            });
            assert_eq!(shown, ("........ ........".into(), 0));
        }
    });
}

#[test]
fn packets_keep_the_pages_and_material_of_a_label_that_is_dropped() {
    on_each_gl(|stage| {
        let mut list = DrawList::new(&stage.catalog);
        let label =
            Label::upload(stage.backend, &paged("LIL ", &CRISP)).unwrap().with_material(&stage.textured());
        list.pass(pass(8, 2)).label(&label, at(0.0, 0.0)).unwrap();
        drop(label);
        let (picture, stats) = stage.play(&list, PixelSize::new(8, 2));
        assert_eq!((text(&picture), stats.draw_calls), (LIL.into(), 3));
    });
}
