//! What GLSL allows and WGSL does not: a function that is defined after its caller, a `case` with no `break`,
//! and the remainder of a vector by a number.

use std::collections::HashMap;

use naga::front::Typifier;
use naga::proc::ResolveContext;
use naga::{
    Arena, BinaryOperator, Block, Constant, Expression, Function, Handle, Module, Span, Statement, Type,
    TypeInner,
};

/// Shows `see` a block, after every block within it.
pub(super) fn each_block(block: &mut Block, see: &mut dyn FnMut(&mut Block)) {
    for statement in block.iter_mut() {
        let inner = match statement {
            Statement::Block(inner) => vec![inner],
            Statement::If { accept: first, reject: second, .. }
            | Statement::Loop { body: first, continuing: second, .. } => {
                vec![first, second]
            }
            Statement::Switch { cases, .. } => cases.iter_mut().map(|case| &mut case.body).collect(),
            _ => Vec::new(),
        };
        for inner in inner {
            each_block(inner, see);
        }
    }
    see(block);
}

/// Also drops the functions that nothing calls. Fails with the place of a `switch` in which one case runs on into
/// the next.
pub(super) fn mend(module: &mut Module) -> Result<(), Span> {
    let mut mover =
        Mover { old: std::mem::take(&mut module.functions), new: Arena::new(), moved: HashMap::new() };
    for entry in &mut module.entry_points {
        mover.move_callees(&mut entry.function);
    }
    module.functions = mover.new;
    widen_divisors(module);
    let mut falling = None;
    for (_, function) in module.functions.iter_mut() {
        each_block(&mut function.body, &mut |block| {
            for (statement, span) in block.span_iter_mut() {
                let Statement::Switch { cases, .. } = statement else { continue };
                let count = cases.len();
                for (index, case) in cases.iter_mut().enumerate().filter(|(_, case)| !case.body.is_empty()) {
                    let ends = index + 1 == count || leaves(&case.body);
                    if std::mem::take(&mut case.fall_through) && !ends {
                        falling = Some(span.as_deref().copied().unwrap_or_default());
                    }
                }
            }
        });
    }
    falling.map_or(Ok(()), Err)
}

/// Whether a block never runs on past its end.
fn leaves(block: &Block) -> bool {
    block.iter().any(|statement| match statement {
        Statement::Block(inner) => leaves(inner),
        Statement::If { accept, reject, .. } => leaves(accept) && leaves(reject),
        other => other.is_terminator(),
    })
}

/// In `vector % 4`, makes the 4 a vector too.
fn widen_divisors(module: &mut Module) {
    let mut narrow = Vec::new();
    for (handle, function) in module.functions.iter() {
        let context = ResolveContext::with_locals(module, &function.local_variables, &function.arguments);
        let mut types = Typifier::new();
        for (_, expression) in function.expressions.iter() {
            if let Expression::Binary { op: BinaryOperator::Modulo, left, right } = *expression
                && types.grow(left.max(right), &function.expressions, &context).is_ok()
                && let [&TypeInner::Vector { size, .. }, &TypeInner::Scalar(scalar)] =
                    [left, right].map(|it| types.get(it, &module.types))
            {
                narrow.push((handle, right, size, scalar));
            }
        }
    }
    for (function, divisor, size, scalar) in narrow {
        let (divisor, nowhere) = (module.functions[function].expressions.get_mut(divisor), Span::UNDEFINED);
        let value = match *divisor {
            Expression::Literal(literal) => {
                module.global_expressions.append(Expression::Literal(literal), nowhere)
            }
            Expression::Constant(constant) => module.constants[constant].init,
            _ => continue,
        };
        let ty = module.types.insert(Type { name: None, inner: TypeInner::Vector { size, scalar } }, nowhere);
        let init = module.global_expressions.append(Expression::Splat { size, value }, nowhere);
        *divisor = Expression::Constant(module.constants.append(Constant { name: None, ty, init }, nowhere));
    }
}

struct Mover {
    old: Arena<Function>,
    new: Arena<Function>,
    moved: HashMap<Handle<Function>, Handle<Function>>,
}

impl Mover {
    fn move_callees(&mut self, Function { body, expressions, .. }: &mut Function) {
        each_block(body, &mut |block| {
            for statement in block.iter_mut() {
                if let Statement::Call { function, result, .. } = statement {
                    *function = self.place(*function);
                    if let Some(result) = *result {
                        *expressions.get_mut(result) = Expression::CallResult(*function);
                    }
                }
            }
        });
    }

    fn place(&mut self, handle: Handle<Function>) -> Handle<Function> {
        if let Some(&new) = self.moved.get(&handle) {
            return new;
        }
        // A function that calls itself finds an empty one here, which the validator refuses.
        let mut function = std::mem::take(&mut self.old[handle]);
        self.move_callees(&mut function);
        let new = self.new.append(function, self.old.get_span(handle));
        self.moved.insert(handle, new);
        new
    }
}
