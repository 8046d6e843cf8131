//! The one form of ZIP archive that a package may take.
//!
//! Every header field is fixed or follows from the members, so the reader only has to find the
//! members and write them again. A general ZIP library can neither promise nor check that.

use crate::CodecError;
use crate::codec::cbor::common_prefix;
use crate::codec::malformed;

const LOCAL: &[u8] = b"PK\x03\x04";
const CENTRAL: &[u8] = b"PK\x01\x02";
const END: &[u8] = b"PK\x05\x06";
const LOCAL_HEADER_BYTES: usize = 30;
/// Version 1.0, no flags, no compression, dated at midnight on 1 January 1980.
const STORED: &[u8] = &[10, 0, 0, 0, 0, 0, 0, 0, 33, 0];
/// Version 1.0 on Unix.
const MADE_BY: &[u8] = &[10, 3];
/// A regular file with mode 644.
const ATTRIBUTES: u32 = 0o100_644 << 16;

#[derive(Clone, Copy)]
pub(super) struct Member<'a> {
    pub(super) name: &'a str,
    pub(super) data: &'a [u8],
}

/// The limits of a package keep every size within its field.
pub(super) fn write(members: &[Member<'_>]) -> Vec<u8> {
    let short = |number: usize| (number as u16).to_le_bytes();
    let long = |number: usize| (number as u32).to_le_bytes();

    let (mut archive, mut directory) = (Vec::new(), Vec::new());
    for Member { name, data } in members {
        let (name, size, offset) = (name.as_bytes(), long(data.len()), long(archive.len()));
        let checksum = crc32fast::hash(data).to_le_bytes();
        let header = [STORED, &checksum, &size, &size, &short(name.len()), &[0; 2]].concat();
        let attributes = ATTRIBUTES.to_le_bytes();
        append(&mut archive, &[LOCAL, &header, name, data]);
        append(&mut directory, &[CENTRAL, MADE_BY, &header, &[0; 6], &attributes, &offset, name]);
    }
    let (count, size, offset) = (short(members.len()), long(directory.len()), long(archive.len()));
    append(&mut archive, &[&directory, END, &[0; 4], &count, &count, &size, &offset, &[0; 2]]);
    archive
}

fn append(bytes: &mut Vec<u8>, parts: &[&[u8]]) {
    parts.iter().for_each(|part| bytes.extend_from_slice(part));
}

pub(super) fn read(archive: &[u8]) -> Result<Vec<Member<'_>>, CodecError> {
    let mut members = Vec::new();
    let mut rest = archive;
    while let Some(header) = rest.strip_prefix(LOCAL) {
        let offset = archive.len() - rest.len();
        if header.len() >= STORED.len() && !header.starts_with(STORED) {
            return Err(malformed(format!(
                "the ZIP member at byte {offset} is compressed, dated or flagged; \
                 an archive from a general ZIP tool is not a NUIF package"
            )));
        }
        let (member, tail) = split_member(rest).ok_or_else(|| {
            malformed(format!("the package's member at byte {offset} is damaged or cut short"))
        })?;
        members.push(member);
        rest = tail;
    }

    let expected = write(&members);
    if expected != archive {
        let offset = common_prefix(&expected, archive);
        return Err(malformed(format!(
            "the package is damaged: a checksum or ZIP header is wrong or missing at byte {offset}"
        )));
    }
    Ok(members)
}

fn split_member(bytes: &[u8]) -> Option<(Member<'_>, &[u8])> {
    let (header, rest) = bytes.split_first_chunk::<LOCAL_HEADER_BYTES>()?;
    let [.., s0, s1, s2, s3, n0, n1, _, _] = *header;
    let (name, rest) = rest.split_at_checked(u16::from_le_bytes([n0, n1]).into())?;
    let (data, rest) = rest.split_at_checked(u32::from_le_bytes([s0, s1, s2, s3]) as usize)?;
    Some((Member { name: str::from_utf8(name).ok()?, data }, rest))
}
