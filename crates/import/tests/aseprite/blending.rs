//! Every blend mode against a second implementation.

use sprigg_pixels::{Color, LayerBlend};

use crate::writer::{Cel, DOT, Header, LAYER, Layer, on, rgba};
use crate::{pixels, random, read};

#[test]
fn every_mode_agrees_with_asefile_on_random_layers() {
    let (mut random, mut inexact) = (random(5), 0);
    for (blend, &mode) in (0..).zip(LayerBlend::ALL) {
        for (layer_opacity, cel_opacity) in [(255, 255), (200, 255), (131, 77)] {
            let mut channel = || match random().to_le_bytes() {
                [0..32, ..] => 0,
                [32..80, ..] => 255,
                [_, any, ..] => any,
            };
            let [below, above] = [(); 2]
                .map(|()| (0..4096).map(|_| Color::from([(); 4].map(|()| channel()))).collect::<Vec<_>>());
            let file = Header { size: [64, 64], ..DOT }.file(&[&[
                LAYER.named("below"),
                Layer { blend, opacity: layer_opacity, ..LAYER }.named("above"),
                on(0).raw([64, 64], &rgba(&below)),
                Cel { opacity: cel_opacity, ..on(1) }.raw([64, 64], &rgba(&above)),
            ]]);
            let theirs = asefile::AsepriteFile::read(&file[..]).unwrap().frame(0).image();
            for (at, (ours, theirs)) in
                pixels(&read(&file).unwrap(), 0).into_iter().zip(theirs.pixels()).enumerate()
            {
                // asefile sets saturation as older Aseprites did. That is wrong where two channels tie (see
                // the next test), and elsewhere now and then truncates to the next value.
                let saturated = match mode {
                    LayerBlend::Hue => Some(above[at]),
                    LayerBlend::Saturation => Some(below[at]),
                    _ => None,
                };
                let ties = saturated.is_some_and(|Color { r, g, b, .. }| r == g || g == b || b == r);
                if !ties && (ours.a, theirs[3]) != (0, 0) {
                    let gap = <[u8; 4]>::from(ours)
                        .into_iter()
                        .zip(theirs.0)
                        .map(|(a, b)| a.abs_diff(b))
                        .max()
                        .unwrap();
                    assert!(
                        gap <= saturated.is_some().into(),
                        "{mode:?}: {:?} on {:?} is {ours:?}, not {theirs:?}",
                        above[at],
                        below[at]
                    );
                    inexact += usize::from(gap);
                }
            }
        }
    }
    assert!(inexact < 25, "{inexact} is over a thousandth of those two modes' pixels");
}

#[test]
fn channels_that_tie_stay_tied() {
    let other = Color::rgb(40, 90, 200);
    for tied in [Color::rgb(200, 200, 10), Color::rgb(10, 10, 200), Color::rgb(90, 90, 90)] {
        for mixed in [LayerBlend::Hue.apply(other, tied, 255), LayerBlend::Saturation.apply(tied, other, 255)]
        {
            assert_eq!(
                (mixed.r.cmp(&mixed.g), mixed.g.cmp(&mixed.b)),
                (tied.r.cmp(&tied.g), tied.g.cmp(&tied.b))
            );
        }
    }
}
