//! A world, with each level in its place.

use egui::{Align2, Key, Ui};
use sprigg::grid::{WorldPoint, WorldRect};
use sprigg::render::{MapArt, MapOptions};
use sprigg::text::Font;
use sprigg::tilemap::{Map, World};

use super::parts::{Clock, properties};
use crate::canvas::{Canvas, ink};
use crate::panel::{Kind, Outcome, Panel, Subject};
use crate::widgets::{count, facts, section, toggle};

pub(crate) const KIND: Kind = Kind {
    heading: "Worlds",
    ids: |prepared| prepared.worlds().iter().map(|world| world.id.clone()).collect(),
    open: || Box::new(WorldPanel { has_names: true, ..WorldPanel::default() }),
};

#[derive(Default)]
struct WorldPanel {
    revision: Option<u64>,
    world: World,
    /// One for each level.
    maps: Vec<(Map, MapArt)>,
    has_names: bool,
    clock: Clock,
    /// The name of the last level that the pointer was on.
    pointed: String,
}

impl Panel for WorldPanel {
    fn update(&mut self, subject: &mut Subject<'_>) -> Outcome {
        if self.revision != Some(subject.revision) {
            let (world, font) = (subject.assets.world(subject.id)?, Font::fallback());
            let maps = world.levels.iter().map(|level| {
                subject.assets.map(&level.map).map(|(map, art)| (map, art.with_font(font.clone())))
            });
            self.maps = maps.collect::<Result<_, _>>()?;
            (self.world, self.revision) = (World::clone(&world), Some(subject.revision));
        }
        let mut tilesets = self.maps.iter().flat_map(|(map, _)| &map.tilesets);
        self.clock.advance(subject.delta, tilesets.any(|tileset| !tileset.animations().is_empty()));
        Ok(())
    }

    fn controls(&mut self, ui: &mut Ui, _: &mut Subject<'_>) -> Outcome {
        let size = self.world.bounds().size();
        ui.weak(format!("{} in {} x {} pixels", count(self.world.levels.len(), "level"), size.x, size.y));
        properties(ui, &self.world.properties);
        section(ui, "Show");
        toggle(ui, &mut self.has_names, "Names", Key::N);
        self.clock.control(ui);
        section(ui, "Level");
        let Some(level) = self.world.level(&self.pointed) else {
            ui.weak("Point at a level.");
            return Ok(());
        };
        let beside: Vec<_> = self.world.neighbors(level).map(|other| other.name.as_str()).collect();
        let place = format!("{}, {}", level.origin.x, 0.0 - level.origin.y);
        facts(
            ui,
            [
                ("Name", level.name.clone()),
                ("Place", place),
                ("Map", level.map.clone()),
                ("Beside", beside.join(", ")),
            ],
        );
        Ok(())
    }

    fn bounds(&self, _: &Subject<'_>) -> Outcome<WorldRect> {
        Ok(self.world.bounds())
    }

    fn canvas(&mut self, canvas: &mut Canvas<'_>, _: &mut Subject<'_>) -> Outcome {
        if let Some(level) = canvas
            .pointer
            .and_then(|pointer| self.world.level_at(pointer.at))
            .filter(|it| it.name != self.pointed)
        {
            self.pointed.clone_from(&level.name);
            canvas.animate();
        }
        let visible = canvas.visible();
        for (level, (map, art)) in
            self.world.levels.iter().zip(&self.maps).filter(|(level, _)| level.touches(visible))
        {
            if let Some(color) = map.background {
                canvas.painter.fill_rect(level.bounds, color)?;
            }
            canvas.painter.map(
                map,
                art,
                MapOptions::new(self.clock.now).parallax(false).origin(level.origin),
            )?;
            let color = if level.name == self.pointed { ink::YELLOW } else { ink::BLUE };
            canvas.outline(level.bounds, color);
            if self.has_names {
                canvas.label(
                    WorldPoint::new(level.bounds.min.x, level.bounds.max.y),
                    Align2::LEFT_TOP,
                    &level.name,
                    color,
                );
            }
        }
        self.clock.keep_going(canvas);
        Ok(())
    }
}
