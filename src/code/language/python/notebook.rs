//! The code cells of a Jupyter notebook. What they printed when it was saved does not count.

use crate::code::solver::{Section, Upload};
use anyhow::{Context, Result, bail};
use serde_json::Value;

pub fn cells(file: &Upload, text: &str) -> Result<Vec<(Section, String)>> {
    let name = file.name.display();
    let notebook: Value = serde_json::from_str(text)
        .with_context(|| format!("{name} is not a whole notebook: save or download it again"))?;
    if let Some(language) = notebook["metadata"]["language_info"]["name"].as_str()
        && language != "python"
    {
        bail!("{name} is a notebook in {language}, and only Python ones can be run");
    }
    // Old notebooks keep their cells in `worksheets`, and their code under `input`.
    let cells = notebook["cells"]
        .as_array()
        .or(notebook["worksheets"][0]["cells"].as_array());
    let cells = cells.with_context(|| format!("{name} has no cells: save or download it again"))?;
    let code = |cell: &Value| match cell.get("source").unwrap_or(&cell["input"]) {
        Value::Array(pieces) => pieces.iter().filter_map(Value::as_str).collect(),
        whole => whole.as_str().unwrap_or_default().to_owned(),
    };
    let section = |number| Section {
        cell: Some(number),
        ..Section::main(file.first_name())
    };
    let numbered = (1..)
        .zip(cells)
        .filter(|(_, cell)| cell["cell_type"] == "code");
    let cells: Vec<(Section, String)> = numbered
        .map(|(number, cell)| (section(number), code(cell)))
        .collect();
    Ok(if cells.is_empty() {
        vec![(section(1), String::new())]
    } else {
        cells
    })
}
