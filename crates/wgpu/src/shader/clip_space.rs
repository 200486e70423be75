//! Every vertex stage gives a position in OpenGL's clip space, which is sprigg's. This takes that to wgpu's, where depth
//! runs from 0, and turns it upside down, since textures are stored bottom row first.

use naga::{
    Arena, BinaryOperator, Binding, Block, BuiltIn, Expression, Handle, Literal, Module, Span, Statement,
    Type, TypeInner,
};

use super::mend::each_block;

const NOWHERE: Span = Span::UNDEFINED;

/// `module` has one entry point, which is a vertex stage.
pub(super) fn convert(module: &mut Module) {
    let is_position =
        |binding: &Option<Binding>| matches!(binding, Some(Binding::BuiltIn(BuiltIn::Position { .. })));
    let function = &mut module.entry_points[0].function;
    let Some(result) = &mut function.result else { return };
    let mut whole = module.types[result.ty].clone();
    // It keeps an optimiser from adding the origin back before it has been taken off.
    let invariant = Some(Binding::BuiltIn(BuiltIn::Position { invariant: true }));
    let shape = if let TypeInner::Struct { members, .. } = &mut whole.inner {
        let Some(index) = members.iter().position(|member| is_position(&member.binding)) else { return };
        members[index].binding = invariant;
        let shape = Shape {
            vector: members[index].ty,
            within: Some((result.ty, index as u32, members.len() as u32)),
        };
        if module.types.get(&whole).is_none() {
            module.types.replace(result.ty, whole);
        }
        shape
    } else {
        result.binding = invariant;
        Shape { vector: result.ty, within: None }
    };
    each_block(&mut function.body, &mut |block| shape.convert_returns(block, &mut function.expressions));
}

/// What a stage returns.
struct Shape {
    vector: Handle<Type>,
    /// The struct that the position is in, its index there, and how many members there are.
    within: Option<(Handle<Type>, u32, u32)>,
}

impl Shape {
    fn convert_returns(&self, block: &mut Block, expressions: &mut Arena<Expression>) {
        for (mut statement, span) in std::mem::take(block).span_into_iter() {
            if let Statement::Return { value: Some(value) } = &mut statement {
                let half = expressions.append(Expression::Literal(Literal::F32(0.5)), NOWHERE);
                let start = expressions.len();
                *value = self.converted(*value, half, &mut |it| expressions.append(it, NOWHERE));
                block.push(Statement::Emit(expressions.range_from(start)), NOWHERE);
            }
            block.push(statement, span);
        }
    }

    fn converted(
        &self,
        value: Handle<Expression>,
        half: Handle<Expression>,
        add: &mut dyn FnMut(Expression) -> Handle<Expression>,
    ) -> Handle<Expression> {
        let part = |base, index| Expression::AccessIndex { base, index };
        let position = self.within.map_or(value, |(_, index, _)| add(part(value, index)));
        let [x, y, z, w] = [0, 1, 2, 3].map(|index| add(part(position, index)));
        let y = add(Expression::Unary { op: naga::UnaryOperator::Negate, expr: y });
        let sum = add(Expression::Binary { op: BinaryOperator::Add, left: z, right: w });
        let z = add(Expression::Binary { op: BinaryOperator::Multiply, left: sum, right: half });
        let position = add(Expression::Compose { ty: self.vector, components: vec![x, y, z, w] });
        let Some((ty, index, count)) = self.within else { return position };
        let components =
            (0..count).map(|n| if n == index { position } else { add(part(value, n)) }).collect();
        add(Expression::Compose { ty, components })
    }
}
