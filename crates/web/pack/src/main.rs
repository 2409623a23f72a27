//! Builds the static page into target/web, and the npm package into target/npm.

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use wasm_bindgen_cli_support::Bindgen;

type Result = std::result::Result<(), Box<dyn Error>>;

const TARGET: &str = "wasm32-unknown-unknown";
/// Browsers have had SIMD since 2023. The stack is as large as the program's.
const FLAGS: &str = "-C target-feature=+simd128 -C link-arg=-zstack-size=8388608";
const LICENCES: [&str; 3] = ["LICENSE-APACHE", "LICENSE-MIT", "NOTICE.md"];
/// Only `beleaguer play` and `beleaguer replay` use these.
const NOT_FOR_THE_PAGE: [&str; 5] = ["served.js", "replay.js", "types.d.ts", "engine.d.ts", "tsconfig.json"];

fn main() -> Result {
    env::set_current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../.."))?;
    compile()?;

    let (page, package) = (Path::new("target/web"), Path::new("target/npm"));
    for folder in [page, package] {
        if folder.exists() {
            fs::remove_dir_all(folder)?;
        }
        fs::create_dir_all(folder)?;
        LICENCES.iter().try_for_each(|name| copy(Path::new(name), folder))?;
    }
    let mut bindgen = Bindgen::new();
    bindgen.input_path(format!("target/wasm/{TARGET}/web/beleaguer_web.wasm")).out_name("engine");
    bindgen.remove_name_section(true).web(true)?.omit_default_module_path(false).generate(page)?;
    ["engine.js", "engine_bg.wasm"].iter().try_for_each(|name| copy(&page.join(name), package))?;

    copy_files("crates/table/web", page)?;
    copy_files("crates/web/page", page)?;
    copy_files("crates/web/npm", package)?;
    println!("The page is in {}, and the npm package in {}.", page.display(), package.display());
    Ok(())
}

fn compile() -> Result {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.args(["rustc", "--locked", "--package", "beleaguer-web", "--crate-type", "cdylib"]);
    cargo.args(["--profile", "web", "--target", TARGET, "--target-dir", "target/wasm"]);
    // Otherwise the messages of a fault would give the builder's folders away.
    let home = env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display()));
    let flags = Vec::from_iter(FLAGS.split(' ').map(String::from).chain(home));
    cargo.env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"));
    match cargo.status()?.success() {
        true => Ok(()),
        false => Err(format!("the engine did not compile. If it lacks its target: rustup target add {TARGET}").into()),
    }
}

fn copy_files(from: &str, folder: &Path) -> Result {
    for entry in fs::read_dir(from)? {
        let path = entry?.path();
        if path.is_file() && !NOT_FOR_THE_PAGE.iter().any(|name| path.ends_with(name)) {
            copy(&path, folder)?;
        }
    }
    Ok(())
}

fn copy(file: &Path, folder: &Path) -> Result {
    fs::copy(file, folder.join(file.file_name().ok_or("a file has no name")?))?;
    Ok(())
}
