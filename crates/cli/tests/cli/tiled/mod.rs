//! Tiled's maps and tilesets, and its worlds and projects.

mod corpus;
mod faults;
mod frames;
mod import;
mod inspect;
mod worlds;

use std::fs;
use std::path::Path;

use serde_json::Value;
use sprigg::grid::PixelSize;
use sprigg::import::encode_png;
use sprigg::pixels::{Color, Image};

use crate::{run, sprigg};

/// Only the first and last of its four tiles are of one terrain.
const CAVE: &str = r##"<tileset name="cave" tilewidth="2" tileheight="2">
 <image source="../art/cave.png" width="8" height="2"/>
 <tile id="1"><animation><frame tileid="1" duration="50"/><frame tileid="3" duration="70"/></animation></tile>
 <wangsets><wangset name="Cave Floor" type="corner">
  <wangcolor name="rock" color="#808080" probability="1"/><wangcolor name="lava" color="#ff0000" probability="1"/>
  <wangtile tileid="0" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="1" wangid="0,1,0,1,0,1,0,2"/>
  <wangtile tileid="3" wangid="0,2,0,2,0,2,0,2"/>
 </wangset></wangsets>
</tileset>"##;

const PROPS: &str = r#"<tileset name="props" tilewidth="8" tileheight="3" tilecount="2" columns="0">
 <tile id="2"><image source="../art/cave.png"/></tile>
 <tile id="7"><image source="../art/sky.png"/>
  <animation><frame tileid="7" duration="50"/><frame tileid="2" duration="50"/></animation></tile>
</tileset>"#;

const LEVEL: &str = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="2" tileheight="2">
 <tileset firstgid="1" source="../sets/cave.tsx"/>
 <imagelayer name="sky"><image source="../art/sky.png"/></imagelayer>
 <group name="world" offsety="4" opacity="0.5">
  <layer name="floor" width="3" height="1"><data encoding="csv">1,0,2147483652</data></layer>
  <objectgroup name="things"><object id="1" template="door.tx" x="1" y="1"/><object id="2"/></objectgroup>
 </group>
</map>"#;

/// A small game as Tiled would leave it, with no tree.
struct Project(tempfile::TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        let png =
            |width, height, color| encode_png(&Image::filled(PixelSize::new(width, height), color)).unwrap();
        project.write("src/art/cave.png", png(8, 2, Color::rgb(200, 0, 0)));
        project.write("src/art/sky.png", png(5, 3, Color::rgb(0, 0, 200)));
        project.write("src/sets/cave.tsx", CAVE);
        project.write("src/sets/props.tsx", PROPS);
        project.write("src/maps/one.tmx", LEVEL);
        project
            .write("src/maps/door.tx", r#"<template><object name="door" width="2" height="2"/></template>"#);
        project
    }

    fn path(&self) -> &Path {
        self.0.path()
    }

    fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let file = self.path().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }

    #[track_caller]
    fn run(&self, arguments: &str, status: i32) -> (String, String) {
        run(&mut sprigg(self.path(), arguments), status)
    }

    #[track_caller]
    fn inspect(&self, arguments: &str) -> Value {
        inspect(self.path(), arguments)
    }

    fn files(&self, folder: &str) -> Vec<String> {
        let files = crate::contents(&self.path().join(folder)).into_keys();
        files.map(|file| file.to_string_lossy().replace('\\', "/")).collect()
    }
}

#[track_caller]
fn inspect(folder: &Path, arguments: &str) -> Value {
    serde_json::from_str(&run(&mut sprigg(folder, &format!("inspect {arguments} --json")), 0).0).unwrap()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().unwrap().iter()
}

/// One key of each item of a list.
fn each(list: &Value, key: &str) -> Value {
    items(list).map(|item| item[key].clone()).collect()
}
