//! Writes a file so that a failure leaves the old one whole.

use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// Gives the file these contents, and keeps its permissions. If it has them already, it is not touched.
pub fn write_file(path: &Path, contents: &[u8]) -> io::Result<()> {
    if fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(());
    }
    fs::create_dir_all(folder_of(path))?;
    replace(path, new_file_beside(path)?, contents)
}

/// Changes a file of the user's, which also keeps its owner and its other names.
pub(super) fn overwrite(path: &Path, contents: &[u8]) -> io::Result<()> {
    // A full disk or a limit on size strikes here first, and a file with no name vanishes even if the process is killed.
    tempfile::tempfile_in(folder_of(path))?.write_all(contents)?;
    let new = new_file_beside(path)?;
    if can_stand_for(new.as_file(), &fs::metadata(path)?) {
        return replace(path, new, contents);
    }
    drop(new);
    let mut file = File::options().write(true).open(path)?;
    file.write_all(contents)?;
    file.set_len(contents.len() as u64)?;
    file.sync_all()
}

/// Gives `new` the owner of `old`, if it may. A new file would part from the old one's hard links.
#[cfg(unix)]
fn can_stand_for(new: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    old.nlink() == 1 && fchown(new, Some(old.uid()), Some(old.gid())).is_ok()
}

/// Here std can neither count links nor set an owner.
#[cfg(not(unix))]
fn can_stand_for(_: &File, _: &Metadata) -> bool {
    false
}

fn replace(path: &Path, mut new: NamedTempFile, contents: &[u8]) -> io::Result<()> {
    if let Ok(old) = fs::metadata(path) {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.write_all(contents)?;
    new.as_file().sync_all()?;
    new.persist(path)?;
    Ok(())
}

fn new_file_beside(path: &Path) -> io::Result<NamedTempFile> {
    // A plain temporary file would stay private to its owner.
    tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new("."))
}
