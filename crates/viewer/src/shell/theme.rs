//! How the interface looks: neutral greys, so that they do not tint the art.

use egui::{Color32, Context, FontId, Frame, Margin, Shadow, Stroke, TextStyle, Theme, vec2};

use crate::canvas::ink;

pub(super) const PANEL: Color32 = Color32::from_gray(34);
pub(super) const BAR: Color32 = Color32::from_gray(24);

pub(super) fn frame(fill: Color32, x: i8, y: i8) -> Frame {
    Frame::new().fill(fill).inner_margin(Margin::symmetric(x, y))
}

pub(crate) fn apply(context: &Context) {
    context.set_theme(Theme::Dark);
    // Control with + or - is the canvas's to answer.
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.global_style_mut(|style| {
        style.text_styles.extend([
            (TextStyle::Heading, FontId::proportional(19.0)),
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, FontId::proportional(14.0)),
            (TextStyle::Small, FontId::proportional(11.0)),
            (TextStyle::Monospace, FontId::monospace(12.0)),
        ]);
        style.animation_time = 0.0;
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 2.0);
        style.spacing.interact_size.y = 21.0;
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.spacing.scroll.foreground_color = true;
        style.spacing.scroll.dormant_handle_opacity = 0.35;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, BAR);
        (visuals.hyperlink_color, visuals.warn_fg_color) = (ink::BLUE, ink::YELLOW);
        (visuals.error_fg_color, visuals.weak_text_color) = (ink::RED, Some(Color32::from_gray(150)));
        (visuals.window_shadow, visuals.popup_shadow) = (Shadow::NONE, Shadow::NONE);
        visuals.selection.bg_fill = Color32::from_rgb(40, 92, 150);
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        visuals.widgets.noninteractive.fg_stroke.color = Color32::from_gray(215);
        visuals.widgets.noninteractive.bg_stroke.color = Color32::from_gray(52);
        visuals.widgets.inactive.fg_stroke.color = Color32::from_gray(220);
        visuals.slider_trailing_fill = true;
        // A blinking cursor would keep the viewer from resting.
        visuals.text_cursor.blink = false;
    });
}
