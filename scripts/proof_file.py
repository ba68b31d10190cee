"""Reads and writes the file of a win or a loss, as docs/proofs.md describes it."""

import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

START = b"NARABEPF" + struct.pack("<I", 1)
ATTACK, DEFEND, TURNED = range(3)


@dataclass
class Node:
    kind: int
    # An attack's move, a defence's replies, or a turn's symmetry.
    values: list[int]
    # Nodes count from 1, and 0 is the end. A defence has its replies', its passes' and `rest`.
    links: list[int]

    def passes(self) -> range:
        """The places of the pass branches among the links."""
        return range(len(self.values), len(self.links) - 1)


@dataclass
class Proof:
    rules: str
    size: str
    opening: str
    claim: str
    position: str
    nodes: list[Node]
    root: int


def read_numbers(data: Iterator[int]) -> Iterator[int]:
    number = shift = 0
    for byte in data:
        number |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            yield number
            number = shift = 0


def write_numbers(numbers: list[int]) -> bytes:
    data = bytearray()
    for number in numbers:
        while number >= 0x80:
            data.append(number & 0x7F | 0x80)
            number >>= 7
        data.append(number)
    return bytes(data)


def read(file: bytes) -> Proof:
    body = iter(zlib.decompress(file[16:-4], wbits=-15))
    numbers = read_numbers(body)
    heading = bytes(islice(body, next(numbers))).decode()
    nodes: list[Node] = []
    stack: list[int] = []

    def link() -> int:
        number = next(numbers)
        return stack.pop() if number == 1 else max(number - 1, 0)

    for _ in range(next(numbers)):
        kind = next(numbers)
        values, passes = (next(numbers), next(numbers)) if kind == DEFEND else (1, -1)
        moves = list(islice(numbers, values))
        nodes.append(Node(kind, moves, [link() for _ in range(values + passes + 1)]))
        stack.append(len(nodes))
    if next(numbers) != 1:
        raise ValueError("a win or a loss has one root")
    rules, size, opening, claim, position = heading.split("\n", 4)
    return Proof(rules, size, opening, claim, position, nodes, link())


def write(proof: Proof) -> bytes:
    def link(node: int) -> int:
        return node and node + 1

    fields = (proof.rules, proof.size, proof.opening, proof.claim, proof.position)
    heading = "\n".join(fields).encode()
    numbers = [len(proof.nodes)]
    for node in proof.nodes:
        counts = [len(node.values), len(node.passes())] if node.kind == DEFEND else []
        numbers += [node.kind, *counts, *node.values, *map(link, node.links)]
    numbers += [1, link(proof.root)]
    body = write_numbers([len(heading)]) + heading + write_numbers(numbers)
    packer = zlib.compressobj(wbits=-15)
    file = START + struct.pack("<I", len(body)) + packer.compress(body) + packer.flush()
    return file + struct.pack("<I", zlib.crc32(file))
