//! A small pack with something of everything, and random sheets.
//!
//! A fixture holds what [`small`] makes, so give anything new a sample of its own.

use std::collections::BTreeMap;
use std::num::NonZeroU64;
use std::sync::Arc;
use std::time::Duration;

use sprigg_animation::{Repeat, Shift, Step, Timeline};
use sprigg_autotile::{
    BitmaskRule, Direction, Neighborhood, Terrain, TerrainId, WangKind, WangRule, WangTile,
};
use sprigg_diagnostic::Diagnostic;
use sprigg_grid::{
    CellIndex, Grid, GridLayout, PageIndex, Pivot, PixelPoint, PixelRect, PixelSize, WorldVector,
};
use sprigg_material::*;
use sprigg_pack::{AtlasUse, FontFace, FontModel, OutlineFont, Pack, PackedAsset, PackedMaterial, Page};
use sprigg_pixels::{Color, HitMask, Image, Silhouette};
use sprigg_sheet::*;
use sprigg_source::Limits;
use sprigg_text::{Bank, BitmapFont, BitmapGlyph, BitmapRules};
use sprigg_tilemap::{TileAnimation, Tileset};

const SIZE: PixelSize = PixelSize::new(16, 16);

pub(crate) fn read(bytes: &[u8]) -> Result<Pack, Diagnostic> {
    Pack::from_bytes("small.sprigg", bytes, &Limits::default())
}

/// A linear congruential generator.
pub(crate) struct Dice(pub u64);

impl Dice {
    pub(crate) fn below(&mut self, limit: u32) -> u32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as u32 % limit
    }

    fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        (self.below(3) > 0).then(|| make(self))
    }

    fn several<T>(&mut self, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.below(4)).map(|_| make(self)).collect()
    }

    fn word(&mut self) -> String {
        ["a", "walk", "é\n", "東"][self.below(4) as usize].into()
    }

    fn property(&mut self, depth: u32) -> Property {
        match self.below(if depth == 0 { 4 } else { 6 }) {
            0 => Property::Bool(self.below(2) == 0),
            1 => Property::Integer(i128::MIN + i128::from(self.below(9))),
            2 => Property::Float(f64::from(self.below(99)) / 7.0),
            3 => Property::String(self.word()),
            4 => Property::List(self.several(|dice| dice.property(depth - 1))),
            _ => Property::Map(self.properties(depth - 1)),
        }
    }

    fn properties(&mut self, depth: u32) -> BTreeMap<String, Property> {
        self.several(|dice| (dice.word(), dice.property(depth))).into_iter().collect()
    }

    fn data(&mut self) -> UserData {
        let mut data = UserData::default();
        (data.text, data.color) =
            (self.maybe(Self::word), self.maybe(|dice| Color::rgba(1, 2, 3, dice.below(256) as u8)));
        data.properties = self.properties(2);
        data
    }

    fn timeline(&mut self, frames: u32) -> Timeline<FrameIndex> {
        let counted = Repeat::Steps(NonZeroU64::MIN.saturating_add(self.below(9).into()));
        let repeat = [Repeat::Once, Repeat::Forever, counted][self.below(3) as usize];
        let steps = (0..=self.below(3)).map(|_| {
            Step::new(FrameIndex(self.below(frames)), Duration::from_secs(1) / (1 + self.below(60)))
        });
        Timeline::new(steps, repeat).unwrap()
    }

    fn picture(&mut self) -> Picture {
        let rect = PixelRect::new(self.below(8), self.below(8), 1 + self.below(8), 1 + self.below(8));
        let mut picture = Picture::new(PageIndex(self.below(2)), rect);
        if self.below(2) == 0 {
            picture = picture.turned();
        }
        match self.below(3) {
            0 => picture,
            1 => picture.trimmed(PixelPoint::ZERO, picture.logical_size()),
            _ => picture.trimmed(PixelPoint::new(self.below(8), self.below(8)), SIZE),
        }
    }

    /// On two pages, the second twice as wide as the first.
    pub(crate) fn sheet(&mut self) -> Sheet {
        let mut builder = Sheet::builder();
        builder.add_page(SIZE);
        builder.add_page(PixelSize::new(32, 16));
        let pictures: Vec<_> = (0..=self.below(3)).map(|_| builder.add_picture(self.picture())).collect();
        let (directions, frames, is_timed) = (1 + self.below(3), 1 + self.below(4), self.below(2) == 0);
        builder.set_direction_count(directions as u16);
        for _ in 0..directions * frames {
            let pivot = Pivot::new(self.below(9) as f32 / 7.0, -0.25);
            let mut frame = Frame::new(pictures[self.below(pictures.len() as u32) as usize], pivot);
            frame.duration = is_timed.then(|| Duration::from_secs(3) / (1 + self.below(60)));
            frame.motion = Shift::new(self.below(9) as i32 - 4, -7);
            (frame.name, frame.marks) = (self.maybe(Self::word), self.several(Self::word));
            builder.add_frame(frame);
        }
        for _ in 0..self.below(6) {
            if self.below(2) == 0 {
                let clip = Clip::new(self.word(), self.timeline(frames));
                builder.add_clip(self.maybe(Self::word).into_iter().fold(clip, Clip::with_facing));
            } else {
                let tag = Tag::new(self.word(), FrameIndex(self.below(frames))..=FrameIndex(frames - 1));
                let mut tag =
                    tag.with_order(PlayOrder::ALL[self.below(4) as usize]).with_repeat(self.below(3));
                tag.data = self.data();
                builder.add_tag(tag);
            }
        }
        for _ in 0..self.below(3) {
            let keys = [(); 2].map(|()| {
                let mut key =
                    SliceKey::new(FrameIndex(self.below(frames)), CanvasRect::new(-1, 2, self.below(4), 5));
                key.center = self.maybe(|_| CanvasRect::new(1, -2, 3, 4));
                key.pivot = self.maybe(|_| CanvasPoint::new(-6, 7));
                key
            });
            builder.add_slice(Slice::new(self.word(), keys).with_data(self.data()));
        }
        builder.set_role(self.maybe(Self::word), self.maybe(Self::word));
        builder.set_data(self.data());
        if self.below(2) == 0 {
            builder.set_layout(layout());
        }
        let mut sheet = builder.build().unwrap();
        self.shape(&mut sheet);
        sheet
    }

    fn shape(&mut self, sheet: &mut Sheet) {
        for picture in sheet.all_frames().iter().map(|frame| frame.picture).collect::<Vec<_>>() {
            let size = sheet.pictures()[picture.0 as usize].content().size();
            if self.below(2) == 0 {
                let image = Image::from_fn(size, |_| Color::rgba(0, 0, 0, self.below(256) as u8));
                sheet.set_mask(picture, HitMask::new(&image, 127)).unwrap();
            }
            if self.below(2) == 0 {
                let corners =
                    vec![PixelPoint::ZERO, PixelPoint::new(size.width, 0), PixelPoint::new(0, size.height)];
                sheet
                    .set_silhouette(picture, Silhouette::from_parts(size, corners, vec![0, 1, 2]).unwrap())
                    .unwrap();
            }
        }
    }
}

fn layout() -> GridLayout {
    let grid =
        Grid::builder(PixelSize::new(3, 2)).origin(PixelPoint::new(1, 2)).spacing(1, 3).rows(2).columns(3);
    let mut layout = GridLayout::new(grid.build().unwrap());
    layout.add_view("doors", layout.grid().view(0, 1, 2, 1).unwrap()).unwrap();
    layout.add_orientation("fallen", CellIndex(4)).unwrap();
    layout
}

fn tileset() -> Tileset {
    let mut builder = Tileset::builder(layout());
    builder.set_pivot(Pivot::new(0.25, 1.0));
    builder.add_animation(TileAnimation::new(
        "sea",
        CellIndex(1),
        Dice(1).timeline(6).map(|at| CellIndex(at.0)),
    ));
    let mut sand = Terrain::new(TerrainId(7), "sand");
    (sand.color, sand.probability, sand.representative) = (Some([9, 8, 7, 6]), 0.5, Some(CellIndex(2)));
    for (name, kind, slots) in [
        ("shore", WangKind::Corner, [0, 7, 0, 0, 0, 7, 0, 0]),
        ("road", WangKind::Edge, [7, 0, 0, 0, 0, 0, 7, 0]),
    ] {
        let tile = WangTile::new(CellIndex(3), slots).with_weight(2.5);
        builder.add_rule(name, WangRule::new(kind, [sand.clone()], [tile]).unwrap());
    }
    for (name, kind) in [("fence", Neighborhood::Four), ("wall", Neighborhood::Eight)] {
        let rule = BitmaskRule::new(kind, [Direction::West, Direction::North], [(2, CellIndex(5))]);
        builder.add_rule(name, rule.unwrap());
    }
    builder.build().unwrap()
}

fn material() -> MaterialRecipe {
    let mut state = State::new(Blend::Additive);
    (state.depth, state.depth_write, state.cull) = (Depth::LessEqual, true, Cull::Back);
    let scalars =
        [Payload::Null, Payload::Bool(true), Payload::Integer(-5), Payload::Float(0.1), "u_image".into()];
    let mut builder = MaterialRecipe::builder(VertexLayout::PositionUvColor, Topology::TriangleStrip)
        .state(state)
        .parameter(Parameter::engine("view", Semantic::View))
        .parameter(Parameter::new("image", ParameterType::Sampler2d).optional())
        .parameter(Parameter::new("ramp", ParameterType::Float).array_of(2))
        .default_value("ramp", Literal::array([0.5, 2.0]))
        .sampling("image", Sampling::LINEAR)
        .binding("opengl", Payload::map([("all", Payload::List(scalars.into()))]));
    for (ty, value) in [
        (ParameterType::Int, Literal::Int(-3)),
        (ParameterType::Uint, Literal::Uint(3)),
        (ParameterType::Bool, Literal::Bool(true)),
        (ParameterType::Vec2, [1.0, 2.0].into()),
        (ParameterType::Vec3, [1.0, 2.0, 3.0].into()),
        (ParameterType::Vec4, [1.0, 2.0, 3.0, 4.0].into()),
        (ParameterType::Mat4, Literal::Mat4(std::array::from_fn(|at| at as f32))),
    ] {
        builder = builder.parameter(Parameter::new(ty.name(), ty).with_default(value));
    }
    builder.build().unwrap()
}

pub(crate) fn bitmap_font(rules: BitmapRules, page: Option<Image>) -> FontModel {
    let mut builder = BitmapFont::builder(7.0, 9.5);
    builder.set_name("Tiny");
    builder.set_base(6.0);
    builder.set_rules(rules);
    let page = builder.add_page(page);
    let glyph = BitmapGlyph::new('A', 2.5).with_picture(
        page,
        PixelRect::new(1, 0, 1, 1),
        WorldVector::new(-1.0, 3.0),
    );
    builder.add_glyph(glyph);
    builder.add_kerning('A', '東', -0.5);
    if rules == BitmapRules::TwoBank {
        builder.add_glyph(glyph.with_bank(Bank::Alternate));
    }
    FontModel::Bitmap(builder.build().unwrap())
}

/// The pages of a [`Dice::sheet`].
pub(crate) fn pages() -> [Arc<Page>; 2] {
    let stripes = |size| Image::from_fn(size, |at| Color::rgba(at.y as u8 / 4, 20, 30, 200));
    [Page::packed(stripes(SIZE), AtlasUse::new("map", 3, 100)), Page::whole(stripes(PixelSize::new(32, 16)))]
        .map(Arc::new)
}

pub(crate) fn small() -> Pack {
    let (mut pack, [packed, whole]) = (Pack::default(), pages());
    pack.sampling = Sampling::SMOOTH;
    let is_rich = |sheet: &Sheet| {
        let (first, clips) = (FrameIndex(0), sheet.clips());
        let has_shape = sheet.mask(first).is_some() && sheet.silhouette(first).is_some();
        let has_clips =
            clips.iter().any(|it| it.tag().is_some()) && clips.iter().any(|it| it.facing().is_some());
        has_shape
            && has_clips
            && sheet.direction_count() == 2
            && sheet.slices().len() == 1
            && sheet.layout().is_some()
    };
    let mut hero = PackedAsset::new((0..9999).map(|seed| Dice(seed).sheet()).find(is_rich).unwrap(), pages());
    hero.material = Some("fx:glow".into());
    let moved =
        tileset().repacked([SIZE], (0..6).map(|at| (PageIndex(0), PixelPoint::new(at, 2 * at)))).unwrap();
    pack.assets.insert("game:hero".into(), hero);
    pack.assets.insert("game:ground".into(), PackedAsset::new(tileset(), [whole.clone()]));
    pack.assets.insert("game:moved".into(), PackedAsset::new(moved, [packed]));
    let stages =
        [("a.vert", "vertex"), ("a.frag", "fragment")].map(|(name, text)| ShaderSource::new(name, text));
    pack.programs.insert("fx:main".into(), ProgramRecipe::new(stages[0].clone(), stages[1].clone()));
    pack.materials.insert("fx:glow".into(), PackedMaterial::new("fx:main", material()));
    pack.images.insert("ui/logo.png".into(), whole);
    pack.images
        .insert("ui/dot.png".into(), Page::whole(Image::filled(PixelSize::new(1, 1), Color::WHITE)).into());
    let mut title = OutlineFont::new([FontFace::new(*b"serif", 2), FontFace::new(*b"sans", 0)]);
    title.last_resort = false;
    pack.fonts.insert("ui:title".into(), FontModel::Outline(title));
    pack.fonts.insert("ui:body".into(), FontModel::Outline(OutlineFont::new([FontFace::new(*b"sans", 1)])));
    let strip = Image::filled(PixelSize::new(2, 1), Color::WHITE);
    pack.fonts.insert("ui:old".into(), bitmap_font(BitmapRules::TwoBank, Some(strip)));
    pack.consumed_images.insert("hero.png".into());
    pack.files.insert("empty".into(), [].into());
    pack.files.insert("maps/a.csv".into(), b"1,1,".repeat(40).into());
    pack
}
