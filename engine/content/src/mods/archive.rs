//! Zips: listing and reading them without unpacking, and writing them reproducibly.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::Arc;

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipArchive, ZipWriter};

use super::files::{FileTree, Stored, shown_path};
use crate::Diagnostic;

/// An indexed zip. It keeps no file open, since thousands may be installed.
#[derive(Clone, Debug)]
pub(super) struct Archive(ZipArchive<Bytes>);

#[derive(Debug)]
enum Bytes {
    /// A copy starts closed, and opens the file when it is first read.
    Disk(Arc<Path>, Option<BufReader<File>>),
    Memory(Cursor<Arc<[u8]>>),
}

trait Seekable: Read + Seek {}
impl<T: Read + Seek> Seekable for T {}

impl Bytes {
    fn opened(&mut self) -> io::Result<&mut dyn Seekable> {
        Ok(match self {
            Self::Memory(bytes) => bytes,
            Self::Disk(_, Some(file)) => file,
            Self::Disk(path, closed) => closed.insert(BufReader::new(File::open(path)?)),
        })
    }
}

impl Clone for Bytes {
    fn clone(&self) -> Self {
        match self {
            Self::Disk(path, _) => Self::Disk(path.clone(), None),
            Self::Memory(bytes) => Self::Memory(bytes.clone()),
        }
    }
}

impl Read for Bytes {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.opened()?.read(buffer)
    }
}

impl Seek for Bytes {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.opened()?.seek(to)
    }
}

impl Archive {
    /// Reads no more than the size that the index states, which the limits were checked against.
    pub(super) fn read(&self, index: usize, size: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.0.clone().by_index(index)?.take(size + 1).read_to_end(&mut bytes)?;
        if bytes.len() as u64 == size { Ok(bytes) } else { Err(io::Error::other("the zip is damaged")) }
    }
}

impl FileTree {
    pub(super) fn of_zip(path: &Path) -> Result<Self, Diagnostic> {
        Self::list(shown_path(path), Bytes::Disk(path.into(), None))
    }

    /// Lists a zip that is one of this tree's files.
    pub(super) fn inner_zip(&self, path: &str) -> Result<Self, Diagnostic> {
        Self::list(self.show(path), Bytes::Memory(Cursor::new(self.read(path)?.into())))
    }

    fn list(shown: String, bytes: Bytes) -> Result<Self, Diagnostic> {
        let damaged = |error| {
            Diagnostic::error(format!("cannot read `{shown}` as a zip: {error}"))
                .help("the file may be cut short or in another format; download or make it again")
        };
        let zip = ZipArchive::new(bytes).map_err(damaged)?;
        let mut tree = Self::new(shown.clone());
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index).map_err(damaged)?;
            // macOS writes UTF-8 names without the flag that says so.
            let name = str::from_utf8(entry.name_raw()).map(Into::into).or_else(|_| entry.name()).map_err(damaged)?;
            if entry.is_symlink() && !name.split('/').any(super::is_litter) {
                let error = Diagnostic::error(format!("`{}` is a link, which a zip may not hold", tree.show(&name)));
                return Err(error.help("make the zip with `modstead pack`, which stores the file itself"));
            }
            if !name.ends_with(['/', '\\']) {
                tree.add(&name, entry.size(), Stored::Zipped(Archive(zip.clone()), index))?;
            }
        }
        Ok(tree)
    }
}

/// Writes a zip whose bytes depend only on the paths and contents given, in the order given.
pub(super) fn write_zip(
    out: impl Write + Seek,
    files: impl IntoIterator<Item = Result<(String, Vec<u8>), Diagnostic>>,
) -> Result<(), Diagnostic> {
    let failed = |error: io::Error| Diagnostic::error(format!("cannot write the zip: {error}"));
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::DEFAULT)
        .system(zip::System::Unix)
        .unix_permissions(0o644);
    let mut zip = ZipWriter::new(out);
    for file in files {
        let (path, bytes) = file?;
        zip.start_file(path, options).map_err(io::Error::from).and_then(|()| zip.write_all(&bytes)).map_err(failed)?;
    }
    zip.finish().map_err(io::Error::from).and_then(|mut out| out.flush()).map_err(failed)
}
