use std::path::Path;
use std::sync::Arc;

use modstead_content::mods::Selection;
use modstead_runtime::{Sink, generate};

#[test]
fn generated_files_are_up_to_date() {
    let (engine, sink): (_, Sink) = (Arc::new(modstead_gameplay::engine()), Arc::new(|_| {}));
    let checked = modstead_runtime::check(&engine, Selection::default(), None, &sink).unwrap();
    for (path, text) in generate::files(&engine, checked.definitions()) {
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path);
        if std::env::var_os("MODSTEAD_REGENERATE").is_some() {
            std::fs::write(&file, &text).unwrap();
        }
        let on_disk = std::fs::read_to_string(&file).unwrap_or_default();
        assert!(on_disk == text, "{path} is stale; run the tests once with MODSTEAD_REGENERATE=1");
    }
}
