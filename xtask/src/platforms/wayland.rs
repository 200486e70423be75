//! The window tests, on a compositor of their own that needs no screen.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, ensure};

use crate::checks::{cargo, run};
use crate::tools::{install_packages, is_root};

/// Windows float, so that they may choose their own sizes.
const CONFIGURATION: &str = "xwayland disable\ndefault_floating_border none\nfloating_minimum_size 1 x 1\n\
                             for_window [shell=xdg_shell] floating enable\n";

pub(super) fn test(root: &Path, arguments: &[String]) -> anyhow::Result<()> {
    install_packages(&[
        "sway",
        "libegl1",
        "libegl-mesa0",
        "libgl1-mesa-dri",
        "libwayland-egl1",
        "libvulkan1",
        "mesa-vulkan-drivers",
    ])?;
    let folder = tempfile::tempdir()?;
    let [configuration, display, orders] =
        ["config", "wayland-1", "orders"].map(|name| folder.path().join(name));
    fs::write(&configuration, CONFIGURATION)?;
    // Sway refuses to run as root.
    let mut sway = Command::new(if is_root() { "setpriv" } else { "env" });
    if is_root() {
        run(Command::new("chown").args(["--recursive", "nobody"]).arg(folder.path()))?;
        sway.args(["--reuid=nobody", "--regid=nogroup", "--clear-groups"]);
    }
    sway.args(["sway", "--config"]).arg(&configuration).stderr(Stdio::null()).env_remove("WAYLAND_DISPLAY");
    sway.envs([("WLR_BACKENDS", "headless"), ("WLR_RENDERER", "pixman"), ("WLR_LIBINPUT_NO_DEVICES", "1")]);
    sway.envs([("XDG_RUNTIME_DIR", folder.path()), ("HOME", folder.path()), ("SWAYSOCK", &orders)]);
    let mut sway = sway.spawn().context("cannot start Sway")?;

    let mut run_tests = || {
        while !(display.exists() && orders.exists()) {
            ensure!(sway.try_wait()?.is_none(), "Sway ended as it started");
            sleep(Duration::from_millis(50));
        }
        let mut tests = cargo(root, "test --locked --workspace --all-features --test windows");
        tests.args(arguments).env_remove("DISPLAY").env("SPRIGG_REQUIRE_GL", "1");
        run(tests.envs([
            ("WAYLAND_DISPLAY", &*display),
            ("SPRIGG_TEST_SWAY", &orders),
            ("XDG_RUNTIME_DIR", folder.path()),
        ]))
    };
    let outcome = run_tests();
    sway.kill().and_then(|()| sway.wait())?;
    outcome
}
