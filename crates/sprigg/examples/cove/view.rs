//! Draws a game, and changes nothing in it.

use sprigg::prelude::*;

use crate::Result;
use crate::game::{Game, Goal, HEARTS};

/// How much of the world shows, at least.
pub(crate) const AREA: PixelSize = PixelSize::new(320, 180);
const INK: Color = Color::rgb(74, 52, 44);

pub(crate) struct View {
    heart: Sprite,
    panel: Sprite,
    font: Font,
}

impl View {
    pub(crate) fn new(assets: &Assets) -> Result<Self> {
        let (heart, panel) = (assets.sprite("ui:heart")?, assets.sprite("ui:panel")?);
        Ok(Self { heart, panel, font: Font::fallback() })
    }

    pub(crate) fn draw(
        &self,
        list: &mut DrawList,
        game: &Game,
        size: PixelSize,
        is_night: bool,
    ) -> Result<(), RenderError> {
        let mut camera = Camera::fit_pixels(size, AREA);
        camera.center = game.hero.feet;
        let sea = game.level.map.background.unwrap_or(Color::BLACK);
        let mut painter = list.pass(Pass::new(&camera).clear(sea));
        if is_night {
            // The map says which of its layers cast shadows.
            painter.lit(&game.level.lighting, &game.level.map, |painter| {
                painter.fill_rect(camera.visible(), sea)?;
                Self::world(painter, game)
            })?;
        } else {
            Self::world(&mut painter, game)?;
        }

        let screen = Camera::screen(size, camera.zoom);
        self.interface(&mut list.pass(Pass::new(&screen)), &screen, game)
    }

    fn world(painter: &mut Painter<'_>, game: &Game) -> Result<(), RenderError> {
        let (map, art) = (&game.level.map, &game.level.art);
        painter.map(map, art, MapOptions::new(game.now).objects(false))?;
        painter.emissions(&game.dust)?;
        // The map's trees and the actors share a scope, so whoever stands lower is in front.
        painter.sorted(SortOrder::Y, |painter| {
            for layer in map.layers.iter().filter(|layer| layer.objects().is_some()) {
                painter.map_layer(map, art, layer, game.now)?;
            }
            game.actors().try_for_each(|actor| {
                let look = Look::new().flash(Color::WHITE, actor.pain());
                painter.look(&look).sprite(actor.sprite.id(), actor.player.frame(), actor.placement())
            })
        })
    }

    fn interface(&self, painter: &mut Painter<'_>, screen: &Camera, game: &Game) -> Result<(), RenderError> {
        for heart in 0..HEARTS {
            let at = screen.anchor(Anchor::TopLeft) + WorldVector::new(6.0 + 14.0 * f32::from(heart), -6.0);
            let tint = if heart < game.hero.health { Color::WHITE } else { Color::BLACK.with_alpha(90) };
            painter.sprite(self.heart.id(), FrameIndex(0), Placement::at(at).tint(tint))?;
        }

        let words = match game.goal() {
            Goal::Foxes(left) => format!("Arrows walk and Space swings. Foxes to chase off: {left}"),
            Goal::Flowers(left) => format!("The tide is out! Flowers to pick: {left}"),
            Goal::Friend => "Take the flowers to the rabbit at the lighthouse.".into(),
            Goal::Won => "“For me? How lovely!” Enter plays again.".into(),
            Goal::Lost => "The foxes win this time. Enter plays again.".into(),
        };
        // Glyphs are made at their size on the screen and scaled back, so that they stay sharp.
        let style = TextStyle::new().size(7.0 * screen.zoom).color(INK);
        let size =
            WorldVector::new((self.font.measure(&words, &style)?.x / screen.zoom + 20.0).round(), 22.0);
        let middle = screen.anchor(Anchor::BottomCenter) + WorldVector::new(0.0, 15.0);
        let top_left = middle + WorldVector::new(-size.x, size.y) / 2.0;
        painter.nine_slice((self.panel.id(), FrameIndex(0)), PixelRect::new(8, 8, 8, 8), size, top_left)?;
        painter.text(
            &words,
            &self.font,
            &style,
            Placement::at(middle).scale(1.0 / screen.zoom).anchor(Anchor::Center),
        )
    }
}
