//! Adding an entry where its id may already have one.

use anyhow::ensure;
use sprigg::diagnostic::quote;
use sprigg::manifest::{FontImport, GraphicsPath, Id, Imports, SpriteImport};

use super::Import;
use super::gather::Content;

impl Import {
    /// Takes the id from an entry of another kind, if that is allowed.
    pub(super) fn make_way(&self, imports: &mut Imports, id: &Id, new: &Content) -> anyhow::Result<()> {
        let noun = new.noun();
        let removed = [
            (noun != "sprite" && imports.sprites.remove(id).is_some(), "as a sprite"),
            (noun != "font" && imports.fonts.remove(id).is_some(), "as a font"),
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

    fn replace(&self, id: &Id, how: &str) -> anyhow::Result<()> {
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
