use std::collections::{BTreeMap, BTreeSet};

use crate::keyword::keywords;
use crate::{Depth, Literal, MaterialError, Parameter, ParameterType, Payload, Sampling, Semantic, State};

keywords! {
    /// The attributes that a material's vertex stage reads.
    VertexLayout {
        /// A `vec3` position and a `vec2` texture coordinate.
        PositionUv = "position3_uv2",
        /// Those and a `vec4` colour.
        PositionUvColor = "position3_uv2_color4",
    }
}

keywords! {
    /// How vertices make triangles.
    Topology {
        /// Each three make one.
        Triangles = "triangles",
        /// Each makes one with the two before it.
        TriangleStrip = "triangle_strip",
    }
}

/// Everything about a material but its program: geometry, parameters, state and sampling.
#[derive(Clone, Debug, PartialEq)]
pub struct MaterialRecipe {
    layout: VertexLayout,
    topology: Topology,
    state: State,
    parameters: Vec<Parameter>,
    defaults: BTreeMap<String, Literal>,
    sampling: BTreeMap<String, Sampling>,
    bindings: BTreeMap<String, Payload>,
}

impl MaterialRecipe {
    /// Starts a material with no parameters and the default [`State`].
    pub fn builder(layout: VertexLayout, topology: Topology) -> MaterialBuilder {
        MaterialBuilder(Self {
            layout,
            topology,
            state: State::default(),
            parameters: Vec::new(),
            defaults: BTreeMap::new(),
            sampling: BTreeMap::new(),
            bindings: BTreeMap::new(),
        })
    }

    /// The attributes that it reads.
    pub const fn layout(&self) -> VertexLayout {
        self.layout
    }

    /// How its vertices make triangles.
    pub const fn topology(&self) -> Topology {
        self.topology
    }

    /// Blending, depth and culling.
    pub const fn state(&self) -> State {
        self.state
    }

    /// The parameters, in the order given.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// The parameter with this key.
    pub fn parameter(&self, key: &str) -> Option<&Parameter> {
        self.parameters.iter().find(|parameter| parameter.key == key)
    }

    /// The material's own values, by key. They beat a pass's, and lose to a draw's.
    pub const fn defaults(&self) -> &BTreeMap<String, Literal> {
        &self.defaults
    }

    /// The sampling that replaces an image's own, by the key of a sampler.
    pub const fn sampling(&self) -> &BTreeMap<String, Sampling> {
        &self.sampling
    }

    /// What it tells each backend, by the backend's name.
    pub const fn bindings(&self) -> &BTreeMap<String, Payload> {
        &self.bindings
    }

    /// The same material, telling one backend something else.
    #[must_use]
    pub fn with_binding(mut self, backend: impl Into<String>, payload: Payload) -> Self {
        self.bindings.insert(backend.into(), payload);
        self
    }
}

/// A [`MaterialRecipe`] that is not yet checked. Made by [`MaterialRecipe::builder`].
#[derive(Clone, Debug)]
#[must_use]
pub struct MaterialBuilder(MaterialRecipe);

impl MaterialBuilder {
    /// Adds a parameter.
    pub fn parameter(mut self, parameter: Parameter) -> Self {
        self.0.parameters.push(parameter);
        self
    }

    /// Sets blending, depth and culling.
    pub const fn state(mut self, state: State) -> Self {
        self.0.state = state;
        self
    }

    /// Sets the material's own value for a custom parameter.
    pub fn default_value(mut self, key: impl Into<String>, value: impl Into<Literal>) -> Self {
        self.0.defaults.insert(key.into(), value.into());
        self
    }

    /// Sets how a sampler parameter reads whatever image it is given.
    pub fn sampling(mut self, key: impl Into<String>, sampling: Sampling) -> Self {
        self.0.sampling.insert(key.into(), sampling);
        self
    }

    /// Sets what the material tells the backend of this name.
    pub fn binding(mut self, backend: impl Into<String>, payload: Payload) -> Self {
        self.0.bindings.insert(backend.into(), payload);
        self
    }

    /// Checks the material.
    ///
    /// # Errors
    /// With the first [`MaterialError`] found.
    pub fn build(self) -> Result<MaterialRecipe, MaterialError> {
        let recipe = self.0;
        if recipe.state.depth_write && recipe.state.depth == Depth::Disabled {
            return Err(MaterialError::DepthWriteWithoutTest);
        }
        let (mut by_key, mut semantics) = (BTreeMap::new(), BTreeSet::new());
        for parameter in &recipe.parameters {
            check_alone(parameter)?;
            if by_key.insert(&parameter.key, parameter).is_some() {
                return Err(MaterialError::RepeatedKey(parameter.key.clone()));
            }
            if parameter.semantic != Semantic::Custom && !semantics.insert(parameter.semantic) {
                return Err(MaterialError::RepeatedSemantic(parameter.semantic));
            }
        }
        let declared =
            |key: &String| by_key.get(key).copied().ok_or_else(|| MaterialError::UnknownKey(key.clone()));
        for (key, value) in &recipe.defaults {
            declared(key)?.check(value)?;
        }
        for key in recipe.sampling.keys() {
            if declared(key)?.ty != ParameterType::Sampler2d {
                return Err(MaterialError::NotASampler(key.clone()));
            }
        }
        Ok(recipe)
    }
}

fn check_alone(parameter: &Parameter) -> Result<(), MaterialError> {
    let Parameter { key, ty, array, semantic, default, .. } = parameter;
    if key.is_empty() {
        return Err(MaterialError::EmptyKey);
    }
    if semantic.required_type().is_some_and(|needed| needed != *ty || array.is_some()) {
        return Err(MaterialError::SemanticType(key.clone(), *semantic));
    }
    if array.is_some_and(|length| length == 0 || *ty == ParameterType::Sampler2d) {
        return Err(MaterialError::BadArray(key.clone()));
    }
    default.iter().try_for_each(|value| parameter.check(value))
}
