use sprigg_grid::{PixelSize, WorldPoint, WorldRect};
use sprigg_material::Sampling;
use sprigg_pixels::{Color, Image};
use sprigg_render::backend::{Content, Recorder, Recording};
use sprigg_render::{Backend, Camera, Catalog, DrawList, Order, Output, Painter, Pass, RenderError};

/// For each draw call, the x of each sprite or rectangle in it.
fn calls(draw: impl FnOnce(&mut Painter<'_>) -> Result<(), RenderError>) -> Vec<Vec<f32>> {
    let mut list = DrawList::new(&Catalog::new());
    draw(&mut list.pass(Pass::new(&Camera::new(PixelSize::new(8, 8))))).unwrap();
    let recording = Recording::open(&list, Output::Screen, |_, _| Ok(())).unwrap();
    let batches = recording.passes().flat_map(|pass| pass.batches());
    let places = batches.map(|batch| match batch.content {
        Content::Sprites(sprites) => {
            recording.instances()[sprites.instances].iter().map(|instance| instance.position[0]).collect()
        }
        Content::Triangles(triangles) => recording.vertices()[triangles.vertices]
            .iter()
            .step_by(6)
            .map(|corner| corner.position[0])
            .collect(),
        other => panic!("{other:?}"),
    });
    places.collect()
}

fn square(painter: &mut Painter<'_>, x: f32, y: f32) -> Result<(), RenderError> {
    painter.fill_rect(WorldRect::new(x, y, 1.0, 1.0), Color::WHITE)
}

#[test]
fn shapes_that_sort_side_by_side_share_a_call() {
    let drawn = calls(|painter| {
        square(painter, 9.0, 0.0)?;
        painter.sorted(Order::Y, |painter| {
            [1.0, 3.0, 2.0].into_iter().try_for_each(|y| square(painter, y, y))
        })?;
        square(painter, 8.0, 0.0)
    });
    assert_eq!(drawn, [[9.0, 3.0, 2.0, 1.0, 8.0]]);
}

#[test]
fn a_group_that_fails_after_sorting_leaves_nothing() {
    let drawn = calls(|painter| {
        square(painter, 9.0, 0.0)?;
        let failed = painter.group(|painter| {
            painter
                .sorted(Order::Y, |painter| [1.0, 2.0].into_iter().try_for_each(|y| square(painter, y, y)))?;
            Err::<(), _>(RenderError::StaleId)
        });
        assert!(failed.is_err());
        square(painter, 8.0, 0.0)
    });
    assert_eq!(drawn, [[9.0, 8.0]]);
}

#[test]
fn an_inner_scope_moves_by_the_y_at_which_its_first_draw_sorts() {
    let jumping = calls(|painter| {
        painter.sorted(Order::Y, |painter| {
            painter.sorted(Order::Layer, |parts| square(&mut parts.sort_y(0.0), 1.0, 50.0))?;
            square(painter, 2.0, 10.0)
        })
    });
    assert_eq!(jumping.concat(), [2.0, 1.0]);

    let image = Image::filled(PixelSize::new(4, 4), Color::WHITE);
    let texture = Recorder::new().create_texture(&image, Sampling::CRISP).unwrap();
    let catalog = Catalog::new();
    let wall = catalog.add_image(texture, sprigg_grid::Anchor::BottomLeft, None).unwrap();
    let mut list = DrawList::new(&catalog);
    let mut painter = list.pass(Pass::new(&Camera::new(PixelSize::new(8, 8))));
    let art = (wall.id(), sprigg_sheet::FrameIndex(0));
    let drawn = painter.sorted(Order::Y, |painter| {
        painter.sorted(Order::Layer, |parts| parts.tiled(art, [4.0, 40.0], WorldPoint::ZERO))?;
        square(painter, 2.0, 10.0)
    });
    drawn.unwrap();
    let recording = Recording::open(&list, Output::Screen, |_, _| Ok(())).unwrap();
    let front = recording.passes().flat_map(|pass| pass.batches()).last().unwrap();
    assert!(matches!(front.content, Content::Sprites(_)), "the wall stands in front");
}
