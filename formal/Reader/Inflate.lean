import Reader.Input
/-! # Raw DEFLATE, by RFC 1951 -/
namespace Reader

/-- A canonical Huffman code: the symbols of each length from 1 to 15, in order. -/
abbrev Code := List (Array Nat)

def Code.of (lengths : Array Nat) : Code :=
  (List.range' 1 15).map fun length => (Array.range lengths.size).filter (lengths[·]! = length)

/-- `rank` counts from the first prefix that no shorter word has taken. -/
def symbol (code : Code) (rank := 0) : Read Nat := do
  let symbols :: longer := code | throw "the packed body has a word that is in no code"
  let rank := 2 * rank + (← bits 1)
  if h : rank < symbols.size then return symbols[rank] else symbol longer (rank - symbols.size)

def fixedCodes : Code × Code :=
  (.of (.replicate 144 8 ++ .replicate 112 9 ++ .replicate 24 7 ++ .replicate 8 8),
    .of (.replicate 30 5))

def dynamicCodes : Read (Code × Code) := do
  let literals := 257 + (← bits 5)
  let distances := 1 + (← bits 5)
  let order := [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15]
  let mut ownLengths := Array.replicate 19 0
  for index in order.take (4 + (← bits 4)) do
    ownLengths := ownLengths.set! index (← bits 3)
  let code := Code.of ownLengths
  let mut lengths := #[]
  while lengths.size < literals + distances do
    match ← symbol code with
    | 16 => lengths := lengths ++ .replicate (3 + (← bits 2)) (lengths.back?.getD 0)
    | 17 => lengths := lengths ++ .replicate (3 + (← bits 3)) 0
    | 18 => lengths := lengths ++ .replicate (11 + (← bits 7)) 0
    | length => lengths := lengths.push length
  return (.of (lengths.take literals), .of (lengths.drop literals))

/-- Lengths and distances come in groups of symbols, each with one more extra bit. -/
def ranged (group index : Nat) : Read Nat := do
  if index < group then return index
  let extra := index / group - 1
  return (group + index % group) <<< extra + (← bits extra)

def block (codes : Code × Code) (most : Nat) (before : ByteArray) : Read ByteArray := do
  let mut out := before
  while out.size ≤ most do
    let word ← symbol codes.1
    if word = 256 then break
    if word < 256 then
      out := out.push word.toUInt8
      continue
    let length := 3 + (← if word = 285 then pure 255 else ranged 4 (word - 257))
    let distance := 1 + (← ranged 2 (← symbol codes.2))
    if out.size < distance then throw "the packed body copies from before its start"
    for _ in [:length] do out := out.push out[out.size - distance]!
  return out

def inflate (size : Nat) : Read ByteArray := do
  let mut out := .empty
  while out.size ≤ size do
    let last ← bits 1
    match ← bits 2 with
    | 0 => out := out ++ (← take (littleEndian (← take 4) % 65536))
    | 1 => out ← block fixedCodes size out
    | 2 => out ← block (← dynamicCodes) size out
    | _ => throw "the packed body has a block of no known kind"
    if last = 1 then break
  if out.size ≠ size then throw "the body does not unpack to its stated length"
  return out

end Reader
