//! A game's own format works wherever sprigg's do.

use sprigg::assets::{Loader, SpriteCache};
use sprigg::import::{AssetKind, Format, FormatId, Formats, Imported, Job};
use sprigg::source::Directory;

use crate::rig::*;

/// A file that holds the path of an image, each pixel of which is a frame.
struct Dots;

impl Format for Dots {
    fn id(&self) -> FormatId {
        FormatId("dots")
    }

    fn kind(&self) -> AssetKind {
        AssetKind::Sheet
    }

    fn extensions(&self) -> &[&str] {
        &["dots"]
    }

    fn read(&self, job: &mut Job<'_>, bytes: &[u8]) -> Option<Imported> {
        let path = job.text(bytes)?;
        let image = job.picture(path.as_str())?;
        let dots = (0..image.size().width).map(|x| PixelRect::new(x, 0, 1, 1));
        job.sheet(Sheet::from_rects(image.size(), dots, Anchor::BottomLeft), [image.into()])
    }
}

fn formats() -> Formats {
    Formats::new().with(Dots)
}

fn project() -> Project {
    let project = Project::empty();
    project.save("a.png", png("rg"));
    project.save("b.png", png("w"));
    project.save("lamp.dots", "a.png");
    let imports = json!({ "version": 1, "namespace": "game", "sprites": { "lamp": "lamp.dots" } });
    project.save("sprigg-imports.json", imports.to_string());
    project
}

#[test]
fn it_reloads_when_its_file_or_one_that_it_read_is_saved() {
    let project = project();
    let mut game = Game::with(project.root(), WatchOptions::new().loader(|it| it.formats(formats())));
    assert_eq!(game.frames("game:lamp"), "rg");
    project.save("a.png", png("bgr"));
    game.until_shown("game:lamp", "bgr");
    project.save("lamp.dots", "b.png");
    game.until_shown("game:lamp", "w");
}

#[test]
fn its_pack_opens_without_it() {
    let project = project();
    let pack = project.path("../game.sprigg");
    Loader::new(Directory::new(project.root())).formats(formats()).bake().unwrap().write(&pack).unwrap();
    let assets = Assets::load(pack, &mut SoftBackend::new()).unwrap();
    assert_eq!(assets.sprite("game:lamp").unwrap().sheet().frames().len(), 2);
}

#[test]
fn the_sprite_cache_reads_it() {
    let project = project();
    let mut cache = SpriteCache::new(Directory::new(project.root()), &Catalog::new()).formats(&formats());
    assert_eq!(cache.load("lamp.dots", "map", &mut SoftBackend::new()).unwrap().sheet().frames().len(), 2);
}
