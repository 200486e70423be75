//! A control for each type of parameter.

use egui::{DragValue, Slider, SliderClamping, Ui};
use sprigg::material::{Literal, Parameter, ParameterType};

const IDENTITY: [f32; 16] = [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0];

/// A value for a parameter that has none. Ones seldom make a picture vanish, as zeros do.
pub(super) fn neutral(parameter: &Parameter) -> Option<Literal> {
    let value = match parameter.ty {
        ParameterType::Float => Literal::Float(1.0),
        ParameterType::Int => Literal::Int(1),
        ParameterType::Uint => Literal::Uint(1),
        ParameterType::Bool => Literal::Bool(false),
        ParameterType::Vec2 => Literal::Vec2([1.0; 2]),
        ParameterType::Vec3 => Literal::Vec3([1.0; 3]),
        ParameterType::Vec4 => Literal::Vec4([1.0; 4]),
        ParameterType::Mat4 => Literal::Mat4(IDENTITY),
        _ => return None,
    };
    Some(match parameter.array {
        Some(length) => Literal::array(std::iter::repeat_n(value, length as usize)),
        None => value,
    })
}

pub(super) fn edit(ui: &mut Ui, value: &mut Literal) {
    match value {
        // A recipe gives no range, so any number can be typed or dragged beside the slider.
        Literal::Float(number) => _ = ui.add(Slider::new(number, 0.0..=1.0).clamping(SliderClamping::Never)),
        Literal::Int(number) => _ = ui.add(DragValue::new(number).speed(0.1)),
        Literal::Uint(number) => _ = ui.add(DragValue::new(number).speed(0.1)),
        Literal::Bool(is_on) => _ = ui.checkbox(is_on, "on"),
        Literal::Vec2(numbers) => _ = ui.horizontal(|ui| drags(ui, numbers)),
        Literal::Vec3(numbers) => vector(ui, numbers),
        Literal::Vec4(numbers) => vector(ui, numbers),
        Literal::Mat4(numbers) => {
            for row in 0..4 {
                ui.horizontal(|ui| drags(ui, numbers.iter_mut().skip(row).step_by(4)));
            }
        }
        Literal::Array(elements) => {
            let mut edited = elements.to_vec();
            for (index, element) in edited.iter_mut().enumerate() {
                ui.push_id(index, |ui| edit(ui, element));
            }
            *elements = edited.into();
        }
        _ => {}
    }
}

/// Three or four numbers are most often a colour, so they get a picker while they could be one.
pub(super) fn vector(ui: &mut Ui, numbers: &mut [f32]) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        drags(ui, &mut *numbers);
        if numbers[..3].iter().all(|number| (0.0..=1.0).contains(number)) {
            let mut color = [0, 1, 2].map(|channel| (numbers[channel] * 255.0).round() as u8);
            if ui.color_edit_button_srgb(&mut color).changed() {
                numbers[..3].copy_from_slice(&color.map(|channel| f32::from(channel) / 255.0));
            }
        }
    });
}

fn drags<'a>(ui: &mut Ui, numbers: impl IntoIterator<Item = &'a mut f32>) {
    for number in numbers {
        ui.add(DragValue::new(number).speed(0.01).max_decimals(3));
    }
}
