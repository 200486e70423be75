//! The problems met in building programs, materials and effects.

sprigg_diagnostic::codes! {
    /// A shader's source is empty. Check that the file was saved.
    EMPTY_SHADER = Error "empty-shader";
    /// The driver cannot compile a shader. The message is the driver's own, so another driver may word it
    /// differently, or accept what this one refuses.
    SHADER_COMPILE = Error "shader-compile";
    /// Both stages compile, but they do not fit together. Each `in` of the fragment stage needs an `out` of
    /// the same name and type in the vertex stage, and each stage needs a `main`.
    SHADER_LINK = Error "shader-link";
    /// A material's `bindings.opengl` is missing or malformed. It needs `parameters`, which maps every
    /// parameter's key, and nothing else, to a uniform name of its own. It may have `attributes`, with names
    /// for `position`, `texcoord` and `color`.
    OPENGL_BINDINGS = Error "opengl-bindings";
    /// A material's `bindings.wgpu` is missing or malformed, so it cannot run on wgpu. It needs `source`, the path of
    /// a WGSL file, and `parameters`, which maps every parameter's key to a name in that file.
    WGPU_BINDINGS = Error "wgpu-bindings";
    /// A required parameter's uniform is not in the program: the name is wrong, or the shader never
    /// reads it. Mend the name, or make the parameter optional.
    INACTIVE_UNIFORM = Error "inactive-uniform";
    /// The program reads a uniform that no parameter is bound to, so its value would be whatever an earlier
    /// draw left. Declare a parameter and bind it.
    UNBOUND_UNIFORM = Error "unbound-uniform";
    /// A parameter and its uniform differ in type. Nothing is converted, so change one of them.
    UNIFORM_TYPE = Error "uniform-type";
    /// The program reads a uniform that a parameter cannot stand for: a member of a uniform block, a type such
    /// as `mat3`, or, in a manifest, an array. Materials built in code may take arrays.
    UNSUPPORTED_UNIFORM = Error "unsupported-uniform";
    /// An optional parameter is read by the program but has no `default` of its own, so a draw that leaves it
    /// out would inherit the previous draw's value. Give it a default, or make it required.
    OPTIONAL_WITHOUT_DEFAULT = Error "optional-without-default";
    /// The vertex stage reads an attribute that the material's layout does not give. Position is a `vec3` at
    /// location 0, the texture coordinate a `vec2` at 1, and colour, in the colour layout only, a `vec4` at 2.
    /// On OpenGL their names are those in `bindings.opengl.attributes`.
    ATTRIBUTE_MISMATCH = Error "attribute-mismatch";
}
