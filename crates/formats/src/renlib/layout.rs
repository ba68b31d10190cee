//! The bytes of a library's header and nodes.

pub(super) const MAGIC: &[u8] = b"\xffRenLib\xff";
pub(super) const HEADER_BYTES: usize = 20;
pub(super) const CENTRE: u8 = 0x78;

/// The bits of a node's second byte.
pub(super) const HAS_SIBLING: u8 = 0x80;
pub(super) const IS_LEAF: u8 = 0x40;
pub(super) const HAS_OLD_COMMENT: u8 = 0x20;
pub(super) const IS_MARKED: u8 = 0x10;
pub(super) const HAS_COMMENT: u8 = 0x08;
pub(super) const IS_NO_MOVE: u8 = 0x02;
pub(super) const HAS_MORE_FLAGS: u8 = 0x01;
/// In the second of the two bytes that then follow.
pub(super) const HAS_LABEL: u8 = 0x01;
/// Between a comment's title and its body.
pub(super) const TITLE_END: char = '\u{8}';
