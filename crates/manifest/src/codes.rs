//! The problems that manifests can have. Reading one may also give those of [`sprigg_source::codes`] and
//! [`mod@sprigg_diagnostic::codes`].

sprigg_diagnostic::codes! {
    /// The file is not JSON. The place shown is where that became certain; the slip itself, such as a missing
    /// bracket or quotation mark, may be a little earlier.
    JSON_SYNTAX = Error "json-syntax";
    /// Manifests are strict JSON, which has no comments. Remove the comment; entries, views, clips, profiles
    /// and rules can keep such words in a `description`.
    JSON_COMMENT = Error "json-comment";
    /// Strict JSON allows no comma after the last member of an object or array. Remove it.
    TRAILING_COMMA = Error "trailing-comma";
    /// An object of a listed definition has the same key twice, so one of the values would be lost. Remove or
    /// rename one.
    REPEATED_KEY = Error "repeated-key";
    /// An object has the same key twice where the format tolerates that: in an index, or in a sprite document
    /// read on its own. Only the last value counts. Remove the other.
    OVERRIDDEN_KEY = Warning "overridden-key";
    /// An object has a key that the format does not give it. Only maps of names take keys of your choosing.
    UNKNOWN_KEY = Error "unknown-key";
    /// An object lacks a key that it needs. Few keys have a default: a grid has none at all.
    MISSING_KEY = Error "missing-key";
    /// A value is of the wrong JSON type. `null` is never valid: leave an optional key out instead.
    WRONG_TYPE = Error "wrong-type";
    /// An integer is written with a fraction or an exponent. Even `16.0` and `1e1` are refused: write `16` and
    /// `10`.
    NOT_AN_INTEGER = Error "not-an-integer";
    /// A number is outside the range that its key allows.
    OUT_OF_RANGE = Error "out-of-range";
    /// A string, map or array is empty where it needs content. Leave an optional key out rather than write
    /// `""` or `{}`.
    EMPTY_VALUE = Error "empty-value";
    /// A string is not one of the words that its key allows, or a colour is not `#` and six or eight
    /// hexadecimal digits.
    INVALID_VALUE = Error "invalid-value";
    /// A list has the same item twice where each must differ: a profile clip's columns, a rule's terrain ids,
    /// a bit order's directions, or a material's parameter keys and engine semantics.
    REPEATED_VALUE = Error "repeated-value";
    /// The document is of a version other than `"2.0"`, or a `sprigg-imports.json` of one other than `1`.
    /// Nothing is upgraded implicitly, and nothing else in the document is checked.
    UNSUPPORTED_VERSION = Error "unsupported-version";
    /// A name, namespace or id is malformed. A name has lower-case ASCII letters, digits, `_` and `-`, and
    /// starts with a letter or digit. A namespace may also have `.`. An id is `namespace:name`.
    INVALID_NAME = Error "invalid-name";
    /// A path is absolute, or has a backslash, a colon or a `..` segment; or an index lists a file that does
    /// not end in `.json`. Paths use forward slashes and start from the enclosing `graphics` folder.
    INVALID_PATH = Error "invalid-path";
    /// A path differs from the file's real name in letter case, or in whether its accents are composed with their
    /// letters or stored as separate marks. That works on some systems and fails on others.
    WRONG_CASE = Error "wrong-case";
    /// An index or imports file is not beneath a folder called exactly `graphics`, so its paths have nowhere to
    /// start from.
    OUTSIDE_GRAPHICS = Error "outside-graphics";
    /// An index, definition or shader source exists, but the scan did not reach it: it lies outside the folder being loaded,
    /// or is named through a link to one of its folders. Load from a folder that holds it.
    OUTSIDE_ROOT = Error "outside-root";
    /// An index lists another index, or a `sprigg-imports.json`. Remove the line: a full load finds those by
    /// itself.
    NESTED_INDEX = Error "nested-index";
    /// A focused load was given no index, or a file that is called neither `graphics-manifests.json` nor
    /// `sprigg-imports.json`.
    NOT_AN_INDEX = Error "not-an-index";
    /// The tree has no `graphics-manifests.json` and no `sprigg-imports.json`, so no definition is loaded.
    NO_INDEX = Warning "no-index";
    /// A file looks like a definition, but no index lists it, so it is not loaded. Add it to the `manifests`
    /// of a `graphics-manifests.json`.
    UNLISTED_DEFINITION = Warning "unlisted-definition";
    /// Two definitions have the same `namespace:name`. Assets of every kind share one set of ids, and
    /// programs and materials another, across every document that is loaded together.
    DUPLICATE_ID = Error "duplicate-id";
    /// An entry has no `texture`, and its document has none for it to inherit.
    NO_TEXTURE = Error "no-texture";
    /// A grid has more than 536,870,911 cells, or reaches farther than any image can.
    GRID_TOO_LARGE = Error "grid-too-large";
    /// A grid passes the right or bottom edge of its image. Its width is `origin.x + columns × frame.width +
    /// (columns − 1) × spacing.x`, and its height likewise. Spare pixels are fine.
    GRID_OUTSIDE_IMAGE = Error "grid-outside-image";
    /// A cell is neither `{"index": …}` nor `{"row": …, "column": …}`. The two forms cannot be mixed, and a
    /// bare number is not a cell.
    INVALID_CELL = Error "invalid-cell";
    /// A cell is not in its entry's grid. Indices, rows and columns count from 0.
    CELL_OUTSIDE_GRID = Error "cell-outside-grid";
    /// A view passes the last row or column of its entry's grid. Views are measured in cells, not pixels.
    VIEW_OUTSIDE_GRID = Error "view-outside-grid";
    /// A sprite names an animation profile that its own document does not have.
    UNKNOWN_PROFILE = Error "unknown-profile";
    /// A sprite's grid is too small for its animation profile. Every clip must fit in every facing, on the
    /// row that is the sum of their offsets.
    PROFILE_OUTSIDE_GRID = Error "profile-outside-grid";
    /// Two animations of one tileset have the same `target` cell, so the cell would have two pictures at
    /// once.
    DUPLICATE_TARGET = Error "duplicate-target";
    /// A Wang rule's `slot_order` is not the eight directions clockwise from `north`. The order is fixed; the
    /// key is only there to remind the reader.
    INVALID_SLOT_ORDER = Error "invalid-slot-order";
    /// A tile's `wang` does not have eight slots, or has a terrain in a slot that its rule does not use.
    /// `wang-corner` uses the diagonal slots and `wang-edge` the cardinal ones; the rest are 0.
    INVALID_SIGNATURE = Error "invalid-signature";
    /// A tile's `wang` has a number that is neither 0 nor the `id` of one of its rule's `terrains`.
    UNKNOWN_TERRAIN = Error "unknown-terrain";
    /// A key of `cases` is not a plain decimal number, or has a bit that `bit_order` gives to no direction.
    INVALID_MASK = Error "invalid-mask";
    /// A material's `program` is not a program of this load. The id is always `namespace:name`, and its
    /// document must be listed by an index that is loaded together with the material's.
    UNKNOWN_PROGRAM = Error "unknown-program";
    /// An entry's `shader`, its own or its document's, is not a material of this load. Despite the key's name,
    /// a program will not do.
    UNKNOWN_MATERIAL = Error "unknown-material";
    /// An entry's `shader` names a material that cannot draw cells. It needs the `vertex_layout`
    /// `position3_uv2` and the `topology` `triangle_strip`.
    UNSUITABLE_MATERIAL = Error "unsuitable-material";
    /// A key of a material's `defaults` or `sampling` is not the `key` of one of its `parameters`.
    UNKNOWN_PARAMETER = Error "unknown-parameter";
    /// A parameter's type does not suit its semantic. `projection`, `view` and `model` need `mat4`; `alpha` and
    /// `scale` need `float`.
    SEMANTIC_TYPE = Error "semantic-type";
    /// A default is given to a `sampler2d`, whose image comes with each draw, or to a parameter with an engine
    /// semantic, whose value comes from the renderer.
    FORBIDDEN_DEFAULT = Error "forbidden-default";
    /// A `vec2`, `vec3`, `vec4` or `mat4` is not one flat array of 2, 3, 4 or 16 numbers. A matrix is written
    /// column by column.
    WRONG_LENGTH = Error "wrong-length";
    /// A key of a material's `sampling` names a parameter that is not a `sampler2d`.
    NOT_A_SAMPLER = Error "not-a-sampler";
    /// A material's `state` has `depth_write` without a `depth` test. Set `depth` to `less` or `less_equal`.
    DEPTH_WRITE_WITHOUT_TEST = Error "depth-write-without-test";
    /// A shader source has no code, so building its program will fail.
    EMPTY_SOURCE = Warning "empty-source";
    /// The file that a material names as `source` in `bindings.wgpu` cannot be read. Give its path from the `graphics`
    /// folder. The material still runs on OpenGL.
    UNREAD_WGSL = Warning "unread-wgsl";
    /// An entry's material has no `sampler2d` parameter with the key `image`, which is how a sprite or tileset
    /// gives a material its texture. Add one, or rename the sampler that is meant.
    NO_IMAGE_SAMPLER = Warning "no-image-sampler";
    /// No material of the tree uses this program. A document that has only programs is not warned of, so keep
    /// there any that only code uses.
    UNUSED_PROGRAM = Warning "unused-program";
    /// No sprite of its document names this animation profile, and no other document can.
    UNUSED_PROFILE = Warning "unused-profile";
    /// An index lists the same definition twice. It is read once; perhaps another file was meant.
    REPEATED_LISTING = Warning "repeated-listing";
    /// A mask of an `eight-neighbor` rule has a diagonal without both of the cardinals next to it. Selection
    /// drops such diagonals unless told otherwise, so the case is never chosen. Often `bit_order` is not the
    /// order that the masks were worked out in. A rule with a case for every mask is not warned of.
    UNREACHABLE_CASE = Warning "unreachable-case";
}
