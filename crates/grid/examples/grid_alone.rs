//! Cuts a sheet into frames, and makes the vertices that a renderer of your own would draw.
//!
//! `cargo run -p sprigg-grid --example grid_alone`

use std::error::Error;

use sprigg_grid::{Anchor, Angle, Grid, PixelSize, Quad, Transform, WorldPoint};

fn main() -> Result<(), Box<dyn Error>> {
    // Frames of 16 x 24 with a pixel between them, as many as the image holds.
    let image = PixelSize::new(67, 49);
    let grid = Grid::builder(PixelSize::new(16, 24)).spacing(1, 1).fill(image, 0).build()?;
    println!("An image of {image} holds {} rows of {} frames.", grid.rows(), grid.columns());

    let walk = grid.view(1, 0, 1, 4).ok_or("the sheet has no second row")?;
    println!("\nThe walk is the second row:");
    for (cell, rect) in walk.cells().filter_map(|cell| Some((cell, grid.cell_rect(cell)?))) {
        println!("  frame {cell} is {rect}");
    }

    let rect = walk.cell(0, 0).and_then(|cell| grid.cell_rect(cell)).ok_or("the walk is empty")?;
    let quad = Quad::new(rect, image, Anchor::BottomCenter)?;
    let fallen =
        Transform::translation(WorldPoint::new(100.0, 40.0)) * Transform::rotation(Angle::from_degrees(90.0));
    println!("\nIts first frame as a triangle strip, fallen over with its feet at (100, 40):");
    for vertex in quad.strip() {
        let ([x, y, _], [u, v]) = (vertex.position, vertex.uv);
        let WorldPoint { x, y } = fallen.point(WorldPoint::new(x, y));
        println!("  position ({x:3.0}, {y:2.0}), uv ({u:.3}, {v:.3})");
    }

    if let Err(error) = grid.quads(PixelSize::new(64, 48), Anchor::Center.into()) {
        println!("\nA smaller image is refused: {error}");
    }
    Ok(())
}
