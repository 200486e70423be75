//! An atlas page, with the frames and tiles that it holds.

use std::collections::{BTreeMap, BTreeSet};

use egui::{Key, ProgressBar, Ui};
use sprigg::assets::{Model, PageSummary, Prepared, PreparedAsset};
use sprigg::grid::{PageIndex, PixelRect, PixelSize, WorldPoint, WorldRect};
use sprigg::material::Sampling;
use sprigg::pixels::{Color, Image};
use sprigg::render::{Placement, Texture};

use super::parts::in_world;
use crate::canvas::{Canvas, ink};
use crate::panel::{Kind, Outcome, Panel, Subject};
use crate::widgets::{facts, section, toggle};

pub(crate) const KIND: Kind = Kind {
    heading: "Atlas pages",
    ids: |prepared| (0..pages(prepared).len()).map(name).collect(),
    open: || Box::new(PagePanel { page: None, shows_rects: true, hovered: None, chosen: None }),
};

const NO_PAGE: &str = "There is no longer such a page.";
/// A blank tile can be shared by hundreds.
const MOST_USERS: usize = 8;

struct PagePanel {
    page: Option<(u64, Texture, Contents)>,
    shows_rects: bool,
    hovered: Option<WorldPoint>,
    /// The id of the asset whose frames stand out.
    chosen: Option<String>,
}

struct Contents {
    size: PixelSize,
    slots: Vec<Slot>,
    /// How many slots each asset uses, by its id.
    assets: BTreeMap<String, usize>,
    /// What the packer says of it, if it was packed.
    atlas: Option<PageSummary>,
}

/// Stored pixels. Frames that look the same share them.
struct Slot {
    rect: PixelRect,
    users: Vec<User>,
}

struct User {
    asset: String,
    /// Such as `frame 3`.
    part: String,
    /// Its size before it was trimmed.
    size: PixelSize,
    is_turned: bool,
}

impl Panel for PagePanel {
    fn update(&mut self, subject: &mut Subject<'_>) -> Outcome {
        if self.page.as_ref().is_none_or(|(revision, ..)| *revision != subject.revision) {
            let mut pages = pages(subject.prepared).into_iter().enumerate();
            let (_, image) = pages.find(|&(index, _)| name(index) == subject.id).ok_or(NO_PAGE)?;
            let texture = subject.backend.create_texture(image, Sampling::CRISP)?;
            self.page = Some((subject.revision, texture, Contents::new(subject.prepared, image)));
        }
        Ok(())
    }

    fn controls(&mut self, ui: &mut Ui, _: &mut Subject<'_>) -> Outcome {
        let (.., contents) = self.page.as_ref().ok_or(NO_PAGE)?;
        let users: usize = contents.slots.iter().map(|slot| slot.users.len()).sum();
        let size = format!("{}, {} KiB", contents.size, (contents.size.area() * 4).div_ceil(1024));
        facts(
            ui,
            [("Size", size), ("Pictures", contents.slots.len().to_string()), ("Frames", users.to_string())],
        );
        facts(ui, contents.atlas.iter().map(|atlas| ("Class", atlas.class.clone())));
        let mut fill = format!("{:.0}% pictures", contents.fill() * 100.0);
        if let Some(atlas) = &contents.atlas {
            fill = format!("{fill}, {:.0}% with borders", atlas.occupancy * 100.0);
        }
        ui.add(ProgressBar::new(contents.fill()).text(fill));
        section(ui, "Show");
        toggle(ui, &mut self.shows_rects, "Rectangles", Key::R);

        section(ui, "Assets");
        let (rows, height) = (contents.assets.len(), ui.spacing().interact_size.y);
        let list =
            egui::ScrollArea::vertical().id_salt("assets").max_height(260.0).auto_shrink([false, true]);
        list.show_rows(ui, height, rows, |ui, shown| {
            for (id, pictures) in contents.assets.iter().skip(shown.start).take(shown.len()) {
                let is_chosen = self.chosen.as_ref() == Some(id);
                let row = egui::Button::selectable(is_chosen, id).right_text(pictures.to_string()).truncate();
                if ui.add(row.min_size([ui.available_width(), height].into())).clicked() {
                    self.chosen = Some(id.clone()).filter(|_| !is_chosen);
                }
            }
        });

        section(ui, "Under the pointer");
        let Some(slot) = self.hovered.and_then(|at| contents.slot_at(at)) else {
            ui.weak("Point at a picture to see whose it is. Click it to pick out that asset.");
            return Ok(());
        };
        let first = &slot.users[0];
        let turn = if first.is_turned { ", turned" } else { "" };
        facts(ui, [("Stored", format!("{}{turn}", slot.rect))]);
        if first.size.area() != slot.rect.size().area() {
            facts(ui, [("Trimmed", format!("from {}", first.size))]);
        }
        for user in slot.users.iter().take(MOST_USERS) {
            ui.label(format!("{}, {}", user.asset, user.part));
        }
        if slot.users.len() > MOST_USERS {
            ui.weak(format!("and {} more", slot.users.len() - MOST_USERS));
        }
        Ok(())
    }

    fn bounds(&self, _: &Subject<'_>) -> Outcome<WorldRect> {
        Ok(in_world(self.page.as_ref().ok_or(NO_PAGE)?.2.size))
    }

    fn canvas(&mut self, canvas: &mut Canvas<'_>, _: &mut Subject<'_>) -> Outcome {
        let (_, texture, contents) = self.page.as_ref().ok_or(NO_PAGE)?;
        let at = canvas.pointer.map(|pointer| pointer.at);
        if std::mem::replace(&mut self.hovered, at) != at {
            canvas.animate();
        }
        let hovered = at.and_then(|at| contents.slot_at(at));
        if canvas.pointer.is_some_and(|pointer| pointer.clicked) {
            let owner = hovered.map(|slot| slot.users[0].asset.clone());
            self.chosen = owner.filter(|owner| self.chosen.as_ref() != Some(owner));
        }
        let (seen, chosen) =
            (canvas.visible(), self.chosen.as_ref().filter(|id| contents.assets.contains_key(*id)));
        let tint = if chosen.is_some() { Color::rgba(255, 255, 255, 50) } else { Color::WHITE };
        canvas.painter.image(texture, Placement::at(WorldPoint::ZERO).tint(tint))?;
        for slot in contents.slots.iter().filter(|slot| in_world(slot.rect).overlaps(seen)) {
            let rect = in_world(slot.rect);
            match chosen.map(|id| slot.users.iter().any(|user| user.asset == *id)) {
                Some(true) => {
                    canvas.painter.cropped(texture, slot.rect, WorldPoint::ZERO)?;
                    canvas.outline(rect, ink::YELLOW);
                }
                None if self.shows_rects => canvas.outline(rect, ink::BLUE.gamma_multiply(0.7)),
                _ => {}
            }
        }
        canvas.outline(in_world(contents.size), ink::TEXT.gamma_multiply(0.5));
        if let Some(Slot { rect, users }) = hovered {
            canvas.fill(in_world(*rect), ink::TEXT.gamma_multiply(0.15));
            canvas.outline(in_world(*rect), ink::TEXT);
            let others =
                if users.len() > 1 { format!(" and {} more", users.len() - 1) } else { String::new() };
            canvas.status = format!("{}, {}{others}", users[0].asset, users[0].part);
        }
        Ok(())
    }
}

fn name(index: usize) -> String {
    format!("page {}", index + 1)
}

/// Every image that assets are drawn from, in the order of its first use. Assets that share one share its address.
fn pages(prepared: &Prepared) -> Vec<&Image> {
    let mut seen = BTreeSet::new();
    let used = prepared.assets().iter().flat_map(|asset| prepared.pages(asset));
    used.filter(|&image| seen.insert(std::ptr::from_ref(image))).collect()
}

impl Contents {
    fn new(prepared: &Prepared, image: &Image) -> Self {
        let mut slots = BTreeMap::<_, Slot>::new();
        for asset in prepared.assets() {
            let is_here: Vec<_> = prepared.pages(asset).map(|page| std::ptr::eq(page, image)).collect();
            if !is_here.contains(&true) {
                continue;
            }
            for (page, rect, user) in users(asset) {
                if is_here.get(page.0 as usize) == Some(&true) && !rect.size().is_empty() {
                    let key = (rect.y, rect.x, rect.width, rect.height);
                    slots.entry(key).or_insert(Slot { rect, users: Vec::new() }).users.push(user);
                }
            }
        }
        let mut assets = BTreeMap::new();
        for slot in slots.values() {
            for run in slot.users.chunk_by(|a, b| a.asset == b.asset) {
                *assets.entry(run[0].asset.clone()).or_default() += 1;
            }
        }
        // A summary does not name its page, so it counts only if no other could be meant.
        let mut alike = prepared.summary().pages;
        alike.retain(|page| page.size == image.size() && page.pictures as usize == slots.len());
        alike.dedup();
        let atlas = alike.pop().filter(|_| alike.is_empty());
        Self { atlas, size: image.size(), slots: slots.into_values().collect(), assets }
    }

    fn fill(&self) -> f32 {
        let used = self.slots.iter().map(|slot| slot.rect.size().area()).sum::<u64>();
        (used as f32 / self.size.area().max(1) as f32).min(1.0)
    }

    fn slot_at(&self, point: WorldPoint) -> Option<&Slot> {
        self.slots.iter().find(|slot| in_world(slot.rect).contains(point))
    }
}

/// Where each of an asset's frames or tiles is stored.
fn users(asset: &PreparedAsset) -> Vec<(PageIndex, PixelRect, User)> {
    let user = |part, size, is_turned| User { asset: asset.id.clone(), part, size, is_turned };
    match &asset.model {
        Model::Sheet(sheet) => (sheet.all_frames().iter().enumerate())
            .map(|(index, frame)| {
                let picture = sheet.pictures()[frame.picture.0 as usize];
                let part = frame.name.clone().unwrap_or_else(|| format!("frame {index}"));
                (picture.page(), picture.rect(), user(part, picture.logical_size(), picture.is_turned()))
            })
            .collect(),
        Model::Tileset(tileset) => (tileset.cells())
            .filter_map(|cell| Some((cell, tileset.location(cell)?)))
            .map(|(cell, (page, rect))| (page, rect, user(format!("tile {cell}"), rect.size(), false)))
            .collect(),
        _ => Vec::new(),
    }
}
