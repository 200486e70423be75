//! Merges the layers of values into what a backend uploads.

use sprigg_material::{Literal, MaterialError, Parameter, ParameterType, Sampling, Semantic};

use crate::backend::Uniform;
use crate::{Effect, ImageBinding, Material, Pass, RenderError, Style, Texture, Value, Values};

/// What a draw gives the engine semantics and the image parameter.
pub(crate) struct Draw<'a> {
    pub(crate) pass: &'a Pass,
    pub(crate) style: &'a Style,
    pub(crate) texture: Option<&'a Texture>,
    pub(crate) model: [f32; 16],
    pub(crate) alpha: f32,
}

/// Appends a material's uniforms. After an error, the caller discards what was appended.
pub(crate) fn material(
    material: &Material,
    draw: &Draw<'_>,
    out: &mut Vec<Uniform>,
) -> Result<(), RenderError> {
    let (recipe, Draw { pass, style, .. }) = (material.recipe(), draw);
    // Each layer is checked on its own, even where a stronger one hides it.
    check_layer(recipe.parameters(), &pass.values)?;
    check_layer(recipe.parameters(), &style.values)?;
    let image = style.image_slot().zip(draw.texture).map(|((key, unit), texture)| {
        (key, Value::Image(ImageBinding { texture: texture.clone(), unit, sampling: style.sampling }))
    });
    if let Some((key, value)) = &image {
        check_value(recipe.parameters(), key, value).map_err(|error| match error {
            MaterialError::UnknownKey(key) => RenderError::NoImageParameter(key),
            other => other.into(),
        })?;
        if style.values.get(key).is_some() {
            return Err(MaterialError::RepeatedKey((*key).into()).into());
        }
    }
    let mut units = 0;
    for (index, parameter) in recipe.parameters().iter().enumerate() {
        let key = parameter.key.as_str();
        let value = match parameter.semantic {
            Semantic::Projection => Some(pass.projection.into()),
            Semantic::View => Some(pass.view.into()),
            Semantic::Model => Some(draw.model.into()),
            Semantic::Alpha => Some(draw.alpha.into()),
            Semantic::Scale => Some(style.scale.into()),
            _ => (image.as_ref().filter(|image| image.0 == key).map(|image| &image.1))
                .or_else(|| style.values.get(key))
                .or_else(|| material.values().get(key))
                .cloned()
                .or_else(|| recipe.defaults().get(key).cloned().map(Value::Literal))
                .or_else(|| pass.values.get(key).cloned())
                .or_else(|| parameter.default.clone().map(Value::Literal)),
        };
        match value {
            Some(value) => out.push(uniform(index, value, recipe.sampling().get(key).copied(), &mut units)?),
            None if parameter.required => return Err(MaterialError::MissingValue(key.into()).into()),
            None => {}
        }
    }
    Ok(())
}

/// Appends an effect's uniforms. From the pass it takes only those that it declares.
pub(crate) fn effect(
    effect: &Effect,
    pass: &Values,
    own: &Values,
    out: &mut Vec<Uniform>,
) -> Result<(), RenderError> {
    let reads = |key: &str| effect.parameters().iter().any(|parameter| parameter.key == key);
    if let Some((key, _)) = own.iter().find(|(key, _)| !reads(key) && !effect.declares(key)) {
        return Err(MaterialError::UnknownKey(key.into()).into());
    }
    // The sprite's own image has unit 0.
    let mut units = 1;
    for (index, parameter) in effect.parameters().iter().enumerate() {
        let value = own.get(&parameter.key).or_else(|| pass.get(&parameter.key));
        let Some(value) = value else {
            if parameter.required {
                return Err(MaterialError::MissingValue(parameter.key.clone()).into());
            }
            continue;
        };
        match (value, parameter.array) {
            // A driver may report only as much of an array as the effect reads.
            (Value::Literal(Literal::Array(elements)), Some(read)) if elements.len() > read as usize => {
                let element = Parameter::new(String::new(), parameter.ty);
                if !elements.iter().all(|literal| element.check(literal).is_ok()) {
                    check(parameter, value)?;
                }
            }
            _ => check(parameter, value)?,
        }
        out.push(uniform(index, value.clone(), None, &mut units)?);
    }
    Ok(())
}

pub(crate) fn check_layer(parameters: &[Parameter], values: &Values) -> Result<(), MaterialError> {
    values.iter().try_for_each(|(key, value)| check_value(parameters, key, value))
}

fn check_value(parameters: &[Parameter], key: &str, value: &Value) -> Result<(), MaterialError> {
    match parameters.iter().find(|parameter| parameter.key == key) {
        Some(parameter) => check(parameter, value),
        None if key.is_empty() => Err(MaterialError::EmptyKey),
        None => Err(MaterialError::UnknownKey(key.into())),
    }
}

fn check(parameter: &Parameter, value: &Value) -> Result<(), MaterialError> {
    match value {
        Value::Literal(literal) => parameter.check(literal),
        Value::Image(_) if parameter.ty == ParameterType::Sampler2d => Ok(()),
        Value::Image(_) => Err(parameter.wrong_type(ParameterType::Sampler2d.name())),
    }
}

/// Settles an image's sampling, and takes its unit from the set `units`.
fn uniform(
    parameter: usize,
    mut value: Value,
    sampling: Option<Sampling>,
    units: &mut u32,
) -> Result<Uniform, RenderError> {
    if let Value::Image(image) = &mut value {
        if image.unit >= ImageBinding::UNITS || *units & (1 << image.unit) != 0 {
            return Err(RenderError::BadUnit(image.unit));
        }
        *units |= 1 << image.unit;
        image.sampling = image.sampling.or(sampling);
    }
    Ok(Uniform { parameter, value })
}
