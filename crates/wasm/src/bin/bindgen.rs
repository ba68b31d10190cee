//! Writes the JavaScript that calls each module: `bindgen FOLDER MODULE...`. It is all that narabe
//! needs of `wasm-bindgen-cli`, and always of the version that the modules were built with.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let folder = arguments.next().ok_or("usage: bindgen FOLDER MODULE...")?;
    for module in arguments {
        Bindgen::new().input_path(module).web(true)?.remove_name_section(true).generate(&folder)?;
    }
    Ok(())
}
