//! `rpg-web-bindgen MODULE.wasm FOLDER`

use std::fs::File;
use std::path::Path;

use lzma_rust2::{XzOptions, XzWriter};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, module, folder] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        return Err("usage: rpg-web-bindgen MODULE.wasm FOLDER".into());
    };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)?;

    // A browser unpacks only gzip by itself, which leaves the module 40% larger.
    let bound = Path::new(folder).join("rpg_web_bg.wasm");
    let mut packed =
        XzWriter::new(File::create(bound.with_extension("wasm.xz"))?, XzOptions::with_preset(6))?;
    std::io::copy(&mut File::open(bound)?, &mut packed)?;
    packed.finish()?;
    Ok(())
}
