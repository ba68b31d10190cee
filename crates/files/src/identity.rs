//! Which file a path means, however it is spelt.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::path::{Path, PathBuf, is_separator};

use same_file::Handle;

/// Equal for all the names of one file, hard links included.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum Identity {
    /// The hash of a handle. The handles themselves would keep a whole folder of inputs open.
    File(u64),
    /// Where a file that cannot be opened is, or will be.
    Place(PathBuf),
}

impl Identity {
    pub(crate) fn of(path: &Path) -> io::Result<Identity> {
        // Opening a named pipe would block, or take its writer's bytes.
        match path.is_file().then(|| Handle::from_path(path)) {
            Some(Ok(handle)) => Ok(handle.into()),
            _ => resolve(path).map(Identity::Place),
        }
    }

    pub(crate) fn of_standard_input() -> io::Result<Identity> {
        Handle::stdin().map(Identity::from)
    }
}

impl From<Handle> for Identity {
    fn from(handle: Handle) -> Identity {
        Identity::File(BuildHasherDefault::<DefaultHasher>::default().hash_one(handle))
    }
}

/// The absolute path with every symlink followed. The file need not exist, but its folder must.
pub(crate) fn resolve(path: &Path) -> io::Result<PathBuf> {
    match path.canonicalize() {
        Err(missing) if missing.kind() == io::ErrorKind::NotFound => {
            let names_a_folder = path.to_string_lossy().ends_with(is_separator);
            let name = path.file_name().filter(|_| !names_a_folder).ok_or(missing)?;
            let folder = Path::new(".").join(path.with_file_name("")).canonicalize()?;
            match path.read_link() {
                Ok(target) => resolve(&folder.join(target)),
                Err(_) => Ok(folder.join(name)),
            }
        }
        resolved => resolved,
    }
}
