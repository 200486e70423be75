//! The panel, the wordmark and the heart. `definitions/ui.json` states their sizes.

use super::canvas::Canvas;
use super::palette::{CLEAR, CREAM, FOREST, GOLD, INK, SHADOW, WHITE, YELLOW};

/// The top left of the panel; the rest is its reflection.
const PANEL_CORNER: &str = "
    ..kkkkkk
    .knnnnnn
    knyYNNNN
    knYNmmmm
    knNmvvvv
    knNmvWWW
    knNmvWWW
    knNmvWWW";

const HEART: &str = "
    .rrr..rrr.
    rwprrrrrrr
    rprrrrrrrr
    rrrrrrrrrR
    .rrrrrrrR.
    ..rrrrrR..
    ...rrRR...
    ....RR....";

const LETTERS: &str = "
    ..wwwwwww. wwww.wwww... wwww..wwww wwww ...wwww.wwww ...wwww.wwww
    .wwwwwwwww wwwwwwwwwww. wwww.wwwww wwww .wwwwwwwwwww .wwwwwwwwwww
    wwwwwwwwww wwwwwwwwwww. wwwwwwwwww wwww .wwwwwwwwwww .wwwwwwwwwww
    wwww...... wwwww..wwwww wwwwwwwww. wwww wwwww..wwwww wwwww..wwwww
    wwwwwwww.. wwww....wwww wwwww..... wwww wwww....wwww wwww....wwww
    .wwwwwwww. wwww....wwww wwww...... wwww wwww....wwww wwww....wwww
    ..wwwwwwww wwww....wwww wwww...... wwww wwww....wwww wwww....wwww
    ......wwww wwwww..wwwww wwww...... wwww wwwww..wwwww wwwww..wwwww
    wwwwwwwwww wwwwwwwwwww. wwww...... wwww .wwwwwwwwwww .wwwwwwwwwww
    wwwwwwwww. wwwwwwwwwww. wwww...... wwww .wwwwwwwwwww .wwwwwwwwwww
    .wwwwwww.. wwww.wwww... wwww...... wwww ...wwww.wwww ...wwww.wwww
    .......... wwww........ .......... .... ........wwww ........wwww
    .......... wwww........ .......... .... .www...wwwww .www...wwwww
    .......... wwww........ .......... .... .wwwwwwwwww. .wwwwwwwwww.
    .......... wwww........ .......... .... .wwwwwwwwww. .wwwwwwwwww.
    .......... wwww........ .......... .... ..wwwwwww... ..wwwwwww...";

const SPRIG: &str = "
    .............11112
    ...........1112223
    1111......11224233
    211122....1224233.
    2242223...224333..
    .3324233.24333....
    ..333343.4........
    .......444........
    ........43........
    ........43........";

pub(super) fn panel() -> Canvas {
    let corner = Canvas::parse(PANEL_CORNER);
    Canvas::from_fn(24, 24, |x, y| corner.get((x.min(23 - x).min(7), y.min(23 - y).min(7))))
}

pub(super) fn heart() -> Canvas {
    Canvas::parse(HEART).outlined(INK)
}

pub(super) fn logo() -> Canvas {
    let mut word = Canvas::new(70, 28);
    let mut left = 0;
    for letter in Canvas::strip(LETTERS) {
        word.paint((left, 10), (letter.width(), letter.height() + 1), |x, y| match y {
            _ if letter.get((x, y)) == CLEAR && letter.get((x, y - 1)) != CLEAR => GOLD,
            _ if letter.get((x, y)) == CLEAR => CLEAR,
            ..=4 => WHITE,
            5..=7 => CREAM,
            _ => YELLOW,
        });
        left += letter.width() + 2;
    }
    word.draw((31, 0), SPRIG);
    let word = word.outlined(FOREST).outlined(FOREST);
    let mut logo = Canvas::new(76, 32);
    logo.paint((2, 1), (74, 31), |x, y| if word.get((x, y)) == CLEAR { CLEAR } else { SHADOW });
    logo.stamp((1, 0), &word);
    logo
}
