import Reader.Heading
import Reader.Inflate
import Reader.Nodes
/-! # A proof file. Nothing here is proved: whatever is read is then checked. -/
namespace Reader
open Gomoku

def crc32 (bytes : ByteArray) : UInt32 :=
  ~~~bytes.foldl (init := 0xFFFFFFFF) fun sum byte =>
    Nat.repeat (fun sum => sum >>> 1 ^^^ (sum &&& 1) * 0xEDB88320) 8 (sum ^^^ byte.toUInt32)

def unpack (file : ByteArray) : Except String ByteArray := Read.on (bytes := file) do
  if (← take 8) ≠ "NARABEPF".toUTF8 then throw "it does not start with NARABEPF"
  if (← bits 32) ≠ 1 then throw "its version is not 1"
  let size ← bits 32
  let packed ← take (file.size - 20)
  if (← bits 32) ≠ (crc32 (file.extract 0 (file.size - 4))).toNat then throw "the checksum is wrong"
  if min (2 ^ 29) (2 ^ 20 + 64 * packed.size) < size then throw "it would unpack to too many bytes"
  ofExcept ((inflate size).on packed)

def proof (file : ByteArray) : Except String (Claim × Strategy) := do
  let body ← unpack file
  Read.on (bytes := body) do
    let some heading := String.fromUTF8? (← take (← number body.size "the heading's length"))
      | throw "the heading is not UTF-8"
    let claim ← ofExcept (claim heading)
    let strategy ← strategy claim.rules
    finish
    return (claim, strategy)

end Reader
