//! `rpg-web-bindgen MODULE.wasm FOLDER`

mod lanes;
mod order;

use std::fs::{self, File};
use std::io::Write;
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
        .remove_producers_section(true)
        .generate(folder)?;

    // A browser unpacks only gzip by itself, which leaves the module 40% larger.
    let bound = Path::new(folder).join("rpg_web_bg.wasm");
    let mut options = XzOptions::with_preset(6);
    // Nothing in it is aligned, and its repeats are long.
    (options.lzma_options.pb, options.lzma_options.lc, options.lzma_options.nice_len) = (0, 2, 273);
    let mut packed = XzWriter::new(File::create(bound.with_extension("wasm.xz"))?, options)?;
    let module = order::by_name(&fs::read(bound)?)?;
    packed.write_all(&lanes::sorted(&module).ok_or("the module has no code")?)?;
    packed.finish()?;
    Ok(())
}
