use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use sprigg_assets::{AssetError, Assets, Loader, Omission, Prepared, Stage, bake};
use sprigg_material::Sampling;
use sprigg_render::backend::Recorder;
use sprigg_source::{Limits, Memory};

use crate::spy::Spy;
use crate::tree::{glowing_tree, tree};

fn on_disk(tree: Memory, folder: &Path) -> PathBuf {
    let root = folder.join("graphics");
    for file in Loader::new(tree).files().unwrap() {
        fs::create_dir_all(root.join(file.path()).parent().unwrap()).unwrap();
        fs::write(root.join(file.path()), file.read().unwrap()).unwrap();
    }
    root
}

fn unpack(loader: &Loader) -> Prepared {
    Prepared::from_pack("game.sprigg", loader.bake().unwrap().bytes(), &Limits::default()).unwrap()
}

#[test]
fn a_pack_holds_what_its_sources_prepare() {
    let loader = Loader::new(glowing_tree().with("maps/a.csv", b"1,2")).sampling(Sampling::LINEAR);
    let (sources, pack) = (loader.prepare().unwrap(), unpack(&loader));
    assert_eq!(pack.sheet("game:hero").unwrap(), sources.sheet("game:hero").unwrap());
    assert_eq!(pack.tileset("game:ground").unwrap(), sources.tileset("game:ground").unwrap());
    assert!(pack.images().eq(sources.images()) && pack.materials().eq(sources.materials()));
    assert_eq!(pack.summary(), sources.summary());
    assert_eq!(pack.programs().next().unwrap().1.vertex.name(), "a.vert");

    let assets = Assets::new();
    assets.upload(&pack, &mut Recorder::new()).unwrap();
    assert_eq!(assets.sprite("game:hero").unwrap().material(), Some(&assets.material("fx:glow").unwrap()));
    assert_eq!(assets.texture("Logo.PNG").unwrap().sampling(), Sampling::LINEAR);
    assert_eq!(*assets.file("maps/a.csv").unwrap().read().unwrap(), *b"1,2");
    assert!(matches!(assets.texture("ground.png"), Err(AssetError::Consumed { .. })));
}

#[test]
fn a_backends_complaint_names_the_pack_and_the_material() {
    let mut spy = Spy { refuse: Some("vet"), ..Spy::default() };
    let message = Assets::new().upload(&unpack(&Loader::new(tree())), &mut spy).unwrap_err().to_string();
    assert!(message.contains("game.sprigg") && message.contains("in `fx:glow`"), "{message}");
}

#[test]
fn checking_and_uploading_call_a_pack_by_the_name_it_was_given() {
    let (name, mut spy) = ("/games/game.sprigg", Spy { refuse: Some("vet"), ..Spy::default() });
    let baked = Loader::new(tree()).bake().unwrap();
    let pack = Prepared::from_pack(name, baked.bytes(), &Limits::default()).unwrap();
    let Err(AssetError::Invalid(uploaded)) = Assets::new().upload(&pack, &mut spy) else { panic!() };
    spy.refuse = Some("program fragment 1");
    for report in [uploaded, pack.validate_with(&mut spy).unwrap()] {
        assert_eq!(report.iter().map(|problem| problem.file()).collect::<Vec<_>>(), [Some(name)]);
    }
}

#[test]
fn plain_files_leave_out_what_should_not_ship_unless_asked() {
    let mut source = tree();
    source.extend(
        ["a.csv", ".git/config", ".env", "hero.PSD", "a.csv~", "old.sprigg"]
            .map(|path| (path, b"x".as_slice())),
    );
    let loader = Loader::new(source);
    assert_eq!(loader.bake().unwrap().plain_files(), ["a.csv", "a.frag", "a.vert"]);
    let chosen = loader
        .clone()
        .bake_files(|path, default| default != ["a.frag", "hero.PSD", "old.sprigg"].contains(&path));
    assert_eq!(chosen.bake().unwrap().plain_files(), ["a.csv", "a.vert", "hero.PSD"]);
    let everything = loader.clone().include("*").bake().unwrap();
    assert_eq!(everything.plain_files(), ["a.csv", "a.csv~", "a.frag", "a.vert", "hero.PSD"]);
    let left_out: Vec<_> = everything.left_out().iter().map(|it| (it.path.as_str(), it.reason)).collect();
    assert_eq!(left_out, [(".env", Omission::Hidden), ("old.sprigg", Omission::Pack)]);
    assert!(!loader.clone().bake_files(|_, _| true).bake().unwrap().plain_files().contains(&".env".into()));
    assert_eq!(loader.focus(["graphics-manifests.json"]).bake().unwrap().plain_files(), [""; 0]);
}

#[test]
fn a_bake_says_what_it_read_and_leaves_no_trace_of_where() {
    let folder = tempfile::tempdir().unwrap();
    let root = on_disk(tree(), folder.path());
    let out = root.join("out/game.sprigg");
    for _ in 0..2 {
        let baked = bake(&root, &out).unwrap();
        let files: Vec<_> =
            Loader::new(tree()).files().unwrap().iter().map(|file| root.join(file.path())).collect();
        assert_eq!((baked.files_read(), baked.folders_read()), (&files[..], std::slice::from_ref(&root)));
        assert_eq!(fs::read(&out).unwrap(), Loader::new(tree()).bake().unwrap().bytes());
    }
    assert!(Assets::load(&out, &mut Recorder::new()).unwrap().sprite("game:hero").is_ok());
    let message = Prepared::open(root.join("lost.sprigg")).unwrap_err().to_string();
    assert!(message.contains("lost.sprigg") && message.contains("does not exist"), "{message}");
    let no_pack = Prepared::open_pack(root.join("art.json"), &Limits::default()).unwrap_err();
    assert_eq!(no_pack.codes(), [sprigg_pack::codes::NOT_A_PACK]);
    assert!(Assets::load(root.join("art.json"), &mut Recorder::new()).unwrap().sprite("game:hero").is_ok());
}

#[test]
fn a_failed_bake_leaves_the_earlier_output_and_no_input_is_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let (root, out) = (on_disk(tree(), folder.path()), folder.path().join("game.sprigg"));
    let earlier = bake(&root, &out).unwrap();
    for path in [root.join("ui/../art.json"), root.join("ui"), out.join("below")] {
        assert!(matches!(earlier.write(path), Err(AssetError::Write { .. })));
    }
    assert_eq!(bake(&root, &out).unwrap().bytes(), earlier.bytes());
    fs::write(root.join("textures/hero.png"), b"broken").unwrap();
    assert!(matches!(bake(&root, &out), Err(AssetError::Invalid(_))));
    assert_eq!(fs::read(&out).unwrap(), earlier.bytes());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

/// The system kills a process that passes its limit on file size, which stops a bake in mid-write.
#[test]
#[cfg(target_os = "linux")]
fn a_bake_that_is_killed_while_writing_leaves_the_earlier_output() {
    use std::os::unix::process::ExitStatusExt;

    const FOLDER: &str = "SPRIGG_KILLED_BAKE";
    const SIGXFSZ: i32 = 25;
    if let Some(folder) = std::env::var_os(FOLDER).map(PathBuf::from) {
        bake(folder.join("graphics"), folder.join("game.sprigg")).unwrap();
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    on_disk(tree(), folder.path());
    fs::write(folder.path().join("game.sprigg"), b"earlier").unwrap();
    let mut child = std::process::Command::new("sh");
    child.args(["-c", r#"ulimit -c 0; ulimit -f 1; exec "$0" killed_while_writing"#]);
    let output = child.arg(std::env::current_exe().unwrap()).env(FOLDER, folder.path()).output().unwrap();
    assert_eq!(output.status.signal(), Some(SIGXFSZ), "{output:?}");
    assert_eq!(fs::read(folder.path().join("game.sprigg")).unwrap(), b"earlier");
}

#[test]
fn a_pack_that_its_own_limits_would_refuse_is_not_made() {
    let mut limits = Limits::default();
    limits.pack_bytes = 4000;
    let noise = |seed: u32| {
        (0..900).flat_map(|at: u32| (at + seed).wrapping_pow(7).to_be_bytes()).collect::<Vec<_>>()
    };
    let loader = Loader::new(tree().with("a.txt", noise(1000)).with("b.txt", noise(9000))).limits(limits);
    assert!(loader.bake().unwrap_err().to_string().contains("`pack_bytes` limit"));
}

#[test]
fn each_stage_of_a_bake_reports_until_it_is_done() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = seen.clone();
    let loader =
        Loader::new(tree()).on_progress(move |at| log.lock().unwrap().push((at.stage, at.done, at.total)));
    loader.bake().unwrap();
    let seen = seen.lock().unwrap();
    let ends: Vec<_> = seen.chunk_by(|a, b| a.0 == b.0).map(|stage| stage[stage.len() - 1]).collect();
    assert_eq!(
        ends,
        [(Stage::Reading, 3, 3), (Stage::Packing, 6, 6), (Stage::Tracing, 2, 2), (Stage::Compressing, 1, 1)]
    );
}
