"""Ways to damage a proof. Each leaves a file that can be read, so that a checker must judge it.

Some leave it valid, too: a reply may have needed no answer, and a stone may not matter.
"""

from collections.abc import Callable
from random import Random

from proof_file import DEFEND, TURNED, Node, Proof


class NotApplicable(Exception):
    """The proof has nothing for this damage to change."""


def points(size: str) -> list[str]:
    width, height = map(int, size.split("x"))
    return [f"{chr(ord('a') + x)}{y + 1}" for x in range(width) for y in range(height)]


def pick(proof: Proof, random: Random, suits: Callable[[Node], object]) -> Node:
    nodes = [node for node in proof.nodes if suits(node)]
    if not nodes:
        raise NotApplicable
    return random.choice(nodes)


def other_move(proof: Proof, random: Random) -> None:
    """Now and then a pass, or a point just off the board."""
    node = pick(proof, random, lambda node: node.kind != TURNED and node.values)
    width, height = map(int, proof.size.split("x"))
    moves = [0] + [1 + x + 32 * y for x in range(width + 1) for y in range(height)]
    at = random.randrange(len(node.values))
    node.values[at] = random.choice([move for move in moves if move != node.values[at]])


def other_link(proof: Proof, random: Random) -> None:
    earlier = random.randrange(1, len(proof.nodes))
    links = proof.nodes[earlier].links
    at = random.randrange(len(links))
    links[at] = random.choice([link for link in range(earlier + 1) if link != links[at]])


def no_reply(proof: Proof, random: Random) -> None:
    node = pick(proof, random, lambda node: node.kind == DEFEND and node.values)
    at = random.randrange(len(node.values))
    del node.values[at], node.links[at]


def no_pass(proof: Proof, random: Random) -> None:
    node = pick(proof, random, Node.passes)
    del node.links[random.choice(node.passes())]


def reply_as_pass(proof: Proof, random: Random) -> None:
    """The strategy often wins without the stone too, and then its zone decides."""
    node = pick(proof, random, lambda node: node.kind == DEFEND and node.values)
    at = random.randrange(len(node.values))
    del node.values[at]
    node.links.insert(-1, node.links.pop(at))


def other_turn(proof: Proof, random: Random) -> None:
    """Turns all that lies under one link."""
    earlier = random.randrange(1, len(proof.nodes))
    node = proof.nodes[earlier]
    at = random.choice([at for at, link in enumerate(node.links) if link] or [0])
    turn = Node(TURNED, [random.randrange(1, 8)], [node.links[at]])
    for later in proof.nodes[earlier:]:
        later.links = [link + (link > earlier) for link in later.links]
    proof.root += proof.root > earlier
    proof.nodes.insert(earlier, turn)
    node.links[at] = earlier + 1


def add_stone(proof: Proof, random: Random, to_prover: bool) -> None:
    # `solve` writes the empty board as no moves.
    *sides, mover = (proof.position or "//b").split("/")
    taken = ",".join(sides).split(",")
    side = (mover == "w") ^ (proof.claim == "loss") ^ (not to_prover)
    sides[side] += "," + random.choice([it for it in points(proof.size) if it not in taken])
    proof.position = "/".join([*sides, mover])


def defenders_stone(proof: Proof, random: Random) -> None:
    add_stone(proof, random, to_prover=False)


def provers_stone(proof: Proof, random: Random) -> None:
    """It may take a point that the strategy needs, or turn a five into an overline."""
    add_stone(proof, random, to_prover=True)


def other_overline(proof: Proof, _: Random) -> None:
    if proof.rules.startswith("mnk"):
        raise NotApplicable
    proof.rules = "standard" if proof.rules == "freestyle" else "freestyle"


def other_claim(proof: Proof, _: Random) -> None:
    proof.claim = "loss" if proof.claim == "win" else "win"


DAMAGES: list[Callable[[Proof, Random], None]] = [
    other_move,
    other_link,
    no_reply,
    no_pass,
    reply_as_pass,
    other_turn,
    defenders_stone,
    provers_stone,
    other_overline,
    other_claim,
]
