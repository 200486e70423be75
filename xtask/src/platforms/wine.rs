//! Tests built as Windows programs, and run under Wine on a display of their own.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::checks::run;
use crate::tools::{Tools, install_packages};

const TARGET: &str = "x86_64-pc-windows-gnu";
const TESTS: &str = "-p sprigg -p sprigg-cli -p sprigg-edit -p sprigg-source -p sprigg-window --all-features \
                     --test cli --test edit --test reloading --test source --test untrusted --test window --test windows";

/// Temporary files go on the drive of the checkout, since the tests know that by a path with no drive.
const SET_UP: &str =
    r"wineboot --init && wine reg add 'HKCU\Environment' /f /v TMP /d 'Z:\tmp' && wineserver --wait";

/// Rust's standard library imports this, and Wine 8 lacks it.
const RANDOM_BYTES: &str = "#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return SystemFunction036(bytes, count); }
";

pub(super) fn test(root: &Path, arguments: &[String]) -> anyhow::Result<()> {
    install_packages(&[
        "gcc-mingw-w64-x86-64",
        "wine",
        "wine64",
        "xvfb",
        "xauth",
        "libgl1",
        "libgl1-mesa-dri",
    ])?;
    let tools = Tools::for_target(root, TARGET)?;
    let prefix = tools.folder.join("wine");
    let (library, source) =
        (prefix.join("drive_c/windows/system32/bcryptprimitives.dll"), prefix.join("random.c"));
    let on_a_display = |command: &Command| {
        let mut wrapped = Command::new("xvfb-run");
        wrapped.args(["--auto-servernum", "--server-args=-screen 0 1280x800x24"]);
        wrapped.arg(command.get_program()).args(command.get_args()).current_dir(root);
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => wrapped.env(name, value),
                None => wrapped.env_remove(name),
            };
        }
        // Its offers to install .NET and a browser would wait for an answer.
        wrapped.envs([("WINEDEBUG", "-all"), ("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=")]);
        wrapped.env("WINEPREFIX", &prefix).env("LC_ALL", "C.UTF-8").env_remove("WAYLAND_DISPLAY");
        wrapped
    };
    if !library.exists() {
        fs::create_dir_all(&prefix)?;
        run(&mut on_a_display(Command::new("sh").args(["-c", SET_UP])))?;
        fs::write(&source, RANDOM_BYTES)?;
        run(Command::new("x86_64-w64-mingw32-gcc")
            .arg("-shared")
            .arg(&source)
            .arg("-ladvapi32")
            .arg("-o")
            .arg(&library))?;
    }
    let words: Vec<_> = TESTS.split_whitespace().collect();
    let mut tests =
        tools.cargo(&format!("test --locked --no-fail-fast --target {TARGET} {}", words.join(" ")));
    tests
        .args(arguments)
        .env("CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER", "wine")
        .env_remove("SPRIGG_CORPUS");
    run(&mut on_a_display(&tests))
}
