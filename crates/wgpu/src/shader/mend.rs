//! What GLSL allows and WGSL does not: a function that is defined after its caller, and a `case` with no `break`.

use std::collections::HashMap;

use naga::{Arena, Block, Expression, Function, Handle, Module, Span, Statement};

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
    let mut falling = None;
    for (_, function) in module.functions.iter_mut() {
        each_block(&mut function.body, &mut |block| {
            for (statement, span) in block.span_iter_mut() {
                let Statement::Switch { cases, .. } = statement else { continue };
                let count = cases.len();
                for (index, case) in cases.iter_mut().enumerate().filter(|(_, case)| !case.body.is_empty()) {
                    let ends = index + 1 == count || case.body.iter().any(Statement::is_terminator);
                    if std::mem::take(&mut case.fall_through) && !ends {
                        falling = Some(span.as_deref().copied().unwrap_or_default());
                    }
                }
            }
        });
    }
    falling.map_or(Ok(()), Err)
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
