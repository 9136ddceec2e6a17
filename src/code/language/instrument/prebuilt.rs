//! What a toolchain builds from the tool's own code alone, such as a helper. It is kept for later checks.

use crate::code::program::Scratch;
use crate::system::files::CacheEntry;
use anyhow::Result;
use std::hash::Hash;
use std::path::PathBuf;

pub struct Prebuilt {
    pub folder: PathBuf,
    /// It holds the folder, if the cache could not.
    _scratch: Option<Scratch>,
}

impl Prebuilt {
    /// The folder that a build must fill.
    pub const OUTPUT: &str = "built";

    /// Lets the programs in `user` read it. `recipe` is all that the build depends on.
    /// That gets a scratch folder of its own, so that no student's file or program has a hand in what others will run.
    pub fn find_or_build(
        user: &mut Scratch,
        name: &str,
        recipe: impl Hash,
        build: impl FnOnce(&Scratch) -> Result<()>,
    ) -> Result<Self> {
        let entry = CacheEntry::new(name, recipe);
        let cached = || {
            Some(Self {
                folder: entry.as_ref()?.open()?,
                _scratch: None,
            })
        };
        let prebuilt = match cached() {
            Some(prebuilt) => prebuilt,
            None => {
                let scratch = user.empty_twin()?;
                let folder = scratch.path().join(Self::OUTPUT);
                std::fs::create_dir(&folder)?;
                build(&scratch)?;
                // If this fails, another check may have stored the same meanwhile.
                _ = entry.as_ref().map(|entry| entry.store(&folder));
                cached().unwrap_or(Self {
                    folder,
                    _scratch: Some(scratch),
                })
            }
        };
        user.allow(&prebuilt.folder);
        Ok(prebuilt)
    }

    pub fn path_of(&self, file: &str) -> String {
        self.folder.join(file).to_string_lossy().into_owned()
    }
}
