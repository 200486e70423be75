//! Adding an entry where its id may already have one.

use anyhow::ensure;
use sprigg::diagnostic::quote;
use sprigg::manifest::{FontImport, GraphicsPath, Id, Imports, MapImport, SpriteImport, TilesetImport};

use super::Import;
use super::gather::Found;

impl Import {
    /// Takes the id from an entry of another kind, if that is allowed.
    pub(super) fn make_way(&self, imports: &mut Imports, id: &Id, new: &Found) -> anyhow::Result<()> {
        let noun = new.content.noun();
        let is_listed_tileset = noun == "tileset" && new.convertible().is_none();
        let removed = [
            (noun != "sprite" && imports.sprites.remove(id).is_some(), "as a sprite"),
            (noun != "font" && imports.fonts.remove(id).is_some(), "as a font"),
            (noun != "map" && imports.maps.remove(id).is_some(), "as a map"),
            (!is_listed_tileset && imports.tilesets.remove(id).is_some(), "as a Tiled tileset"),
        ];
        removed.iter().filter(|(was_there, _)| *was_there).try_for_each(|(_, how)| self.replace(id, how))
    }

    pub(super) fn list_sprite(
        &self,
        imports: &mut Imports,
        id: &Id,
        mut new: SpriteImport,
    ) -> anyhow::Result<()> {
        if let Some(old) = imports.sprites.get(id) {
            // Importing a file again with no options brings its pixels, and leaves what was written about it.
            let mut bare = SpriteImport::new(old.path.clone());
            bare.sequence = old.sequence && new.sequence;
            if new == bare {
                return Ok(());
            }
            new.description.clone_from(&old.description);
            new.shader.clone_from(&old.shader);
            if new != *old {
                self.replace(id, &difference(&old.path, &new.path))?;
            }
        }
        imports.sprites.insert(id.clone(), new);
        Ok(())
    }

    pub(super) fn list_font(
        &self,
        imports: &mut Imports,
        id: &Id,
        mut new: FontImport,
    ) -> anyhow::Result<()> {
        if let Some(old) = imports.fonts.get(id) {
            if new == FontImport::new(old.path.clone()) {
                return Ok(());
            }
            new.description.clone_from(&old.description);
            new.last_resort = old.last_resort || new.ascii_height.is_some() || new.widths.is_some();
            if new != *old {
                self.replace(id, &difference(&old.path, &new.path))?;
            }
        }
        imports.fonts.insert(id.clone(), new);
        Ok(())
    }

    pub(super) fn list_map(&self, imports: &mut Imports, id: &Id, path: GraphicsPath) -> anyhow::Result<()> {
        let entry = imports.maps.entry(id.clone()).or_insert_with(|| MapImport::new(path.clone()));
        self.repoint(id, &mut entry.path, path)
    }

    pub(super) fn list_tileset(
        &self,
        imports: &mut Imports,
        id: &Id,
        path: GraphicsPath,
    ) -> anyhow::Result<()> {
        let entry = imports.tilesets.entry(id.clone()).or_insert_with(|| TilesetImport::new(path.clone()));
        self.repoint(id, &mut entry.path, path)
    }

    fn repoint(&self, id: &Id, old: &mut GraphicsPath, new: GraphicsPath) -> anyhow::Result<()> {
        if *old != new {
            self.replace(id, &difference(old, &new))?;
            *old = new;
        }
        Ok(())
    }

    pub(super) fn replace(&self, id: &Id, how: &str) -> anyhow::Result<()> {
        ensure!(
            self.force,
            "`{id}` is already imported {how}; choose another `--name`, or replace it with `--force`"
        );
        Ok(())
    }
}

fn difference(old: &GraphicsPath, new: &GraphicsPath) -> String {
    if new == old { "with other options".into() } else { format!("from {}", quote(old.as_str())) }
}
