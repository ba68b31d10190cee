//! The position database of Yixin and Rapfi.

use std::io::{Read, Write};

use lz4_flex::frame::{FrameDecoder, FrameEncoder};
use narabe_formats::yixin_db::{Database, Entry, MAX_BYTES, Mark, Note, Writer};
use narabe_rules::{Color, Game, RuleSet};

const HEADER: (&[u8], &[u8]) = (&[0; 3], b"\0\0\0\0\0charset=\"UTF-8\"");
const CENTRE: &[u8] = &[2, 15, 15, 7, 7];
const BODY: &[u8] = b"\xff\xd4\xfe\x53\0@BTXT@66A\n76B\x08hi";

fn raw(entries: &[(&[u8], &[u8])]) -> Vec<u8> {
    let fields = entries.iter().flat_map(|&(key, body)| [key, body]);
    let fields = fields.flat_map(|field| [&(field.len() as u16).to_le_bytes(), field].concat());
    (entries.len() as u32).to_le_bytes().into_iter().chain(fields).collect()
}

fn read(bytes: &[u8]) -> Result<Vec<Entry>, String> {
    Ok(Database::open(bytes, None).map_err(|bad| bad.to_string())?.entries().collect())
}

fn written(entries: &[Entry]) -> Vec<u8> {
    let mut writer = Writer::default();
    assert!(entries.iter().all(|entry| writer.add(entry)));
    writer.finish()
}

fn unpacked(bytes: &[u8]) -> Vec<u8> {
    let mut content = vec![];
    FrameDecoder::new(bytes).read_to_end(&mut content).unwrap();
    content
}

fn entry(position: &str) -> Entry {
    let game = Game::parse(RuleSet::RENJU, position).unwrap();
    let stones = game.board().stones().collect();
    Entry { rules: RuleSet::RENJU, stones, to_move: game.to_move(), note: Note::default() }
}

#[test]
fn an_entry_is_read_and_written_byte_for_byte() {
    let file = raw(&[HEADER, (CENTRE, BODY)]);
    let entries = read(&file).unwrap();
    let [Entry { stones, to_move, note, .. }] = &entries[..] else { panic!("{entries:?}") };
    assert_eq!(
        (&stones[..], *to_move),
        (&[("h8".parse().unwrap(), Color::Black)][..], Color::White)
    );
    assert_eq!((note.mark.value, note.mark.depth(), &*note.comment), (-300, 20, "hi"));
    assert_eq!((note.board_texts.len(), note.mark.on_board()), (2, "81%".into()));
    assert_eq!(unpacked(&written(&entries)), file);
}

#[test]
fn rapfis_own_files_come_out_as_they_went_in() {
    let sample = |name| std::fs::read(format!("/work/shared/data/yixin-db/{name}.db"));
    let (Ok(raw), Ok(packed)) = (sample("raw"), sample("lz4")) else { return };
    assert_eq!(read(&raw), read(&packed));
    let mut entries = read(&raw).unwrap();
    entries.reverse();
    assert_eq!(read(&written(&entries)), read(&raw));
    assert_eq!(unpacked(&written(&entries)), raw);
}

#[test]
fn a_key_is_the_least_image_with_a_pass_where_the_turn_needs_one() {
    for (position, stones) in [
        ("o15 n13", &[0, 0, 1, 2][..]),
        ("h8/h9/w", &[7, 7, 255, 255, 6, 7]),
        ("h8//b", &[7, 7, 255, 255]),
    ] {
        let key = [&[2, 15, 15], stones].concat();
        assert_eq!(
            unpacked(&written(&[entry(position)])),
            raw(&[HEADER, (&key, &[])]),
            "{position}"
        );
        assert_eq!(read(&raw(&[(&key, &[])])).unwrap()[0].to_move, entry(position).to_move);
    }
    assert!(!Writer::default().add(&entry("h8,a1,c3//w")));
    assert!(!Writer::default().add(&Entry { rules: "pente".parse().unwrap(), ..entry("h8") }));
}

#[test]
fn a_label_speaks_for_the_last_mover_and_a_value_for_the_next() {
    let mark = |label, value, depth_bound| Mark { label, value, depth_bound };
    assert_eq!(mark(b'W', 0, 0).claim(), Some(0.0));
    assert_eq!(mark(b'w', -29_990, 3).on_board(), "w11");
    assert_eq!(mark(0xff, 29_990, 3).claim(), Some(1.0));
    assert_eq!(mark(0xff, 100, 42).win_rate(), None);
    assert_eq!(mark(0xff, i16::MIN, 3).claim(), None);
}

#[test]
fn an_old_files_code_page_is_found() {
    let (text, ..) = encoding_rs::GBK.encode("黑棋必胜，白棋没有办法防守这个局面");
    let file = raw(&[(CENTRE, &[b"w\0\0\0\0", &*text, b"\0"].concat())]);
    assert_eq!(read(&file).unwrap()[0].note.comment, "黑棋必胜，白棋没有办法防守这个局面");
}

#[test]
fn every_cut_is_refused_with_its_place() {
    let plain = raw(&[HEADER, (CENTRE, BODY)]);
    for file in [written(&read(&plain).unwrap()), plain.clone()] {
        for length in 0..file.len() {
            let refusal = read(&file[..length]).expect_err(&format!("{length} of {}", file.len()));
            assert!(refusal.starts_with("byte "), "{refusal}");
        }
    }
    assert_eq!(read(&plain[..40]).unwrap_err(), "byte 31, in entry 2 of 2: the file is cut short");
}

#[test]
fn a_changed_byte_of_a_packed_file_is_never_misread() {
    let entries = read(&raw(&[HEADER, (CENTRE, BODY)])).unwrap();
    let file = written(&entries);
    for at in 0..8 * file.len() {
        let mut changed = file.clone();
        changed[at / 8] ^= 1 << (at % 8);
        assert!(read(&changed).ok().is_none_or(|read| read == entries), "bit {at}");
    }
}

#[test]
fn a_bad_key_is_refused_with_its_cause() {
    for (key, cause) in [
        (&[2, 15, 15, 7][..], "a key cannot have 4 bytes"),
        (&[7, 15, 15], "the rule 7 is unknown"),
        (&[2, 15, 15, 15, 0], "the stone 15,0 is off the 15x15 board"),
        (&[2, 15, 15, 7, 7, 7, 7], "the point 7,7 has two stones"),
    ] {
        let refusal = read(&raw(&[HEADER, (key, &[])])).unwrap_err();
        assert_eq!(refusal, format!("byte 31, in entry 2 of 2: {cause}"));
    }
    assert!(read(&[raw(&[HEADER]), vec![0]].concat()).unwrap_err().contains("more follows"));
    assert!(read(&[255; 4]).unwrap_err().contains("the limit is 30000000"));
}

#[test]
fn a_file_that_unpacks_past_the_limit_is_refused() {
    // Blocks that do not refer to each other can be repeated, so the gigabyte is never packed.
    let packed = |content: &[u8]| {
        let info =
            lz4_flex::frame::FrameInfo::new().block_size(lz4_flex::frame::BlockSize::Max64KB);
        let mut frame = FrameEncoder::with_frame_info(info, vec![]);
        frame.write_all(content).unwrap();
        let mut bytes = frame.finish().unwrap();
        bytes.truncate(bytes.len() - 4);
        bytes
    };
    let entry = &raw(&[(CENTRE, &[b'a'; 65_000])])[4..];
    let count = MAX_BYTES as usize / entry.len() + 1;
    let file =
        [packed(&(count as u32).to_le_bytes()), packed(entry)[7..].repeat(count), vec![0; 4]];
    let refusal = Database::open(&file.concat(), None).err().unwrap().to_string();
    assert!(
        refusal.ends_with(&format!("{count} of {count}: it unpacks to more than 1024 MiB")),
        "{refusal}"
    );
}
