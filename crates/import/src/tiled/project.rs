//! Projects, which define the classes and enums of the files in their folders.

use std::collections::BTreeMap;
use std::rc::Rc;

use sprigg_diagnostic::{Diagnostic, Text};
use sprigg_source::paths::{beside, fold, folder_of, from_top};
use sprigg_tilemap::Enumeration;

use super::syntax::{self, Element};
use super::{Job, TiledKind, links, values};
use crate::codes;

/// How many folders above a file its project may be.
const HIGHEST: usize = 8;

pub(super) struct Project {
    pub(super) path: String,
    folders: Vec<String>,
    classes: BTreeMap<String, Rc<Class>>,
    enums: BTreeMap<String, Enumeration>,
    named_files: Vec<String>,
}

pub(super) struct Class {
    /// By name, as elements like a property's.
    pub(super) members: BTreeMap<String, Element>,
    uses: Vec<String>,
    pub(super) weight: u64,
}

impl Class {
    pub(super) fn is_for(&self, kind: &str) -> bool {
        self.uses.iter().any(|it| it == kind)
    }
}

impl Job<'_> {
    /// Starts on a map, a tileset or a world. None of them names its project.
    pub(super) fn enter(&mut self, file: &str) {
        let (root, mut near) = (self.source.root(), None);
        let whole = from_top(root, file);
        let holds = |project: &Project| {
            let is_above = |folder: &String| {
                fold([&*whole]).starts_with(&fold([&*from_top(root, &beside(&project.path, folder))]))
            };
            project.folders.iter().any(is_above)
        };
        (self.file, self.project) = (file.into(), None);
        let mut folder = folder_of(file).to_owned();
        for height in 0..whole.split('/').count().min(HIGHEST) {
            let projects = self.projects_in(&folder);
            self.project = projects.iter().find(|it| holds(it)).cloned();
            if self.project.is_some() {
                return;
            }
            // Tiled opens any file in its project, and people often leave their tilesets' folder off its list.
            near = near.or(projects.first().filter(|_| height < 2).cloned());
            folder = fold([&*folder, ".."]).join("/");
        }
        self.project = near;
    }

    /// The project, which the job depends on from now.
    fn use_project(&mut self) -> Option<Rc<Project>> {
        let project = self.project.clone()?;
        if !std::mem::replace(&mut self.has_used_project, true) {
            self.files.push(project.path.clone());
            self.named_files.extend_from_slice(&project.named_files);
        }
        Some(project)
    }

    pub(super) fn class(&mut self, name: &str) -> Option<Rc<Class>> {
        if name.is_empty() { None } else { self.use_project()?.classes.get(name).cloned() }
    }

    pub(super) fn enums(&mut self) -> BTreeMap<String, Enumeration> {
        let has_any = self.project.as_ref().is_some_and(|it| !it.enums.is_empty());
        has_any.then(|| self.use_project()).flatten().map(|it| it.enums.clone()).unwrap_or_default()
    }

    fn projects_in(&mut self, folder: &str) -> Vec<Rc<Project>> {
        if let Some(known) = self.shared.borrow().projects.get(folder) {
            return known.clone();
        }
        let mut projects = Vec::new();
        for path in self.source.list_ending(folder, "tiled-project", self.limits) {
            // It may be no project of this file's, so its faults refuse nothing.
            match self.read_project(path) {
                Ok(project) => projects.push(Rc::new(project)),
                Err(cause) => {
                    let message = format!(
                        "this project cannot be read, so its classes give no defaults: {}",
                        cause.message()
                    );
                    let problem = Diagnostic::new(codes::ODD_TILED, message)
                        .with_advice("save the project again from Tiled");
                    self.problem(problem.in_file(cause.file().unwrap_or_default()));
                }
            }
        }
        self.shared.borrow_mut().projects.insert(folder.into(), projects.clone());
        projects
    }

    fn read_project(&self, path: String) -> Result<Project, Diagnostic> {
        let name = self.source.display(&path);
        let bytes = self.source.read(&path, self.limits).map_err(|cause| cause.into_diagnostic(&name))?;
        let root = syntax::parse(&Text::decode(name, &bytes)?, "project", self.limits)?;
        let (mut classes, mut enums) = (BTreeMap::new(), BTreeMap::new());
        for element in root.all("type") {
            let name = element.string("name").to_owned();
            if element.string("type") == "class" {
                let members =
                    element.all("property").map(|it| (it.string("name").into(), it.clone())).collect();
                let uses = element.words("useAs").map(String::from).collect();
                classes.insert(name, Rc::new(Class { members, uses, weight: element.weight() }));
            } else {
                let mut enumeration = Enumeration::new(element.words("values"));
                enumeration.is_flags = values::boolean(element.string("valuesAsFlags")) == Some(true);
                enums.insert(name, enumeration);
            }
        }
        let folders = root.words("folders").map(String::from).collect();
        Ok(Project {
            named_files: links::named_in(&path, &root, TiledKind::Project),
            path,
            folders,
            classes,
            enums,
        })
    }
}
