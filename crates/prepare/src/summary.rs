use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use sprigg_diagnostic::quote;
use sprigg_grid::PixelSize;

use crate::Prepared;
use crate::kind::Kind;

/// What a [`Prepared`] tree will put on a backend. Displays as a few lines for a person.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// How many sprites there are.
    pub sprites: usize,
    /// How many tilesets there are.
    pub tilesets: usize,
    /// How many maps there are. Their tilesets and pictures count as tilesets and sprites.
    pub maps: usize,
    /// How many worlds there are. Their maps count as maps.
    pub worlds: usize,
    /// How many fonts there are. They have no textures until they are drawn.
    pub fonts: usize,
    /// How many particle emitters there are.
    pub emitters: usize,
    /// How many lights there are, not counting those that are placed in maps.
    pub lights: usize,
    /// The atlas pages, by class.
    pub pages: Vec<PageSummary>,
    /// How many other textures there are: loose images, and those of assets that were not packed.
    pub whole_images: usize,
    /// The pixels of all the textures, normal maps and glow maps too. Each takes four bytes.
    pub pixels: u64,
}

/// One atlas page of a [`Summary`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PageSummary {
    /// Its width and height.
    pub size: PixelSize,
    /// The name of its atlas class.
    pub class: String,
    /// How many pictures it stores. Merged ones count once.
    pub pictures: u32,
    /// The share of it that pictures and their borders take, from 0 to 1.
    pub occupancy: f64,
}

impl Summary {
    /// The share of all atlas pages that pictures and their borders take, from 0 to 1. With no pages, 0.
    pub fn occupancy(&self) -> f64 {
        let area = self.pages.iter().map(|page| page.size.area()).sum::<u64>().max(1);
        self.pages.iter().fold(0.0, |used, page| used + page.occupancy * page.size.area() as f64)
            / area as f64
    }
}

impl Prepared {
    /// Counts its assets and textures, and says how full its atlas pages are.
    pub fn summary(&self) -> Summary {
        let count = |kind| self.ids().filter(|&(_, other)| other == kind).count();
        let mut summary = Summary {
            sprites: count(Kind::Sprite),
            tilesets: count(Kind::Tileset),
            maps: count(Kind::Map),
            worlds: count(Kind::World),
            fonts: count(Kind::Font),
            emitters: count(Kind::Emitter),
            lights: count(Kind::Light),
            ..Summary::default()
        };
        let (pages, mut seen) = (self.assets.iter().flat_map(|asset| &asset.pages), BTreeSet::new());
        for page in pages.chain(self.images.values()).filter(|page| seen.insert(Arc::as_ptr(page))) {
            let (size, occupancy) = (page.size(), page.occupancy());
            summary.pixels += size.area() * (1 + page.light_maps.iter().flatten().count() as u64);
            match &page.atlas {
                Some(atlas) => {
                    let (class, pictures) = (atlas.class.clone(), atlas.pictures);
                    summary.pages.push(PageSummary { size, class, pictures, occupancy });
                }
                None => summary.whole_images += 1,
            }
        }
        summary.pages.sort_by(|a, b| {
            let larger_first =
                |page: &PageSummary| std::cmp::Reverse((page.size.area(), page.size.width, page.pictures));
            (&a.class, larger_first(a))
                .cmp(&(&b.class, larger_first(b)))
                .then(b.occupancy.total_cmp(&a.occupancy))
        });
        summary
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let some = |count: usize, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        write!(
            f,
            "{} and {} on {} and {}, {:.1} MiB of textures",
            some(self.sprites, "sprite"),
            some(self.tilesets, "tileset"),
            some(self.pages.len(), "atlas page"),
            some(self.whole_images, "whole image"),
            self.pixels as f64 * 4.0 / f64::from(1 << 20),
        )?;
        for (count, noun) in [
            (self.maps, "map"),
            (self.worlds, "world"),
            (self.fonts, "font"),
            (self.emitters, "emitter"),
            (self.lights, "light"),
        ]
        .into_iter()
        .filter(|it| it.0 > 0)
        {
            write!(f, "; {}", some(count, noun))?;
        }
        self.pages.iter().try_for_each(|page| {
            let (class, pictures) = (quote(&page.class), some(page.pictures as usize, "picture"));
            write!(f, "\n  {} of class {class}: {pictures}, {:.0}% full", page.size, page.occupancy * 100.0)
        })
    }
}
