//! Notices saves by polling, which also works where editors replace the file, and on network and WSL mounts.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;
use std::path::PathBuf;
use std::time::Duration;

const BYTES_COMPARED: u64 = 1 << 20;

pub struct Watcher {
    paths: Vec<PathBuf>,
    others: Vec<(Option<u64>, PathBuf)>,
    reported: Option<u64>,
    last_seen: Option<u64>,
}

impl Watcher {
    pub const PAUSE: Duration = Duration::from_millis(80);

    pub fn new(paths: &[PathBuf]) -> Self {
        let now = fingerprint(paths);
        Self {
            paths: paths.to_vec(),
            others: Vec::new(),
            reported: now,
            last_seen: now,
        }
    }

    /// Watches these too from now on. Any of them may go missing.
    pub fn also(&mut self, paths: Vec<PathBuf>) {
        self.others = paths
            .into_iter()
            .map(|path| (fingerprint(std::slice::from_ref(&path)), path))
            .collect();
    }

    /// True once for each save. A change counts when it has held for two looks, since a save takes several steps.
    pub fn has_changed(&mut self) -> bool {
        for (known, path) in &mut self.others {
            let now = fingerprint(std::slice::from_ref(path));
            if std::mem::replace(known, now) != now {
                (self.reported, self.last_seen) = (None, None);
            }
        }
        let now = fingerprint(&self.paths);
        let has_held = std::mem::replace(&mut self.last_seen, now) == now;
        has_held && now.is_some() && std::mem::replace(&mut self.reported, now) != now
    }
}

/// The content counts too, because some file systems keep times only to the second.
fn fingerprint(paths: &[PathBuf]) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    for path in paths {
        let file = std::fs::File::open(path).ok()?;
        let (metadata, mut start) = (file.metadata().ok()?, Vec::new());
        file.take(BYTES_COMPARED).read_to_end(&mut start).ok()?;
        (metadata.modified().ok(), metadata.len(), start).hash(&mut hasher);
    }
    Some(hasher.finish())
}
