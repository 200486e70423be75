//! What the checks across files need of a document. It has something of every part, broken or not.

use std::collections::BTreeMap;

use sprigg_grid::Grid;
use sprigg_material::{Topology, VertexLayout};

use crate::json::{Field, Read, Site};
use crate::{GraphicsPath, Id, Name, Namespace};

/// A path, and the place that names it.
#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub(crate) path: GraphicsPath,
    pub(crate) site: Site,
}

/// The id of a program or material, and the place that names it.
#[derive(Clone, Debug)]
pub(crate) struct Reference {
    pub(crate) id: Id,
    pub(crate) site: Site,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Outline {
    pub(crate) namespace: Option<Namespace>,
    /// The document's own texture, if it has one, and then those of its entries.
    pub(crate) textures: Vec<Mention>,
    /// The document's own material, if it has one, and then those of its entries.
    pub(crate) materials: Vec<Reference>,
    /// The sprites by name, then the tilesets by name.
    pub(crate) entries: Vec<EntryOutline>,
    /// The programs, then the materials, in file order.
    pub(crate) shaders: Vec<ShaderOutline>,
    /// Whether it may be meant to define programs or materials whose ids could not be read.
    pub(crate) hides_shaders: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct EntryOutline {
    /// `None` if the key is invalid, or its map has it again later.
    pub(crate) name: Option<Name>,
    pub(crate) is_tileset: bool,
    pub(crate) key: Site,
    /// An index into [`Outline::textures`].
    pub(crate) texture: Option<usize>,
    /// An index into [`Outline::materials`].
    pub(crate) material: Option<usize>,
    pub(crate) grid: Option<(Grid, Site)>,
    /// An entry of an imports file has this, and no name, texture or grid.
    pub(crate) import: Option<ImportOutline>,
}

#[derive(Clone, Debug)]
pub(crate) struct ImportOutline {
    /// `None` if the key is invalid, or its file has the id earlier.
    pub(crate) id: Option<Id>,
    /// Each file that it names, its own first, with what messages call it.
    pub(crate) files: Vec<(&'static str, Mention)>,
    /// Where each option is, by its key. A tag is `tags.` and its name.
    pub(crate) options: BTreeMap<String, Site>,
}

#[derive(Clone, Debug)]
pub(crate) struct ShaderOutline {
    pub(crate) name: Option<Name>,
    /// Where its name is, or should be.
    pub(crate) site: Site,
    /// Whether its own document has used the name before, which has been reported.
    pub(crate) is_repeat: bool,
    pub(crate) role: ShaderRole,
}

#[derive(Clone, Debug)]
pub(crate) enum ShaderRole {
    /// The vertex and fragment sources.
    Program([Option<Mention>; 2]),
    Material {
        program: Option<Reference>,
        layout: Option<(VertexLayout, Site)>,
        topology: Option<(Topology, Site)>,
    },
}

impl Reference {
    pub(super) fn read(field: Field<'_>) -> Read<Self> {
        Ok(Self { id: field.parse()?, site: field.site() })
    }
}

impl Outline {
    pub(crate) fn id_of(&self, entry: &EntryOutline) -> Option<Id> {
        match &entry.import {
            Some(import) => import.id.clone(),
            None => Some(Id::new(self.namespace.as_ref()?, entry.name.as_ref()?)),
        }
    }

    /// Reads a texture's path and notes where it is.
    pub(super) fn mention_texture(&mut self, field: Field<'_>) -> Read<usize> {
        self.textures.push(Mention { path: field.parse()?, site: field.site() });
        Ok(self.textures.len() - 1)
    }

    /// Reads a `shader` and notes where it is.
    pub(super) fn mention_material(&mut self, field: Field<'_>) -> Read<usize> {
        self.materials.push(Reference::read(field)?);
        Ok(self.materials.len() - 1)
    }
}
