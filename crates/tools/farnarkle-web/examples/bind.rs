//! Writes the JavaScript that calls the module, and its types. Using wasm-bindgen as a library
//! keeps it at the version that the module was built with, and leaves nothing to install.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let module = std::env::args_os().nth(1).ok_or("usage: bind MODULE.wasm")?;
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).omit_default_module_path(true);
    Ok(bindgen.remove_name_section(true).out_name("bindings").generate("generated")?)
}
