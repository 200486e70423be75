//! Shaders, which only a driver can judge.

use sprigg::window::Headless;

use crate::rig::*;

#[test]
fn a_shader_reaches_its_sprites_unless_it_is_broken() {
    let Some(mut context) = sprigg_testing::gl(Headless::new()) else { return };
    let project = Project::new().with_ghost();
    let mut game = Game::on(context.backend(), project.root(), WatchOptions::new());
    let ghost = game.assets.sprite("game:ghost").unwrap();
    assert_eq!(game.pixel(ghost.id(), 0), "r");
    project.save("a.frag", fragment("grba"));
    assert_eq!(game.next().changed(), ["fx:lit", "fx:main", "game:ghost"]);
    assert_eq!((game.pixel(ghost.id(), 0).as_str(), ghost.latest().pages()), ("g", ghost.pages()));

    let whole = fragment("gbra");
    for broken in [fragment("oops").as_str(), "", &whole[..whole.len() - 20]] {
        project.save("a.frag", broken);
        let reload = game.next();
        assert!(reload.changed().is_empty() && reload.diagnostics().has_errors(), "{reload}");
        assert_eq!(game.pixel(ghost.id(), 0), "g");
    }
    project.save("art/hero.png", png("bb"));
    assert_eq!(game.next().changed(), ["game:hero"]);
    assert!(game.watcher.diagnostics().to_string().contains("a.frag:5"), "{}", game.watcher.diagnostics());

    project.save("a.frag", whole);
    game.until_shown("game:ghost", "b");
}

#[test]
fn a_sprite_whose_shader_starts_broken_appears_when_that_is_mended() {
    let Some(mut context) = sprigg_testing::gl(Headless::new()) else { return };
    let project = Project::new().with_ghost();
    project.save("a.frag", fragment("oops"));
    let mut game = Game::on(context.backend(), project.root(), WatchOptions::new());
    assert!(game.is_broken() && game.assets.sprite("game:ghost").is_err());
    assert_eq!(game.frames("game:hero"), "rg");
    project.save("a.frag", fragment("rgba"));
    assert_eq!(game.until_shown("game:ghost", "r"), ["fx:lit", "fx:main", "game:ghost"]);
}
