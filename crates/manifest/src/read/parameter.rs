//! A material's parameters, and the values that are given to them.

use std::collections::BTreeMap;

use sprigg_diagnostic::{did_you_mean, quote};
use sprigg_material::{Literal, Parameter, ParameterType, Semantic};

use super::shaders::NO_DESCRIPTION;
use crate::codes;
use crate::json::{Field, Read, Reported, Shape, every, list};

const PARAMETER: Shape = Shape::new("a parameter", &["key", "type"])
    .optional(&["required", "semantic", "default"])
    .misplaced(&[NO_DESCRIPTION]);

/// As much of each parameter as is sound, so that naming a broken one is no new error.
pub(super) struct Parameters<'a> {
    values: Read<Vec<Parameter>>,
    declared: BTreeMap<&'a str, Declared<'a>>,
    /// Whether some key is broken or repeated, and may be the very one that is looked for.
    has_lost_keys: bool,
}

#[derive(Clone, Copy)]
struct Declared<'a> {
    key: Field<'a>,
    ty: Read<ParameterType>,
    semantic: Read<Semantic>,
}

impl<'a> Parameters<'a> {
    pub(super) fn read(field: Read<Field<'a>>) -> Self {
        let mut this = Self { values: Err(Reported), declared: BTreeMap::new(), has_lost_keys: true };
        if let Ok(items) = field.and_then(Field::items) {
            let mut semantics = BTreeMap::new();
            this.values = every(items.iter().map(|&item| this.parameter(item, &mut semantics)));
            this.has_lost_keys = this.declared.len() < items.len();
        }
        this
    }

    pub(super) fn into_values(self) -> Read<Vec<Parameter>> {
        self.values
    }

    fn parameter(
        &mut self,
        field: Field<'a>,
        semantics: &mut BTreeMap<Semantic, Field<'a>>,
    ) -> Read<Parameter> {
        let object = field.object(&PARAMETER)?;
        let ty = object.required("type", |field| {
            field.keyword("a parameter type", ParameterType::ALL, ParameterType::name)
        });
        let semantic = object
            .optional("semantic", |field| {
                match field.keyword("a semantic", Semantic::ALL, Semantic::name)? {
                    Semantic::Custom => Ok(Semantic::Custom),
                    engine => {
                        let advice = "give each semantic but `custom` to only one parameter of a material";
                        field.distinct("semantic", engine, semantics, advice)
                    }
                }
            })
            .map(|semantic| semantic.unwrap_or(Semantic::Custom));
        let ty = ty.and_then(|ty| match semantic.map(|semantic| (semantic, semantic.required_type())) {
            Ok((semantic, Some(needed))) if needed != ty => {
                let message = format!("the semantic `{semantic}` needs the type `{needed}`, not `{ty}`");
                let advice = format!("write `{needed}`, or remove `semantic` and give the value yourself");
                Err(object.field("type")?.refuse(codes::SEMANTIC_TYPE, message, advice))
            }
            _ => Ok(ty),
        });
        let key = object.required("key", |field| self.declare(Declared { key: field, ty, semantic }));
        let required = object.optional("required", Field::boolean);
        let default = object.optional("default", |value| value_for(value, value, ty, semantic, None));

        let mut parameter = Parameter::new(key?, ty?);
        parameter.semantic = semantic?;
        parameter.required = required?.unwrap_or(parameter.required);
        parameter.default = default?;
        Ok(parameter)
    }

    fn declare(&mut self, declared: Declared<'a>) -> Read<&'a str> {
        let (field, key) = (declared.key, declared.key.string()?);
        let Some(earlier) = self.declared.get_mut(key) else {
            self.declared.insert(key, declared);
            return Ok(key);
        };
        // Whatever names this key may mean either of them.
        (earlier.ty, earlier.semantic) = (Err(Reported), Err(Reported));
        let problem = field
            .problem(codes::REPEATED_VALUE, format!("the parameter {} is repeated", quote(key)))
            .with_advice("give each parameter of a material its own key");
        Err(field.report(earlier.key.note(problem, "it is also here")))
    }

    fn find(&self, key: Field<'_>) -> Read<Declared<'a>> {
        const MOST_LISTED: usize = 12;
        let written = key.key()?;
        if let Some(&declared) = self.declared.get(written) {
            return Ok(declared);
        }
        if self.has_lost_keys {
            return Err(Reported);
        }
        let keys = self.declared.keys().copied().take(if key.is_report_full() { 0 } else { 1000 });
        let advice = match did_you_mean(written, keys.clone()) {
            Some(meant) => format!("did you mean {}?", quote(meant)),
            None if (1..=MOST_LISTED).contains(&keys.len()) => {
                format!("declare it in `parameters`, which has {}", list(keys, "and"))
            }
            None => "declare it in `parameters`".to_owned(),
        };
        let message = format!("this material has no parameter {}", quote(written));
        Err(key.refuse(codes::UNKNOWN_PARAMETER, message, advice))
    }

    /// Reads a member of a material's `defaults`.
    pub(super) fn default(&self, key: Field<'a>, value: Field<'a>) -> Read<(&'a str, Literal)> {
        let declared = self.find(key)?;
        Ok((key.key()?, value_for(key, value, declared.ty, declared.semantic, Some(declared.key))?))
    }

    /// Reads a key of a material's `sampling`.
    pub(super) fn sampler(&self, key: Field<'a>) -> Read<&'a str> {
        let (declared, written) = (self.find(key)?, key.key()?);
        let ty = declared.ty?;
        if ty == ParameterType::Sampler2d {
            return Ok(written);
        }
        let message = format!("the parameter {} is of type `{ty}`, so it takes no sampling", quote(written));
        let problem = key
            .problem(codes::NOT_A_SAMPLER, message)
            .with_advice("name a `sampler2d` parameter, or remove this");
        Err(key.report(declared.key.note(problem, "it is declared here")))
    }
}

/// Reads either kind of default. If the parameter can have none, `culprit` is blamed.
fn value_for(
    culprit: Field<'_>,
    value: Field<'_>,
    ty: Read<ParameterType>,
    semantic: Read<Semantic>,
    declaration: Option<Field<'_>>,
) -> Read<Literal> {
    let (message, advice) = match (ty, semantic) {
        (_, Ok(engine)) if engine != Semantic::Custom => (
            format!("a parameter with the semantic `{engine}` cannot have a default"),
            "remove the default: the renderer gives this parameter its value",
        ),
        (Ok(ParameterType::Sampler2d), _) => (
            "a `sampler2d` cannot have a default".to_owned(),
            "remove the default: the sprite or the draw supplies the image",
        ),
        _ => return literal(value, ty?),
    };
    let problem = culprit.problem(codes::FORBIDDEN_DEFAULT, message).with_advice(advice);
    Err(culprit.report(declaration.into_iter().fold(problem, |it, key| key.note(it, "it is declared here"))))
}

fn literal(field: Field<'_>, ty: ParameterType) -> Read<Literal> {
    match ty {
        ParameterType::Float => float(field).map(Literal::Float),
        ParameterType::Int => field.integer(i32::MIN..=i32::MAX).map(Literal::Int),
        ParameterType::Uint => field.integer(0..=u32::MAX).map(Literal::Uint),
        ParameterType::Bool => field.boolean().map(Literal::Bool),
        ParameterType::Vec2 => floats(field, ty).map(Literal::Vec2),
        ParameterType::Vec3 => floats(field, ty).map(Literal::Vec3),
        ParameterType::Vec4 => floats(field, ty).map(Literal::Vec4),
        ParameterType::Mat4 => floats(field, ty).map(Literal::Mat4),
        _ => Err(field.refuse(codes::FORBIDDEN_DEFAULT, format!("a `{ty}` has no literal"), "remove it")),
    }
}

fn float(field: Field<'_>) -> Read<f32> {
    let fitting = Some(field.number()?).filter(|number| number.abs() <= f32::MAX.into());
    fitting.map(|number| number as f32).ok_or_else(|| field.out_of_range("a number from -3.4e38 to 3.4e38"))
}

fn floats<const N: usize>(field: Field<'_>, ty: ParameterType) -> Read<[f32; N]> {
    let order = if ty == ParameterType::Mat4 { ", column by column" } else { "" };
    let advice = format!("write a `{ty}` as one flat array of {N} numbers{order}");
    if !field.is_array() {
        return Err(field.wrong_type("an array", Some(advice)));
    }
    let items = field.items()?;
    let message = if items.iter().any(|item| item.is_array()) {
        format!("a `{ty}` cannot have arrays inside it")
    } else if items.len() == N {
        return every(items.into_iter().map(float))?.try_into().map_err(|_| Reported);
    } else {
        format!("a `{ty}` needs {N} numbers, but this has {}", items.len())
    };
    Err(field.refuse(codes::WRONG_LENGTH, message, advice))
}
