//! Projects, which define the classes and enums of the files in their folders.

use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use sprigg_diagnostic::{Diagnostic, Text};
use sprigg_source::paths::{beside, fold, folder_of, from_top};
use sprigg_tilemap::Enumeration;

use super::syntax::{self, Element};
use super::{Job, TiledKind, links, values};
use crate::codes;

/// How many folders above a file its project may be.
const HIGHEST: usize = 8;

#[derive(Default)]
pub(super) struct Project {
    pub(super) path: String,
    folders: Vec<String>,
    classes: BTreeMap<String, Rc<Class>>,
    enums: Arc<BTreeMap<String, Enumeration>>,
    /// Why it has none of those.
    fault: Option<Diagnostic>,
}

pub(super) struct Class {
    /// By name, as elements like a property's.
    pub(super) members: BTreeMap<String, Element>,
    uses: Vec<String>,
    pub(super) weight: u64,
    named_files: Vec<String>,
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
        (self.file, self.project, self.needs_project) = (file.into(), None, false);
        let mut folder = folder_of(file).to_owned();
        for _ in 0..whole.split('/').count().min(HIGHEST) {
            let projects = self.projects_in(&folder);
            self.project = projects.iter().find(|it| holds(it)).cloned();
            if let Some(project) = &self.project {
                self.needs_project = !project.enums.is_empty();
                return;
            }
            // Tiled opens any file in its project, and people often leave their tilesets' folder off its list.
            near = near.or(projects.first().cloned());
            folder = fold([&*folder, ".."]).join("/");
        }
        self.project = near;
    }

    /// A project may be another game's, so only a file that takes something from it depends on it.
    pub(super) fn class(&mut self, name: &str) -> Option<Rc<Class>> {
        let project = self.project.clone().filter(|_| !name.is_empty())?;
        self.problems(project.fault.iter().cloned().collect());
        let class = project.classes.get(name).cloned();
        if (class.is_some() || project.enums.contains_key(name)) && self.types_used.insert(name.into()) {
            self.needs_project = true;
            self.files.push(project.path.clone());
            self.named_files.extend(class.iter().flat_map(|it| &it.named_files).cloned());
        }
        class
    }

    /// For a map that has been read.
    pub(super) fn enums(&mut self) -> Arc<BTreeMap<String, Enumeration>> {
        let Some(project) = self.project.clone().filter(|_| self.needs_project) else {
            return Arc::default();
        };
        self.files.push(project.path.clone());
        project.enums.clone()
    }

    fn projects_in(&mut self, folder: &str) -> Vec<Rc<Project>> {
        if let Some(known) = self.shared.borrow().projects.get(folder) {
            return known.clone();
        }
        let mut projects = Vec::new();
        for path in self.source.list_ending(folder, "tiled-project", self.limits) {
            let project = self.read_project(path.clone()).unwrap_or_else(|cause| {
                let message = format!(
                    "this project cannot be read, so its classes give no defaults: {}",
                    cause.message()
                );
                let problem =
                    Diagnostic::new(codes::ODD_TILED, message).with_advice("save it again from Tiled");
                Project {
                    fault: Some(problem.in_file(self.source.display(&path))),
                    path,
                    ..Project::default()
                }
            });
            projects.push(Rc::new(project));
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
                let named_files = links::named_in(&path, element, TiledKind::Project);
                classes.insert(name, Rc::new(Class { members, uses, weight: element.weight(), named_files }));
            } else {
                let mut enumeration = Enumeration::new(element.words("values"));
                enumeration.is_flags = values::boolean(element.string("valuesAsFlags")) == Some(true);
                enums.insert(name, enumeration);
            }
        }
        let folders = root.words("folders").map(String::from).collect();
        Ok(Project { path, folders, classes, enums: enums.into(), fault: None })
    }
}
