//! Unpacking a zip or a tar. Only folders and ordinary files are ever made, each under a name that
//! has no `..` in it, so nothing can land outside.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use farnarkle_runner::is_the_machines_fault;
use farnarkle_transcript::decode;

use crate::names;

const FILE_MB: u64 = 64;
const DEEPEST_FOLDER: usize = 32;
/// Only the first four can be unpacked. The others are listed so that they are never overlooked.
const ENDINGS: [&str; 13] = [
    ".zip", ".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".tar.zst", ".7z", ".rar", ".gz",
    ".bz2", ".xz", ".zst",
];

/// What may be unpacked in all, and how much of it has been.
pub(crate) struct Allowance {
    megabytes: u64,
    files: usize,
    used: (u64, usize),
}

impl Allowance {
    pub(crate) const CLASS: Allowance = Allowance { megabytes: 2048, files: 300_000, used: (0, 0) };
    pub(crate) const STUDENT: Allowance = Allowance { megabytes: 64, files: 10_000, used: (0, 0) };

    pub(crate) fn spend(&mut self, bytes: u64, files: usize) -> io::Result<()> {
        self.used = (self.used.0.saturating_add(bytes), self.used.1 + files);
        let limit = match self.used {
            (bytes, _) if bytes > self.megabytes << 20 => format!("{} MB", self.megabytes),
            (_, files) if files > self.files => format!("{} files", self.files),
            _ => return Ok(()),
        };
        Err(io::Error::other(format!("it unpacks to more than the limit of {limit}")))
    }
}

/// A file of an archive that was not unpacked.
pub(crate) struct LeftOut {
    /// As the archive has it.
    pub(crate) name: String,
    pub(crate) why: String,
    /// Where it would be, if it has a place inside the folder.
    pub(crate) place: Option<PathBuf>,
    pub(crate) is_damaged: bool,
}

impl LeftOut {
    /// Whether some of the work may be missing for want of it. A long video is no loss.
    pub(crate) fn may_be_work(&self) -> bool {
        self.is_damaged || names::is_source(&self.name) || stem(&self.name).is_some()
    }
}

/// The name without its ending, if that is an archive's.
pub(crate) fn stem(name: &str) -> Option<&str> {
    let lower = name.to_ascii_lowercase();
    ENDINGS.iter().find_map(|ending| lower.strip_suffix(ending)).map(|stem| &name[..stem.len()])
}

/// Goes by what the file holds, and not by its name. A file that is already there is kept.
pub(crate) fn unpack(
    archive: &Path,
    into: &Path,
    allowance: &mut Allowance,
) -> io::Result<Vec<LeftOut>> {
    if !archive.metadata()?.is_file() {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let (mut file, mut start) = (BufReader::new(File::open(archive)?), Vec::new());
    file.by_ref().take(512).read_to_end(&mut start)?;
    file.rewind()?;
    let mut unpacker = Unpacker { into, allowance, left_out: Vec::new() };
    match &start[..] {
        [b'P', b'K', ..] => unpacker.zip(file)?,
        [0x1f, 0x8b, ..] => unpacker.tar(flate2::bufread::MultiGzDecoder::new(file))?,
        _ if start.get(257..262) == Some(b"ustar") || start.len() == 512 && start[99] == 0 => {
            unpacker.tar(file)?
        }
        _ => return Err(io::Error::other("it is not a zip, a tar or a tar.gz")),
    }
    Ok(unpacker.left_out)
}

struct Unpacker<'a> {
    into: &'a Path,
    allowance: &'a mut Allowance,
    left_out: Vec<LeftOut>,
}

enum Kind {
    Folder,
    File { size: u64, mode: u32 },
    Other,
}

fn damaged(error: impl std::fmt::Display) -> io::Error {
    let why: String = error.to_string().chars().take_while(|c| !c.is_control()).take(60).collect();
    io::Error::other(format!("it is damaged ({})", why.trim_end()))
}

impl Unpacker<'_> {
    fn zip(&mut self, file: BufReader<File>) -> io::Result<()> {
        let mut zip = zip::ZipArchive::new(file).map_err(damaged)?;
        // The whole list is checked first, so that a refusal is quick.
        self.allowance.spend(0, zip.len())?;
        let mut files = Vec::new();
        for i in 0..zip.len() {
            let name = zip.name_for_index(i).unwrap_or_default().as_bytes().to_vec();
            let (name, kind) = match zip.by_index_raw(i) {
                Ok(file) => {
                    // Many zips hold UTF-8 names without saying so.
                    let name = str::from_utf8(file.name_raw()).map_or(name, Into::into);
                    let plain =
                        Kind::File { size: file.size(), mode: file.unix_mode().unwrap_or(0) };
                    (
                        name,
                        if file.is_dir() {
                            Kind::Folder
                        } else if file.is_symlink() {
                            Kind::Other
                        } else {
                            plain
                        },
                    )
                }
                Err(_) => (name, Kind::File { size: 0, mode: 0 }),
            };
            if let Some((place, size, mode)) = self.admit(&name, kind)? {
                self.allowance.spend(size, 0)?;
                files.push((i, name, place, size, mode));
            }
        }
        for (i, name, place, size, mode) in files {
            self.write(&name, place, size, mode, zip.by_index(i).map_err(io::Error::other))?;
        }
        Ok(())
    }

    fn tar(&mut self, file: impl Read) -> io::Result<()> {
        // The library holds a long name in memory, however long it claims to be.
        let mut tar = tar::Archive::new(
            file.take((self.allowance.megabytes << 20) + (self.allowance.files << 11) as u64),
        );
        for entry in tar.entries().map_err(damaged)? {
            let entry = entry.map_err(damaged)?;
            // Even a file that is left out has to be read past.
            self.allowance.spend(entry.size(), 1)?;
            let kind = match entry.header().entry_type() {
                tar::EntryType::Directory => Kind::Folder,
                tar::EntryType::Regular => {
                    Kind::File { size: entry.size(), mode: entry.header().mode().unwrap_or(0) }
                }
                tar::EntryType::XGlobalHeader => continue,
                _ => Kind::Other,
            };
            let name = entry.path_bytes().into_owned();
            if let Some((place, size, mode)) = self.admit(&name, kind)? {
                self.write(&name, place, size, mode, Ok(entry))?;
            }
        }
        // A tar.gz has its checksum at the very end.
        io::copy(&mut tar.into_inner(), &mut io::sink()).map(drop).map_err(damaged)
    }

    /// Makes the entry's folder. If it is a file that is wanted, gives its place, size and mode.
    fn admit(&mut self, name: &[u8], kind: Kind) -> io::Result<Option<(PathBuf, u64, u32)>> {
        let parts: Vec<&[u8]> = name
            .split(|byte| b"/\\".contains(byte))
            .filter(|it| !matches!(*it, b"" | b"."))
            .collect();
        let place = |depth: usize| {
            parts[..depth]
                .iter()
                .fold(self.into.to_owned(), |path, it| path.join(OsStr::from_bytes(it)))
        };
        let is_bulk = |pair: &[&[u8]]| {
            // A student may be called "target", so that name alone is not enough here.
            farnarkle_cc::is_litter(&String::from_utf8_lossy(pair[0]))
                || matches!(pair, [b"target", b"debug" | b"release"])
        };
        let leads_outside = name.starts_with(b"/") || parts.contains(&&b".."[..]);
        let why = if leads_outside {
            "its name leads outside the archive".to_owned()
        } else if parts.len() > DEEPEST_FOLDER {
            format!("it is more than {DEEPEST_FOLDER} folders deep")
        } else if let Some(depth) = parts.windows(2).position(is_bulk) {
            let _ = fs::create_dir_all(place(depth + 1));
            return Ok(None);
        } else {
            let is_folder = matches!(kind, Kind::Folder) || name.ends_with(b"\\");
            let made =
                fs::create_dir_all(place(parts.len().saturating_sub(usize::from(!is_folder))));
            match (made, kind) {
                (Err(error), _) if is_the_machines_fault(&error) => return Err(error),
                (Err(error), _) => format!("its folder cannot be made: {}", error.kind()),
                _ if is_folder => return Ok(None),
                (_, Kind::File { size, mode }) if size <= FILE_MB << 20 => {
                    return Ok(Some((place(parts.len()), size, mode)));
                }
                (_, Kind::File { .. }) => format!("it is over {FILE_MB} MB"),
                _ => "it is a link, or not an ordinary file".to_owned(),
            }
        };
        let place = (!leads_outside).then(|| place(parts.len()));
        self.left_out.push(LeftOut { name: decode(name), why, place, is_damaged: false });
        Ok(None)
    }

    /// Fails only if the fault is ours, as a full disk is.
    fn write(
        &mut self,
        name: &[u8],
        place: PathBuf,
        size: u64,
        mode: u32,
        data: io::Result<impl Read>,
    ) -> io::Result<()> {
        if farnarkle_runner::interrupted() {
            return Err(io::ErrorKind::Interrupted.into());
        }
        let mut bytes = Vec::new();
        let (why, is_damaged) =
            match data.and_then(|data| data.take(size + 1).read_to_end(&mut bytes)) {
                Err(error) => (damaged(error).to_string(), true),
                Ok(length) if length as u64 != size => {
                    (damaged("its length is wrong").to_string(), true)
                }
                Ok(_) => match File::options()
                    .write(true)
                    .create_new(true)
                    .mode(0o600 | mode & 0o100)
                    .open(&place)
                {
                    Ok(mut file) => return io::Write::write_all(&mut file, &bytes),
                    Err(error) if is_the_machines_fault(&error) => return Err(error),
                    Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                        ("another file of that name was used".to_owned(), false)
                    }
                    Err(error) => (format!("it cannot be written: {}", error.kind()), false),
                },
            };
        self.left_out.push(LeftOut { name: decode(name), why, place: Some(place), is_damaged });
        Ok(())
    }
}
