//! Building the examples for a browser, and testing in one.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;
use serde_json::json;
use sprigg::assets::{Loader, PackForm};
use sprigg::source::Directory;

use crate::checks::{cargo, run};
use crate::tools::{Tools, install_packages, succeeds};

pub(crate) const TARGET: &str = "wasm32-unknown-unknown";
/// Each with its tree.
const EXAMPLES: [(&str, &str); 3] =
    [("walk", "graphics"), ("cove", "graphics"), ("dig", "crates/sprigg/examples/dig/graphics")];
const TESTS: &str = "-p sprigg --features reload,wgpu --test browser --test drawing --test opengl";

/// A software driver with 4 subpixel bits and strict checks, and no traffic but the tests' own.
pub(crate) const CHROMIUM_FLAGS: &str = "--use-angle=swiftshader --enable-unsafe-swiftshader --enable-unsafe-webgpu \
                              --disable-background-networking \
                              --disable-component-update --disable-quic --disable-sync --no-first-run";

#[derive(clap::Args)]
#[group(required = true, multiple = true)]
pub(crate) struct Options {
    /// Build `walk`, `cove` and `dig` into this folder, which can be served as it is
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Build those with wgpu too, which `cove/index.html?wgpu` then draws with
    #[arg(long, requires = "out")]
    wgpu: bool,
    /// Lint for the web and run the tests in Chromium, or only those with this in their names
    #[arg(long, value_name = "NAME", num_args = 0..=1, default_missing_value = "")]
    test: Option<String>,
    /// Build the guide's game with Trunk, and check its size
    #[arg(long)]
    guide: bool,
}

pub(crate) fn run_all(root: &Path, options: &Options) -> anyhow::Result<()> {
    let mut tools = Tools::for_target(root, TARGET)?;
    tools.add_wasm_bindgen()?;
    if let Some(out) = &options.out {
        build_examples(root, &tools, out, if options.wgpu { "reload,wgpu" } else { "reload" })?;
    }
    if let Some(name) = &options.test {
        test(&tools, name)?;
    }
    if options.guide {
        install_packages(&["zip"])?;
        tools.add_trunk()?;
        let test = "test --locked --workspace --all-features --test guide -- --ignored --nocapture web";
        run(cargo(root, test).env("SPRIGG_WEB_PATH", tools.path()))?;
    }
    Ok(())
}

fn build_examples(root: &Path, tools: &Tools<'_>, out: &Path, features: &str) -> anyhow::Result<()> {
    let build = format!("build --locked --profile web --target {TARGET} -p sprigg --features {features}");
    run(tools.cargo(&build).args(EXAMPLES.iter().flat_map(|(name, _)| ["--example", name])))?;
    for (name, tree) in EXAMPLES {
        let pack = Loader::new(Directory::new(root.join(tree))).form(PackForm::Small).bake()?;
        let (folder, module) =
            (out.join(name), tools.target_directory.join(format!("{TARGET}/web/examples/{name}.wasm")));
        let options = ["--target", "web", "--no-typescript", "--remove-name-section", "--out-dir"];
        run(tools.command("wasm-bindgen").args(options).arg(&folder).arg(module))?;
        pack.write(folder.join("graphics.sprigg"))?;
        let page = folder.join("index.html");
        fs::write(&page, include_str!("web.html").replace("NAME", name))
            .with_context(|| format!("cannot write {}", page.display()))?;
        println!("{}", page.display());
    }
    Ok(())
}

fn test(tools: &Tools<'_>, name: &str) -> anyhow::Result<()> {
    if !succeeds(Command::new("chromedriver").arg("--version")) {
        install_packages(&["chromium", "chromium-driver"])?;
    }
    if name.is_empty() {
        run(&mut tools.cargo(&format!(
            "clippy --locked --target {TARGET} {TESTS} --example walk --example cove --example dig -- -D warnings"
        )))?;
    }
    let (settings, flags) =
        (tools.target_directory.join("webdriver.json"), CHROMIUM_FLAGS.split_whitespace());
    fs::create_dir_all(&tools.target_directory)?;
    // The page answers nothing while a test runs.
    let timeouts = json!({ "script": 900_000, "pageLoad": 900_000 });
    let capabilities =
        json!({ "goog:chromeOptions": { "args": flags.collect::<Vec<_>>() }, "timeouts": timeouts });
    fs::write(&settings, capabilities.to_string())?;
    run(tools
        .cargo(&format!("test --locked --no-fail-fast --target {TARGET} {TESTS}"))
        .args((!name.is_empty()).then_some(name))
        .envs([
            ("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER", "wasm-bindgen-test-runner".as_ref()),
            ("CHROMEDRIVER", "chromedriver".as_ref()),
            ("WASM_BINDGEN_TEST_TIMEOUT", "900".as_ref()),
            ("WASM_BINDGEN_TEST_WEBDRIVER_JSON", settings.as_os_str()),
            ("WASM_BINDGEN_USE_BROWSER", "1".as_ref()),
        ]))
}
