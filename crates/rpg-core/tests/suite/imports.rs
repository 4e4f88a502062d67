//! Imports run one way: between the folders of a crate, and between the files of a folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A module's path within its crate.
type Module = Vec<String>;

/// What each module's `use` lines name, with whether each is a re-export.
#[derive(Default)]
struct Crate(BTreeMap<Module, Vec<(Vec<String>, bool)>>);

impl Crate {
    fn read(&mut self, folder: &Path, module: &[String]) {
        for entry in folder.read_dir().unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap();
            let own = ["mod", "lib"].contains(&name).then(Vec::new).unwrap_or_else(|| vec![name.into()]);
            let inner = [module, &own].concat();
            if path.is_dir() {
                self.read(&path, &inner);
            } else if path.extension().is_some_and(|ending| ending == "rs") {
                self.add(inner, &std::fs::read_to_string(path).unwrap());
            }
        }
    }

    fn add(&mut self, module: Module, text: &str) {
        let (text, mut imports) = (format!("\n{text}"), Vec::new());
        for start in ["\nuse ", "\npub use ", "\npub(crate) use ", "\npub(super) use "] {
            for rest in text.split(start).skip(1) {
                let paths = paths(rest.split(';').next().unwrap());
                imports.extend(paths.into_iter().map(|path| (path, start.contains("pub"))));
            }
        }
        self.0.insert(module, imports);
    }

    /// The module that defines what a path names, through any re-exports. `None` if it is another crate's.
    fn home(&self, from: &[String], path: &[String]) -> Option<Module> {
        let Some((first, rest)) = path.split_first() else { return Some(from.to_vec()) };
        let child = [from, std::slice::from_ref(first)].concat();
        match first.as_str() {
            "crate" => self.home(&[], rest),
            "self" => self.home(from, rest),
            "super" => self.home(&from[..from.len() - 1], rest),
            "core" | "alloc" | "std" => None,
            _ if self.0.contains_key(&child) => self.home(&child, rest),
            _ => match self.0[from].iter().find(|(path, _)| path.len() > 1 && path.last() == Some(first)) {
                Some((import, _)) => self.home(from, &[import, rest].concat()),
                None => Some(from.to_vec()),
            },
        }
    }

    /// Each import counts between the two entries of the folder where its ends part.
    fn graph(&self) -> BTreeMap<String, BTreeSet<String>> {
        let mut graph = BTreeMap::<_, BTreeSet<_>>::new();
        for (from, imports) in &self.0 {
            let imported = imports.iter().filter(|(_, is_re_export)| !is_re_export);
            for to in imported.filter_map(|(path, _)| self.home(from, path)).filter(|to| to != from) {
                let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
                let [from, to] = [from, &to].map(|module| module[..module.len().min(shared + 1)].join("/"));
                graph.entry(from).or_default().insert(to);
            }
        }
        graph
    }

    /// The imports that lie on a circle.
    fn circles(&self) -> Vec<String> {
        let graph = self.graph();
        let leads_to = |from: &String, to: &String| {
            let (mut seen, mut open) = (BTreeSet::new(), vec![from]);
            while let Some(module) = open.pop() {
                open.extend(graph.get(module).into_iter().flatten().filter(|&next| seen.insert(next)));
            }
            seen.contains(to)
        };
        let imports = graph.iter().flat_map(|(from, all)| all.iter().map(move |to| (from, to)));
        imports
            .filter(|(from, to)| leads_to(to, from))
            .map(|(from, to)| format!("{from} uses {to}"))
            .collect()
    }
}

/// `a::{b, c::d as e}` is `a::b` and `a::c::d`.
fn paths(tree: &str) -> Vec<Vec<String>> {
    let (mut found, mut path, mut prefixes) = (Vec::new(), Vec::<String>::new(), vec![0]);
    for piece in tree.split_inclusive(['{', '}', ',']) {
        let words = piece.trim_end_matches(['{', '}', ',']).split(" as ").next().unwrap().trim();
        path.extend(words.split("::").filter(|word| !word.is_empty()).map(String::from));
        if piece.ends_with('{') {
            prefixes.push(path.len());
            continue;
        }
        found.extend((!words.is_empty()).then(|| path.clone()));
        prefixes.truncate(prefixes.len() - usize::from(piece.ends_with('}')));
        path.truncate(*prefixes.last().unwrap());
    }
    found
}

#[test]
fn there_is_no_circle() {
    for source in ["../src", "../../rpg-play/src"] {
        let mut modules = Crate::default();
        modules.read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(source), &[]);
        assert!(modules.graph().len() > 20, "{source}");
        assert_eq!(modules.circles(), [""; 0], "{source}");
    }
}

#[test]
fn a_circle_is_found_through_a_re_export_and_between_folders() {
    let mut modules = Crate::default();
    for (module, text) in [
        ("", ""),
        ("a", "pub use one::One;\npub use two::Two;"),
        ("a/one", "use super::Two;"),
        ("a/two", "use crate::{a::{self, One as Uno}, b::Three};"),
        ("b", "use crate::a::one;"),
        ("c", "use crate::b::Three;"),
    ] {
        modules.add(module.split_terminator('/').map(String::from).collect(), text);
    }
    assert_eq!(modules.circles(), ["a uses b", "a/one uses a/two", "a/two uses a/one", "b uses a"]);
}
