//! Reads a module's variables as the uniforms that parameters stand for.

use std::error::Error;

use naga::{
    ArraySize, GlobalVariable, Handle, ImageClass, ImageDimension, Module, ScalarKind, Type, TypeInner,
};
use sprigg_shader::{ActiveUniform, GlslType};

use super::stage::Field;

/// A value that is no struct, or an array of such.
#[derive(Clone, Debug)]
pub(super) struct Leaf {
    pub(super) uniform: ActiveUniform,
    pub(super) field: Field,
}

/// A variable's leaves, with such names as `lights[1].color`.
pub(super) fn leaves(module: &Module, variable: Handle<GlobalVariable>) -> Vec<Leaf> {
    let GlobalVariable { name, ty, .. } = &module.global_variables[variable];
    let (mut leaves, mut waiting) = (Vec::new(), vec![(name.clone().unwrap_or_default(), *ty, 0)]);
    while let Some((name, ty, offset)) = waiting.pop() {
        let (name, ty, count, stride) = match &module.types[ty].inner {
            TypeInner::Struct { members, .. } => {
                let name_of =
                    |member: &Option<String>| format!("{name}.{}", member.as_deref().unwrap_or_default());
                waiting.extend(members.iter().map(|it| (name_of(&it.name), it.ty, offset + it.offset)));
                continue;
            }
            &TypeInner::Array { base, size: ArraySize::Constant(count), stride } => {
                if matches!(module.types[base].inner, TypeInner::Struct { .. }) {
                    waiting.extend(
                        (0..count.get()).map(|n| (format!("{name}[{n}]"), base, offset + n * stride)),
                    );
                    continue;
                }
                (format!("{name}[0]"), base, count.get(), stride)
            }
            _ => (name, ty, 1, 0),
        };
        let [offset, stride, length] = [offset, stride, count].map(|it| it as usize);
        leaves.push(Leaf {
            uniform: ActiveUniform::new(&name, type_of(module, ty), count, None),
            field: Field { parameter: None, variable, offset, stride, count: length },
        });
    }
    leaves
}

/// As GLSL would call it, which is also how a manifest does.
pub(super) fn type_of(module: &Module, ty: Handle<Type>) -> GlslType {
    let names = |scalar: naga::Scalar| match (scalar.kind, scalar.width) {
        (ScalarKind::Float, 4) => ("float", ""),
        (ScalarKind::Sint, 4) => ("int", "i"),
        (ScalarKind::Uint, 4) => ("uint", "u"),
        (ScalarKind::Bool, _) => ("bool", "b"),
        _ => ("?", "?"),
    };
    let name = match module.types[ty].inner {
        TypeInner::Scalar(scalar) => names(scalar).0.into(),
        TypeInner::Vector { size, scalar } => format!("{}vec{}", names(scalar).1, size as u8),
        TypeInner::Matrix { columns, rows, scalar } if columns == rows => {
            format!("{}mat{}", names(scalar).1, rows as u8)
        }
        TypeInner::Matrix { columns, rows, .. } => format!("mat{}x{}", columns as u8, rows as u8),
        TypeInner::Image { dim, arrayed, class: ImageClass::Sampled { kind, multi: false } } => {
            let shape = match dim {
                ImageDimension::D2 => "2D",
                ImageDimension::Cube => "Cube",
                _ => "3D",
            };
            format!(
                "{}sampler{shape}{}",
                names(naga::Scalar { kind, width: 4 }).1,
                if arrayed { "Array" } else { "" }
            )
        }
        _ => String::new(),
    };
    GlslType::named(&name).unwrap_or(GlslType::from_code(0))
}

/// What an error comes down to. naga's outer errors only say which function and expression it is in.
pub(super) fn causes(error: &dyn Error) -> String {
    let all: Vec<_> =
        std::iter::successors(Some(error), |&it| it.source()).map(ToString::to_string).collect();
    all[all.len().saturating_sub(if all.len() > 2 { 1 } else { 2 })..].join(": ")
}
