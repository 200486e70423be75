//! Documents that are being made or edited in code.

use std::collections::BTreeMap;

use sprigg_diagnostic::{Report, Text};
use sprigg_grid::Pivot;
use sprigg_source::Limits;

use crate::{
    Defaults, Document, GraphicsPath, Id, Material, Name, Namespace, Profile, Program, ShaderDocument,
    Sprite, SpriteDocument, Tileset,
};

/// A [`SpriteDocument`] that is open to any change, and is checked when it is [built](Self::build).
///
/// ```
/// use sprigg_grid::{Grid, PixelSize};
/// use sprigg_manifest::{Sprite, SpriteDraft};
/// use sprigg_source::Limits;
///
/// let grid = Grid::builder(PixelSize::new(16, 24)).columns(4).build()?;
/// let mut draft = SpriteDraft::new("game".parse()?);
/// draft.sprites.insert("hero".parse()?, Sprite::new(grid));
/// let refusal = draft.clone().build(&Limits::default()).unwrap_err();
/// assert!(refusal.to_string().contains("this entry has no texture"));
///
/// draft.texture = Some("textures/hero.png".parse()?);
/// let document = draft.build(&Limits::default())?;
/// assert!(document.to_json().contains(r#""frame": { "width": 16, "height": 24 }"#));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpriteDraft {
    /// `$schema`: where editors find the schema, as a URL or a path from the document.
    pub schema: String,
    /// The first half of every entry's id.
    pub namespace: Namespace,
    /// The texture of the entries that name none.
    pub texture: Option<GraphicsPath>,
    /// The material of the entries that name none.
    pub shader: Option<Id>,
    /// The pivots of the entries that have none.
    pub defaults: Defaults,
    /// The profiles that the sprites may name.
    pub animation_profiles: BTreeMap<Name, Profile>,
    /// The sprites.
    pub sprites: BTreeMap<Name, Sprite>,
    /// The tilesets.
    pub tilesets: BTreeMap<Name, Tileset>,
}

impl SpriteDraft {
    /// A draft with no entries. Sprites pivot on the middle of their bottom edge, and tiles on their centre.
    pub fn new(namespace: Namespace) -> Self {
        Self {
            schema: SpriteDocument::SCHEMA.to_owned(),
            namespace,
            texture: None,
            shader: None,
            defaults: Defaults { sprite_pivot: Pivot::new(0.5, 1.0), tileset_pivot: Pivot::new(0.5, 0.5) },
            animation_profiles: BTreeMap::new(),
            sprites: BTreeMap::new(),
            tilesets: BTreeMap::new(),
        }
    }

    /// Checks the draft by every rule that [`Document::read`] applies.
    ///
    /// # Errors
    ///
    /// With every problem, if any is an error. Each is shown in the JSON that the draft would be.
    pub fn build(self, limits: &Limits) -> Result<SpriteDocument, Report> {
        let Self { schema, namespace, texture, shader, defaults, animation_profiles, sprites, tilesets } =
            self;
        let schema = Some(schema);
        let unchecked = SpriteDocument {
            schema,
            namespace,
            texture,
            shader,
            defaults,
            animation_profiles,
            sprites,
            tilesets,
        };
        match Document::read(
            &Text::new(format!("<draft of {}>", unchecked.namespace), unchecked.to_json()),
            limits,
        ) {
            (Some(Document::Sprites(document)), report) if !report.has_errors() => Ok(document),
            (_, report) => Err(report),
        }
    }
}

impl SpriteDocument {
    /// Opens it for editing.
    pub fn into_draft(self) -> SpriteDraft {
        let Self { schema, namespace, texture, shader, defaults, animation_profiles, sprites, tilesets } =
            self;
        let schema = schema.unwrap_or_else(|| Self::SCHEMA.to_owned());
        SpriteDraft { schema, namespace, texture, shader, defaults, animation_profiles, sprites, tilesets }
    }
}

/// A [`ShaderDocument`] that is open to any change, and is checked when it is [built](Self::build).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShaderDraft {
    /// `$schema`: where editors find the schema, as a URL or a path from the document.
    pub schema: Option<String>,
    /// The first half of every program's and material's id.
    pub namespace: Namespace,
    /// The programs.
    pub programs: Vec<Program>,
    /// The materials.
    pub materials: Vec<Material>,
}

impl ShaderDraft {
    /// A draft with no programs or materials.
    pub fn new(namespace: Namespace) -> Self {
        Self { schema: None, namespace, programs: Vec::new(), materials: Vec::new() }
    }

    /// Checks the draft by every rule that [`Document::read`] applies.
    ///
    /// # Errors
    ///
    /// With every problem, if any is an error. Each is shown in the JSON that the draft would be. A recipe can
    /// hold what the format cannot, such as an array parameter.
    pub fn build(self, limits: &Limits) -> Result<ShaderDocument, Report> {
        let Self { schema, namespace, programs, materials } = self;
        let unchecked = ShaderDocument { schema, namespace, programs, materials };
        match Document::read(
            &Text::new(format!("<draft of {}>", unchecked.namespace), unchecked.to_json()),
            limits,
        ) {
            (Some(Document::Shaders(document)), report) if !report.has_errors() => Ok(document),
            (_, report) => Err(report),
        }
    }
}

impl ShaderDocument {
    /// Opens it for editing.
    pub fn into_draft(self) -> ShaderDraft {
        let Self { schema, namespace, programs, materials } = self;
        ShaderDraft { schema, namespace, programs, materials }
    }
}
