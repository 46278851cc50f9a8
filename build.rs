//! Sets `cfg(browser)`, and makes the binary about a quarter smaller where the linker and the system allow it.

use std::{env, fs, path::PathBuf, process::Command};

/// The first merges identical functions, and needs LLD or mold. The second packs relocations, and needs glibc 2.36.
const LINKER_OPTIONS: [&str; 2] = ["-Wl,--icf=all", "-Wl,-z,pack-relative-relocs"];

/// Whether a small program that is linked with `option` runs here.
fn works(option: &str) -> Option<bool> {
    let program = PathBuf::from(env::var_os("OUT_DIR")?).join("probe");
    let source = program.with_extension("rs");
    fs::write(&source, "fn main() {}").ok()?;
    let mut rustc = Command::new(env::var_os("RUSTC")?);
    rustc.arg(&source).arg("-o").arg(&program);
    rustc.args(["-C", &format!("link-arg={option}")]);
    let is_linked = rustc.output().ok()?.status.success();
    Some(is_linked && Command::new(program).status().ok()?.success())
}

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let target = env::var("TARGET").unwrap_or_default();
    println!("cargo::rustc-check-cfg=cfg(browser)");
    if target.starts_with("wasm32") {
        println!("cargo::rustc-cfg=browser");
    }
    let is_native = env::var("HOST").is_ok_and(|host| host == target);
    let has_usual_linker = env::var_os("RUSTC_LINKER").is_none()
        && env::var("CARGO_ENCODED_RUSTFLAGS").is_ok_and(|flags| !flags.contains("link"));
    if !(target.ends_with("linux-gnu") && is_native && has_usual_linker) {
        return;
    }
    for option in LINKER_OPTIONS {
        if works(option) == Some(true) {
            println!("cargo::rustc-link-arg-bins={option}");
        }
    }
}
