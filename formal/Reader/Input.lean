/-! # Reading bits, bytes and numbers -/
namespace Reader

structure Input where
  bytes : ByteArray
  /-- In bits. -/
  offset : Nat := 0

abbrev Read := EStateM String Input

def Read.on {α : Type} (read : Read α) (bytes : ByteArray) : Except String α :=
  match read.run { bytes } with
  | .ok value _ => .ok value
  | .error cause _ => .error cause

/-- The lowest bit comes first. -/
def bits (count : Nat) : Read Nat := do
  let { bytes, offset } ← getModify fun input => { input with offset := input.offset + count }
  if 8 * bytes.size < offset + count then throw "it ends too soon"
  return count.foldRev (init := 0) fun i _ value =>
    2 * value + (bytes[(offset + i) / 8]! >>> ((offset + i) % 8).toUInt8 &&& 1).toNat

/-- Whole bytes, from the start of the next one. -/
def take (count : Nat) : Read ByteArray := do
  let { bytes, offset } ← get
  let start := (offset + 7) / 8
  if bytes.size < start + count then throw "it ends too soon"
  set { bytes, offset := 8 * (start + count) : Input }
  return bytes.extract start (start + count)

def littleEndian (bytes : ByteArray) : Nat := bytes.data.foldr (·.toNat + 256 * ·) 0

/-- Unsigned LEB128, of at most five bytes. -/
def number (most : Nat) (what : String) : Read Nat := do
  let mut value := 0
  for shift in [0, 7, 14, 21, 28] do
    let byte ← bits 8
    value := value + (byte % 128) <<< shift
    if byte < 128 then
      if value ≤ most then return value else break
  throw s!"{what} is over {most}"

def finish : Read Unit := do
  let { bytes, offset } ← get
  if offset < 8 * bytes.size then throw "it goes on after its end"

end Reader
