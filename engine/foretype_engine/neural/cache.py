"""Token sequences in, next-token probabilities out, computing no token twice.

Tokens that were run form a tree, and the least recently used are dropped. Backspace walks back
along a branch, a guess at the next word is a side branch that is there when the guess comes
true, and another window's text is one more branch from the root. The tree is only a memo:
what it holds changes how long an answer takes, never the answer.
"""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from foretype_engine.neural.network import Network

BATCH = 32  # tokens a pass; more gains little speed and takes working memory
KEPT_TOKENS = 1024  # 25 kB each with the small model
KEPT_PREDICTIONS = 16  # 200 kB each


@dataclass(eq=False, slots=True)
class Node:
    token: int
    parent: "Node | None"
    hidden: NDArray[np.float32] | None = None
    """None until the token has been run."""
    memory: NDArray[np.float16] | None = None
    """Its keys and values, while it has no slot in the network to hold them."""


class Cache:
    def __init__(self, network: Network) -> None:
        self._network = network
        self._nodes: OrderedDict[tuple[Node | None, int], Node] = OrderedDict()
        self._slots: dict[Node, int] = {}
        self._predictions: OrderedDict[Node, NDArray[np.float32]] = OrderedDict()

    def predict(
        self, context: Sequence[int], branches: Sequence[Sequence[int]]
    ) -> list[NDArray[np.float32]]:
        """The probability of every token after each branch from the context."""
        return self._predict(self.ends(context, branches))

    def ends(self, context: Sequence[int], branches: Sequence[Sequence[int]]) -> list[Node]:
        """Runs what is missing. The context and the branches together must fit the slots."""
        trunk = self._walk(None, context)
        twigs = [self._walk(trunk[-1], branch) for branch in branches]
        nodes = list(dict.fromkeys([*trunk, *(node for twig in twigs for node in twig)]))
        missing = [node for node in nodes if node.hidden is None]
        for start in range(0, len(missing), BATCH):
            self._run(missing[start : start + BATCH], nodes)
        for node in reversed(nodes):  # so that leaves are dropped before their parents
            self._nodes.move_to_end((node.parent, node.token))
        while len(self._nodes) > KEPT_TOKENS:
            self._nodes.popitem(last=False)
        return [twig[-1] if twig else trunk[-1] for twig in twigs]

    def clear(self) -> None:
        for held in (self._nodes, self._slots, self._predictions):
            held.clear()
        self._network.wipe()

    def _walk(self, parent: Node | None, tokens: Sequence[int]) -> list[Node]:
        path = []
        for token in tokens:
            node = self._nodes.get((parent, token))
            if node is None:
                node = self._nodes[parent, token] = Node(token, parent)
            path.append(parent := node)
        return path

    def _run(self, batch: list[Node], nodes: list[Node]) -> None:
        self._seat([node for node in nodes if node.hidden is not None])
        slots = self._network.slots
        columns = self._slots | {node: slots + row for row, node in enumerate(batch)}
        sees = np.zeros((len(batch), slots + len(batch)), bool)
        for row, node in enumerate(batch):
            ancestor: Node | None = node
            seen = []
            while ancestor and (ancestor is node or columns[ancestor] < slots):
                seen.append(columns[ancestor])
                ancestor = ancestor.parent
            if ancestor:
                sees[row] = sees[columns[ancestor] - slots]
            sees[row, seen] = True
        hidden, memory = self._network.run([node.token for node in batch], sees)
        for row, node in enumerate(batch):
            node.hidden, node.memory = hidden[row].copy(), memory[row].copy()

    def _seat(self, nodes: list[Node]) -> None:
        """Gives each node a slot, taken from nodes that are not wanted now."""
        seated = {node: self._slots[node] for node in nodes if node in self._slots}
        waiting = [node for node in nodes if node not in seated]
        for node, slot in self._slots.items():
            if node not in seated:
                node.memory = self._network.memory(slot)
        free = sorted(set(range(self._network.slots)).difference(seated.values()))
        self._slots = seated | dict(zip(waiting, free[: len(waiting)], strict=True))
        for start in range(0, len(waiting), BATCH):
            some = waiting[start : start + BATCH]
            memories = [node.memory for node in some if node.memory is not None]
            self._network.fill([self._slots[node] for node in some], memories)
            for node in some:
                node.memory = None

    def _predict(self, nodes: list[Node]) -> list[NDArray[np.float32]]:
        known = self._predictions
        if missing := [node for node in dict.fromkeys(nodes) if node not in known]:
            rows = self._network.predict([n.hidden for n in missing if n.hidden is not None])
            known.update(zip(missing, map(np.copy, rows), strict=True))
        found = [known[node] for node in nodes]
        for node in nodes:
            known.move_to_end(node)
        while len(known) > KEPT_PREDICTIONS:
            known.popitem(last=False)
        return found
