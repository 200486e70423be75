//! Animals that keep to one spot, or that a program flies about.

use super::canvas::Canvas;
use super::palette::{INK, PEAT, SLATE};
use super::props::afloat;
use super::sheet::Sprite;

const CRAB: &str = "
    r.r......r.r ............
    rrr.w..w.rrr r.r.w..w.r.r
    .R..k..k..R. rrr.k..k.rrr
    ..Rrrrrrrr.. .RRrrrrrrrR.
    ..rorrrrrR.. ..rorrrrrR..
    .R.RRRRRR.R. ..RRRRRRRR..
    R..R....R..R .R..R..R..R.";

const HEN: &str = "
    ......rr.. ......rr.. .......... ..........
    .....wwww. .....wwww. .......... w.........
    w....wwkwY w....wwkwY ww.....rr. ww........
    ww..wwwwr. ww..wwwwr. wwwwwwwwww wwwwww.rr.
    wwwwwwwww. wwwwwwwww. wwwwwwwkwY wwwwwwwwww
    wwgwwgwww. wwwggwwww. wwgwwgwwr. wwgwwgwwkw
    .wwggwwg.. .wwwwwwg.. .wwggwwg.. .wwggwgrww
    ..ggggg... ..ggggg... ..ggggg... ..ggggg..Y
    ...Y.Y.... ...Y.Y.... ...Y.Y.... ...Y.Y....";

const SHEEP: &str = "
    ...www.www...... ...www.www......
    .wwwwwwwwwwwww.. .wwwwwwwwwww....
    .wwwwwwwwwwwwww. .wwwwwwwwwwwww..
    wwwWwwwwwhhnnnhh wwwWwwwwwwwwwww.
    wwwwWWwwwwnknkn. wwwwWWwwwhhnnnhh
    WwwwwwwwwWnnnnn. WwwwwwwwwWnknkn.
    .WwwWwwWwwWnqn.. .WwwWwwWwWnnnnn.
    .vWWvWWvWWv..... .vWWvWWvWWvnqn..
    ..mm....mm...... ..mm....mm......";

const DUCK: &str = "....yyy... ...yyyky.. ...yyyyyoo y...yyy... yyyyyyyy.. yyYYyyyy.. .yyyyyY...";

const WHALE: &str = "
    ........bbbbbbbb..............
    .....bbbccccbbbbbb......bb..bb
    ...bbbccbbbbbbbbbbbb....bbbbbb
    ..bbbcbbbbbbbbbbbbbbb....bbbB.
    .bbbbbbbbbbbbbbbbbbbbb....bB..
    .bbbbbbbbbbbbbbbbbbbbbb..bbB..
    bbbbbbbkwbbbbbbbbbbbbbbbbbbB..
    bbbbbbbkkbbbbbbbbbbbbbbbbbBB..
    bbbbbBbbbPPbbbbbbbbbbbbbbBB...
    BBBBBwwbbbbbbBbbbBbbbbBBBBB...
    wwwwwwwwwBBBBBBBBBBBBBBBBB....";

const SPOUT: &str = "
    ........... ........... ..ww...ww.. .w.......w.
    ........... ...ww.ww... .wllw.wllw. l..l...l..l
    ........... ..wllwllw.. w...lwl...w ...........
    ....w.w.... ..l..w..l.. l....w....l w....l....w
    ...l.w.l... .....w..... .....l..... ...........
    .....w..... .....l..... .....l..... l.........l
    .....l..... .....l..... ........... ...........";

const BUTTERFLY: &str = "
    yy....yy ........ ........ ........
    ywy..ywy .yy..yy. ...yy... .yy..yy.
    yyyMMyyy .ywMMwy. ...yy... .ywMMwy.
    .ooMMoo. ..oMMo.. ...MM... ..oMMo..
    .oo..oo. ..o..o.. ...oo... ..o..o..
    ........ ........ ........ ........";

const GULL: &str = "
    hh............hh ................ ................ ................
    .gww........wwg. ................ ................ ................
    ..wwww....wwww.. ...www....www... ................ ...www....www...
    ....www..www.... hgwwwww..wwwwwgh .....ww..ww..... hgwwwww..wwwwwgh
    ......wwww...... ......wwww...... ...wwwwwwwwww... ......wwww......
    ......gwwg...... ......gwwg...... .gww..gwwg..wwg. ......gwwg......
    .......YY....... .......YY....... hg.....YY.....gh .......YY.......
    ................ ................ ................ ................";

pub(super) fn all() -> Vec<Sprite> {
    let outlined =
        |maps, line| Canvas::strip(maps).iter().map(|frame| frame.outlined(line)).collect::<Vec<_>>();
    vec![
        Sprite::standing("crab", "A crab, waving.", 6, outlined(CRAB, PEAT)).idling(360),
        Sprite::standing("hen", "A hen, pecking.", 5, outlined(HEN, INK)).idling(320),
        Sprite::standing("sheep", "A sheep, grazing.", 9, outlined(SHEEP, INK)).idling(900),
        Sprite::standing("duck", "A duck on the water.", 0, afloat(DUCK, [0, 1, 1, 0])).idling(340),
        Sprite::standing("whale", "A whale, spouting.", 0, whale()).idling(320),
        Sprite::new("butterfly", "A butterfly; the pivot is its middle.", Canvas::strip(BUTTERFLY), 0.5)
            .idling(90),
        Sprite::new("gull", "A gull in flight; the pivot is its middle.", outlined(GULL, SLATE), 0.5)
            .idling(170),
    ]
}

fn whale() -> Vec<Canvas> {
    let mut spouts = Canvas::strip(SPOUT);
    spouts.rotate_left(2);
    let frame = |(body, spout): (&Canvas, &Canvas)| {
        let mut picture = Canvas::new(body.width(), body.height() + 7);
        picture.stamp((0, 7), body);
        picture.stamp((10, 0), spout);
        picture
    };
    afloat(WHALE, [0, 0, 1, 1]).iter().zip(&spouts).map(frame).collect()
}
