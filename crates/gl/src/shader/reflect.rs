//! Asks the driver what its optimiser has left of a program's inputs.

use glow::HasContext;
use sprigg_shader::{ActiveAttribute, ActiveUniform, GlslType, Reflection};

use crate::context::Gl;

pub(super) fn reflect(gl: &Gl, program: glow::Program) -> Reflection {
    // SAFETY: the program is linked, each index is below the count that it gave, and glow sizes
    // every buffer.
    unsafe {
        // WebGL cannot be asked for one uniform's block.
        let blocks =
            (0..gl.get_program_parameter_i32(program, glow::ACTIVE_UNIFORM_BLOCKS) as u32).map(|block| {
                let count = gl.get_active_uniform_block_parameter_i32(
                    program,
                    block,
                    glow::UNIFORM_BLOCK_ACTIVE_UNIFORMS,
                );
                let (mut members, wanted) =
                    (vec![0; count as usize], glow::UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES);
                gl.get_active_uniform_block_parameter_i32_slice(program, block, wanted, &mut members);
                (gl.get_active_uniform_block_name(program, block), members)
            });
        let blocks: Vec<_> = blocks.collect();
        let uniforms = (0..gl.get_active_uniforms(program)).filter_map(|index| {
            let uniform = gl.get_active_uniform(program, index)?;
            let block = blocks.iter().find(|(_, members)| members.contains(&(index as i32)));
            let (ty, block) = (GlslType::from_code(uniform.utype), block.map(|(name, _)| name.clone()));
            Some(ActiveUniform::new(&uniform.name, ty, uniform.size as u32, block))
        });
        let attributes = (0..gl.get_active_attributes(program)).filter_map(|index| {
            let glow::ActiveAttribute { name, atype, .. } = gl.get_active_attribute(program, index)?;
            // GLSL's own inputs have no location.
            let location = gl.get_attrib_location(program, &name)?;
            Some(ActiveAttribute::new(name, GlslType::from_code(atype), location))
        });
        Reflection::new(uniforms.filter(|it| !it.name.starts_with("gl_")).collect(), attributes.collect())
    }
}
