//! The encodings that a file may have.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encoding {
    Utf8,
    Utf16 { is_big_endian: bool },
}

impl Encoding {
    /// The one that a file's byte order mark names, and the bytes after the mark. A file without one is UTF-8.
    pub(super) fn of(bytes: &[u8]) -> (Self, &[u8]) {
        match bytes {
            [0xFE, 0xFF, rest @ ..] => (Self::Utf16 { is_big_endian: true }, rest),
            [0xFF, 0xFE, rest @ ..] => (Self::Utf16 { is_big_endian: false }, rest),
            [0xEF, 0xBB, 0xBF, rest @ ..] | rest => (Self::Utf8, rest),
        }
    }

    /// Whatever cannot be decoded becomes U+FFFD.
    pub(super) fn decode(self, bytes: &[u8]) -> String {
        match self {
            Self::Utf8 => String::from_utf8_lossy(bytes).into_owned(),
            Self::Utf16 { is_big_endian } => {
                let odd_byte = (bytes.len() % 2 == 1).then_some(char::REPLACEMENT_CHARACTER);
                utf16_characters(bytes, is_big_endian).chain(odd_byte).collect()
            }
        }
    }
}

pub(super) fn utf16_characters(bytes: &[u8], is_big_endian: bool) -> impl Iterator<Item = char> {
    let from_bytes = if is_big_endian { u16::from_be_bytes } else { u16::from_le_bytes };
    let units = bytes.as_chunks().0.iter().map(move |&pair| from_bytes(pair));
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER))
}

#[cfg(test)]
mod tests {
    use super::Encoding;

    #[test]
    fn the_mark_is_dropped_and_what_is_broken_is_replaced() {
        for (bytes, text) in [
            (&b"\xEF\xBB\xBFa\xE9b\xE2\x82"[..], "a\u{FFFD}b\u{FFFD}"),
            (b"\xFF\xFEa\0\x3D\xD8\0\xDE\x3D\xD8b\0", "a\u{1F600}\u{FFFD}b"),
            (b"\xFE\xFF\0a\0", "a\u{FFFD}"),
        ] {
            let (encoding, rest) = Encoding::of(bytes);
            assert_eq!(encoding.decode(rest), text);
        }
    }
}
