use sprigg_grid::{PixelSize, WorldPoint, WorldRect, WorldVector};
use sprigg_material::Sampling;
use sprigg_pixels::Color;
use sprigg_render::{Camera, DrawList, Painter, Pass, Placement, RenderError, ScreenPoint, Style, Target};

use crate::ScreenEffect;
use crate::effects::{on_screen, onto};

/// How many pixels a [`VirtualScreen`] has. A bare size converts to a fixed one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Resolution {
    /// These, whatever the window.
    Fixed(PixelSize),
    /// This height, and at least this width. A wider window shows more of the world, rather than bars at its sides.
    Widening(PixelSize),
    /// The window's own, for effects over art that is not made of large pixels.
    Window,
}

impl From<PixelSize> for Resolution {
    fn from(size: PixelSize) -> Self {
        Self::Fixed(size)
    }
}

/// How a [`VirtualScreen`] is enlarged. In a window that is too small, it always shrinks to fit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scaling {
    /// By the largest whole number that fits, with bars around it.
    #[default]
    Whole,
    /// As far as it fits. Its pixels blend into each other over about one of the window's, so they stay even and sharp,
    /// and do not shimmer as the camera moves.
    Fit,
}

/// A picture at a resolution of its own, which is put through effects and enlarged to the window. It keeps its own targets,
/// and needs no backend. In each frame: [`resize`](Self::resize), move the camera, draw the [`world`](Self::world), and
/// [`show`](Self::show) it. [The crate's page](crate) has an example.
///
/// ```
/// # use sprigg_looks::{*, render::{*, grid::*, pixels::Color}};
/// # let mut list = DrawList::new(&Catalog::new());
/// let mut screen = VirtualScreen::new(Resolution::Fixed(PixelSize::new(320, 180)));
/// screen.resize(PixelSize::new(1280, 720));
/// screen.world(&mut list, Color::WHITE).fill_circle(WorldPoint::new(90.0, 40.0), 8.0, Color::BLACK)?;
/// screen.show(&mut list, &[ScreenEffect::bloom(0.8, 8.0, 1.0)])?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VirtualScreen {
    /// What it shows. The viewport is this screen's size, and not yours to set. At a whole zoom the view glides between
    /// the screen's pixels, which stay on the world's grid. Make it `pixel_perfect` to move by whole ones.
    pub camera: Camera,
    /// How many pixels it has, from the next `resize` on.
    pub resolution: Resolution,
    /// How it is enlarged, likewise.
    pub scaling: Scaling,
    /// The colour of the window around it.
    pub bars: Color,
    /// How the finished picture is drawn on the window. An effect here runs for each of the window's pixels, as scan lines need.
    pub style: Style,
    window: PixelSize,
    /// Pixels of the window in one of its own.
    scale: f32,
    /// Its pixels beyond each edge, which show as the camera glides.
    margin: u32,
    targets: [Target; 2],
    /// The picture at the nearest whole scale, to be filtered from, unless its scale is whole.
    enlarged: Option<Target>,
}

impl VirtualScreen {
    /// One that is scaled by whole numbers, between black bars. Its camera starts with the world's origin at the bottom left.
    pub fn new(resolution: impl Into<Resolution>) -> Self {
        let resolution = resolution.into();
        let (Resolution::Fixed(window) | Resolution::Widening(window)) = resolution else {
            return Self { resolution, ..Self::new(PixelSize::new(1, 1)) };
        };
        let mut screen = Self {
            camera: Camera::new(window),
            resolution,
            scaling: Scaling::Whole,
            bars: Color::BLACK,
            style: Style::new(),
            window,
            scale: 1.0,
            margin: 0,
            targets: targets(PixelSize::default()),
            enlarged: None,
        };
        screen.resize(window);
        screen
    }

    /// Sets the [scaling](field@Self::scaling).
    #[must_use]
    pub fn scaling(self, scaling: Scaling) -> Self {
        Self { scaling, ..self }
    }

    /// Fits it to a window of so many physical pixels. It costs little, unless something has changed.
    pub fn resize(&mut self, window: PixelSize) {
        let at_least_one = |size: PixelSize| PixelSize::new(size.width.max(1), size.height.max(1));
        self.window = at_least_one(window);
        let mut size = at_least_one(match self.resolution {
            Resolution::Fixed(size) | Resolution::Widening(size) => size,
            Resolution::Window => window,
        });
        let room = sides(self.window);
        let fit = (room.x / size.width as f32).min(room.y / size.height as f32);
        self.scale = if self.scaling == Scaling::Whole && fit >= 1.0 { fit.floor() } else { fit };
        if let Resolution::Widening(_) = self.resolution {
            // Rounded up, it reaches the window's sides. A sliver of a window must not ask for an endless picture.
            size.width =
                ((room.x / self.scale - 1e-3).ceil() as u32).clamp(size.width, size.width.saturating_mul(4));
        }
        if self.resolution == Resolution::Window && self.camera == Camera::new(self.size()) {
            // Until the game moves it, the origin stays at the bottom left.
            self.camera = Camera::new(size);
        }
        (self.camera.viewport, self.margin) = (size, u32::from(self.resolution != Resolution::Window));

        let padded = PixelSize::new(
            size.width.saturating_add(2 * self.margin),
            size.height.saturating_add(2 * self.margin),
        );
        if self.targets[0].size() != padded {
            self.targets = targets(padded);
        }
        let whole = (self.scale.round() as u32).max(1);
        let large = (self.scale.fract() != 0.0)
            .then(|| PixelSize::new(padded.width.saturating_mul(whole), padded.height.saturating_mul(whole)));
        if self.enlarged.as_ref().map(Target::size) != large {
            self.enlarged = large.map(|size| Target::new(size, Sampling::LINEAR));
        }
    }

    /// How many pixels it has now.
    pub const fn size(&self) -> PixelSize {
        self.camera.viewport
    }

    /// How many of the window's pixels one of its own spans.
    pub const fn scale(&self) -> f32 {
        self.scale
    }

    /// Starts the pass that draws the world, on this colour.
    pub fn world<'l>(&self, list: &'l mut DrawList, background: Color) -> Painter<'l> {
        list.pass(self.pass().clear(background))
    }

    /// That pass with no clearing, to give it values or to draw more.
    pub fn pass(&self) -> Pass {
        Pass::new(&self.lens().0).target(&self.targets[0])
    }

    /// Puts the picture through these effects in order, and draws it on the list's output. Gives a painter for an interface
    /// on top, through the [`interface`](Self::interface) camera: its text and shapes are as sharp as the window is.
    ///
    /// # Errors
    /// If the values of a custom effect do not suit it.
    pub fn show<'l>(
        &self,
        list: &'l mut DrawList,
        effects: &[ScreenEffect<'_>],
    ) -> Result<Painter<'l>, RenderError> {
        let ((lens, glide), mut targets) = (self.lens(), self.targets.each_ref());
        effects.iter().try_for_each(|effect| effect.apply(list, &mut targets, &lens))?;
        let (mut picture, padded) = (targets[0], sides(targets[0].size()));
        if let Some(large) = &self.enlarged {
            let placement =
                Placement::at([0.0, large.size().height as f32]).scale(large.size().width as f32 / padded.x);
            onto(list, large, true).image(picture, placement)?;
            picture = large;
        }

        let (window, area, margin) = (Camera::new(self.window), self.area(), self.margin as f32);
        let corner = area.min + (glide + WorldVector::new(-margin, padded.y - margin)) * self.scale;
        let corner = if self.enlarged.is_some() { corner } else { corner.round() };
        let placement = Placement::at(corner).scale(self.scale * padded.x / picture.size().width as f32);
        let mut painter = list.pass(Pass::new(&window).clear(self.bars));
        let visible = WorldRect { min: area.min, max: area.max.round() };
        painter.scissored(window.scissor(visible)?).styled(&self.style)?.image(picture, placement)?;
        Ok(list.pass(Pass::new(&self.interface())))
    }

    /// A camera for the whole window whose unit is one of this screen's pixels, with the origin at this screen's bottom
    /// left. Its `to_world` maps the pointer to the interface.
    pub fn interface(&self) -> Camera {
        let mut camera = Camera::screen(self.window, self.scale);
        camera.center -= self.area().min.to_vector() / self.scale;
        camera
    }

    /// The point of the world under a point of the window, unless that is on a bar.
    pub fn to_world(&self, point: ScreenPoint) -> Option<WorldPoint> {
        let (at, size) = (self.interface().to_world(point), sides(self.size()));
        let own = ScreenPoint::new(at.x, size.y - at.y);
        // A pointer on the first row or column must not be lost to rounding.
        let is_inside = (-1e-3..size.x).contains(&own.x) && (-1e-3..size.y).contains(&own.y);
        is_inside.then(|| self.camera.to_world(own))
    }

    /// Where a point of the world shows in the interface, as for a name over a head.
    pub fn to_interface(&self, point: WorldPoint) -> WorldPoint {
        on_screen(&self.camera, point)
    }

    /// In the window's pixels, from its bottom left.
    fn area(&self) -> WorldRect {
        let size = sides(self.size()) * self.scale;
        let spare = (sides(self.window) - size) / 2.0;
        WorldRect::new((spare.x + 1e-3).floor(), (spare.y + 1e-3).floor(), size.x, size.y)
    }

    /// The camera that draws into the target, and the part of a pixel by which its picture must then move.
    fn lens(&self) -> (Camera, WorldVector) {
        let (mut lens, margin) = (self.camera, self.margin as f32);
        lens.viewport = self.targets[0].size();
        lens.pixel_perfect |= self.margin > 0 && lens.zoom.fract() == 0.0;
        let [wanted, drawn] = [&self.camera, &lens].map(|camera| on_screen(camera, WorldPoint::ZERO));
        let glide = wanted - drawn + WorldVector::new(margin, margin);
        (lens, if glide.length() <= 1.0 { glide } else { WorldVector::ZERO })
    }
}

fn targets(size: PixelSize) -> [Target; 2] {
    [(); 2].map(|()| Target::new(size, Sampling::CRISP))
}

fn sides(size: PixelSize) -> WorldVector {
    WorldVector::new(size.width as f32, size.height as f32)
}
