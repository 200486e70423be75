//! Real windows, where there is a display. Under Sway, the tests also have the compositor hide and rescale them.
#![cfg(test)]

use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use libtest_mimic::{Arguments, Trial};
use sprigg_grid::{PixelPoint, PixelRect, PixelSize};
use sprigg_pixels::{Color, Image};
use sprigg_render::{Backend, Camera, Catalog, DrawList, Pass};
use sprigg_testing::{gl, skip};
use sprigg_window::raw_window_handle_0_6::{HasWindowHandle, RawWindowHandle};
use sprigg_window::{
    BackendChoice, Event, Headless, PointerGrab, Tick, Window, WindowErrorKind, WindowOptions,
};

const SIZE: PixelSize = PixelSize::new(160, 120);

macro_rules! trials {
    ($($test:ident),+ $(,)?) => {
        vec![$(Trial::test(stringify!($test), || {
            match Window::open(&options()) {
                Err(cause) if cause.kind() == WindowErrorKind::NoDisplay => skip(format_args!("{}, as {cause}", stringify!($test))),
                opened => gl(opened).into_iter().for_each($test),
            }
            Ok(())
        })),+]
    };
}

fn main() -> ExitCode {
    let trials = trials![
        windows_open_side_by_side_and_again_beside_a_headless_context,
        a_game_is_called_until_it_closes_or_fails,
        a_window_takes_a_size_and_fills_the_screen_and_comes_back,
        the_pointer_the_icon_and_text_input_can_be_set,
        a_hidden_window_neither_freezes_nor_spins,
        a_new_scale_is_reported,
    ];
    libtest_mimic::run(&Arguments { test_threads: Some(1), ..Arguments::from_args() }, trials).exit_code()
}

fn options() -> WindowOptions {
    WindowOptions::new("zero\0byte").size(SIZE)
}

fn filled(color: Color) -> DrawList {
    let mut list = DrawList::new(&Catalog::new());
    let mut painter = list.pass(Pass::new(&Camera::new(SIZE)));
    painter.fill_rect(Camera::new(SIZE).visible(), color).unwrap();
    list
}

fn assert_draws(backend: &mut dyn Backend, red: u8) {
    let color = Color::rgb(red, 20, 30);
    assert_eq!(backend.picture(&filled(color), SIZE).unwrap(), Image::filled(SIZE, color));
}

/// Plays frames until one has an event that is wanted. Only a hang takes a minute.
#[track_caller]
fn play_until(window: &mut Window, is_wanted: impl Fn(&Event) -> bool) {
    let start = Instant::now();
    while !window.poll().any(|event| is_wanted(&event)) {
        window.present(&filled(Color::WHITE)).unwrap();
        assert!(start.elapsed() < Duration::from_mins(1), "the event never came");
    }
}

fn play_a_little(window: &mut Window) {
    for _ in 0..10 {
        window.wait(Duration::from_millis(10)).for_each(drop);
        window.present(&filled(Color::WHITE)).unwrap();
    }
}

/// Says whether Sway was there to obey.
fn sway(command: &str) -> bool {
    // This is set only for a compositor that was started for these tests, so nobody's desktop is ordered about.
    let Some(socket) = std::env::var_os("SPRIGG_TEST_SWAY") else {
        skip(format_args!("`{command}` needs Sway: see `cargo xtask platforms`"));
        return false;
    };
    let answer = Command::new("swaymsg").arg("--socket").arg(socket).arg(command).output().unwrap();
    assert!(answer.status.success(), "{answer:?}");
    true
}

fn windows_open_side_by_side_and_again_beside_a_headless_context(mut first: Window) {
    let Some(mut headless) = gl(Headless::new()) else { return };
    for (red, choice) in (1..).zip(BackendChoice::ALL.iter().map(|it| it.0).chain([BackendChoice::Gl])) {
        let Some(mut second) = gl(Window::open(&options().vsync(false).backend(choice))) else { continue };
        assert_eq!(second.chosen_backend().choice(), choice);
        for window in [&mut first, &mut second] {
            window.poll().for_each(drop);
            assert!(!window.size().is_empty());
            window.present(&filled(Color::WHITE)).unwrap();
            assert_draws(headless.backend(), red);
            assert_draws(window.backend(), red);
        }
        let mut smallest = Window::open(&options().backend(choice).size(PixelSize::new(0, 0))).unwrap();
        assert!(!smallest.size().is_empty());
        smallest.present(&filled(Color::WHITE)).unwrap();
    }
}

fn a_game_is_called_until_it_closes_or_fails(_: Window) {
    for (fails, status) in [(false, ExitCode::SUCCESS), (true, ExitCode::FAILURE)] {
        let (ticks, heard) = std::sync::mpsc::channel();
        let ended = Window::run(&options(), async move |_| {
            let mut count = 0;
            Ok(move |window: &mut Window, tick: &Tick| {
                ticks.send(tick.clone())?;
                window.present(&filled(Color::WHITE))?;
                count += 1;
                match count {
                    5 if fails => return Err("this game is meant to fail".into()),
                    5 => window.close(),
                    _ => {}
                }
                Ok(())
            })
        });
        let ticks: Vec<_> = heard.iter().collect();
        assert_eq!((ended, ticks.len()), (status, 5));
        assert_eq!(ticks[4].now, ticks.iter().map(|tick| tick.delta).sum());
    }
}

fn a_window_takes_a_size_and_fills_the_screen_and_comes_back(mut window: Window) {
    play_a_little(&mut window);
    let wanted = PixelSize::new(200, 150);
    window.set_min_size(Some(SIZE));
    window.set_size(wanted);
    let scaled = |side: u32| (side as f32 * window.scale_factor()).round() as u32;
    let wanted = PixelSize::new(scaled(wanted.width), scaled(wanted.height));
    play_until(&mut window, |event| *event == Event::Resized(wanted));
    assert!(window.refresh_rate().is_none_or(|rate| (20.0..1000.0).contains(&rate)));

    let is_x11 = matches!(window.window_handle().unwrap().as_raw(), RawWindowHandle::Xlib(_));
    if is_x11 && std::env::var_os("XDG_CURRENT_DESKTOP").is_none() {
        return skip("filling the screen on X11 needs a window manager");
    }
    play_a_little(&mut window);
    window.set_fullscreen(true);
    play_until(&mut window, |event| matches!(event, Event::Resized(size) if size.width >= 640));
    assert!(window.is_fullscreen());
    play_a_little(&mut window);
    window.set_fullscreen(false);
    play_until(&mut window, |event| *event == Event::Resized(wanted));
    assert!(!window.is_fullscreen());
}

fn the_pointer_the_icon_and_text_input_can_be_set(mut window: Window) {
    let image = Image::filled(PixelSize::new(16, 16), Color::WHITE);
    play_a_little(&mut window);
    window.set_icon(&image);
    window.set_pointer_image(&image, PixelPoint::new(15, 0)).unwrap();
    let outside = window.set_pointer_image(&image, PixelPoint::new(16, 0)).unwrap_err();
    assert_eq!(outside.kind(), WindowErrorKind::Unsupported);
    window.set_pointer_visible(false);
    window.set_text_input(Some(PixelRect::new(4, 4, 80, 16)));
    play_a_little(&mut window);
    for grab in [PointerGrab::Locked, PointerGrab::Free] {
        window.set_pointer_grab(grab).unwrap();
    }
}

fn a_hidden_window_neither_freezes_nor_spins(first: Window) {
    drop(first);
    for (backend, vsync) in
        [(BackendChoice::Gl, true), (BackendChoice::Gl, false), (BackendChoice::Soft, true)]
    {
        let mut window = Window::open(&options().backend(backend).vsync(vsync)).unwrap();
        play_a_little(&mut window);
        for (workspace, is_visible) in [(2, false), (1, true), (2, false)] {
            if !sway(&format!("workspace {workspace}")) {
                return;
            }
            play_until(&mut window, |event| *event == Event::Visible(is_visible));
            let start = Instant::now();
            assert_eq!(window.present(&filled(Color::WHITE)).unwrap().draw_calls, usize::from(is_visible));
            // However slow the machine is, a sleep is never shorter.
            assert!(is_visible || start.elapsed() >= Duration::from_millis(50));
        }
        sway(r#"[title="zero"] kill; workspace 1"#);
        play_until(&mut window, |event| *event == Event::Close);
    }
}

fn a_new_scale_is_reported(mut window: Window) {
    play_a_little(&mut window);
    if sway("output * scale 2") {
        play_until(&mut window, |event| *event == Event::Rescaled(2.0));
        play_a_little(&mut window);
        assert_eq!(window.size(), PixelSize::new(2 * SIZE.width, 2 * SIZE.height));
        sway("output * scale 1");
    }
}
