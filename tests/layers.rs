//! Holds the source to the shape that `docs/architecture.md` gives.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

/// Each imports only from those before it.
const CRATE: &str = "words platform jobs sim stencil formats library history scenario paint sound lab story video export game link shelf app cli api browser";
const APP: &str = "frame mode events staging activity pointing preferences command toasts dispatch timings persistence simulation \
                   board runs tools panes files recording studio charts sharing story modes shelf audio first_run ui window";

fn sources(path: &Path) -> Vec<PathBuf> {
    let name = path.file_name().unwrap().to_string_lossy();
    if name.contains("tests") || name == "flashes" {
        return Vec::new();
    }
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| sources(&entry.unwrap().path()))
            .collect(),
        Err(_) if path.extension().is_some() => vec![path.to_owned()],
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// A file without its comments, white space and tests.
fn code(path: &Path) -> String {
    let text = fs::read_to_string(path).unwrap();
    let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let lines = text
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    lines.flat_map(str::split_whitespace).collect()
}

/// The first name of each path that begins with `root`, also inside braces.
fn names_under<'a>(code: &'a str, root: &str) -> Vec<&'a str> {
    let name = |text: &'a str| {
        text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
            .next()
            .unwrap()
    };
    let mut names = Vec::new();
    for rest in code.split(root).skip(1) {
        names.push(name(rest));
        let mut depth = 0;
        for (at, sign) in rest.char_indices() {
            depth += i32::from(sign == '{') - i32::from(sign == '}');
            match (depth, sign) {
                (0, _) => break,
                (1, '{' | ',') => names.push(name(&rest[at + 1..])),
                _ => {}
            }
        }
    }
    // A brace, or the comma before one, is followed by no name.
    names.retain(|name| !name.is_empty());
    names
}

fn check_order(folder: &str, order: &str, root: &str) {
    let order: Vec<_> = order.split_whitespace().collect();
    let mut imports = 0;
    for (place, module) in order.iter().enumerate() {
        for path in sources(&Path::new(folder).join(module)) {
            let code = code(&path);
            let mut names = names_under(&code, root);
            let is_child_of_root = path.parent() == Some(Path::new(folder))
                || path.ends_with(format!("{module}/mod.rs"));
            if is_child_of_root {
                names.extend(names_under(&code, "super::"));
            }
            for name in names {
                assert!(
                    !order[place + 1..].contains(&name),
                    "{} imports {name}",
                    path.display()
                );
                imports += usize::from(order[..place].contains(&name));
            }
        }
    }
    assert!(imports > 100, "only {imports} imports were found");
}

#[test]
fn no_modules_import_each_other_in_a_circle() {
    check_order("src", CRATE, "crate::");
    check_order("src/app", APP, "app::");
}

/// What each module of a folder imports of the others, also through what the folder's `mod.rs` exports.
fn imports_within(folder: &Path) -> BTreeMap<String, BTreeSet<String>> {
    let stem = |path: &Path| path.file_stem().unwrap().to_string_lossy().into_owned();
    let entries = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let modules: Vec<_> = entries.filter(|path| stem(path) != "mod").collect();
    let root = code(&folder.join("mod.rs"));
    let module_of = |name: &str| {
        let exports =
            |module: &String| names_under(&root, &format!("use{module}::")).contains(&name);
        modules
            .iter()
            .map(|path| stem(path))
            .find(|module| module == name || exports(module))
    };
    let mut imports = BTreeMap::new();
    for module in &modules {
        let mut imported = BTreeSet::new();
        for path in sources(module) {
            let code = code(&path);
            let mut names = names_under(&code, &format!("{}::", stem(folder)));
            if path == *module || path == module.join("mod.rs") {
                names.extend(names_under(&code, "super::"));
            }
            imported.extend(names.into_iter().filter_map(module_of));
        }
        imported.remove(&stem(module));
        imports.insert(stem(module), imported);
    }
    imports
}

#[test]
fn no_files_of_the_large_folders_import_each_other_in_a_circle() {
    for folder in ["src/app/ui", "src/paint", "src/video"] {
        let mut imports = imports_within(Path::new(folder));
        assert!(
            imports.values().map(BTreeSet::len).sum::<usize>() > 30,
            "{folder}"
        );
        // A module that imports none of the others is in no circle, so it can be taken away.
        while let Some((free, _)) = imports
            .iter()
            .find(|(_, imported)| imported.iter().all(|name| !imports.contains_key(name)))
        {
            imports.remove(&free.clone());
        }
        assert!(imports.is_empty(), "{folder}: {imports:?}");
    }
}

#[test]
fn the_engine_and_the_machine_stay_behind_their_seams() {
    for path in sources(Path::new("src")) {
        let code = code(&path);
        let is_in = |folders: &[&str]| {
            folders
                .iter()
                .any(|folder| path.starts_with(Path::new("src").join(folder)))
        };
        assert!(
            !code.contains("bevy") || is_in(&["app"]),
            "{} uses Bevy",
            path.display()
        );
        let from_std = names_under(&code, "std::");
        let touches_machine = from_std.contains(&"thread") || from_std.contains(&"fs");
        let has_own_clock = names_under(&code, "time::").contains(&"Instant");
        // The terminal's commands exist only where there is an operating system.
        let may = is_in(&["platform", "jobs", "cli"]);
        assert!(
            may || !touches_machine && !has_own_clock,
            "{} goes round the platform",
            path.display()
        );
    }
}

/// Cargo hands a profile's exceptions on to each profile that inherits it.
#[test]
fn what_ships_leaves_no_library_unoptimised() {
    let manifest: toml::Table = include_str!("../Cargo.toml").parse().unwrap();
    let parent =
        |profile: &&toml::Value| manifest["profile"].get(profile.get("inherits")?.as_str()?);
    let lineage = std::iter::successors(Some(&manifest["profile"]["web"]), parent);
    let exceptions: Vec<_> = lineage
        .filter_map(|profile| profile.get("package")?.as_table())
        .flatten()
        .collect();
    assert!(!exceptions.is_empty());
    for (library, settings) in exceptions {
        assert_ne!(settings["opt-level"].as_integer(), Some(0), "{library}");
    }
}
