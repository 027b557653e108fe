"""The cheapest way to put things in pairs. The library is loaded only when a draw needs it."""

from collections.abc import Mapping
from importlib.util import find_spec

Edge = tuple[int, int]


def cheapest_pairs(costs: Mapping[Edge, tuple[int, ...]]) -> list[Edge]:
    """As many of these pairs as can be made at once, each with its lower number first.

    The sum of their first costs is the least possible, then that of their second, and so on.
    """
    if not costs:
        return []
    count = 1 + max(map(max, costs))
    # Each cost outweighs all that the later ones could add up to.
    totals = [0] * len(costs)
    for column in zip(*costs.values(), strict=True):
        scale = max(column) * count + 1
        totals = [total * scale + cost for total, cost in zip(totals, column, strict=True)]
    ceiling = max(totals) + 1
    edges = [(*edge, ceiling - total) for edge, total in zip(costs, totals, strict=True)]
    heaviest = _by_rustworkx if find_spec("rustworkx") else _by_networkx
    return sorted((min(pair), max(pair)) for pair in heaviest(edges))


def _by_rustworkx(edges: list[tuple[int, int, int]]) -> set[Edge]:
    import rustworkx

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    graph.extend_from_weighted_edge_list(edges)
    return rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)


def _by_networkx(edges: list[tuple[int, int, int]]) -> set[Edge]:
    """For Windows on ARM, where rustworkx has no wheel. It is far slower."""
    import networkx

    graph = networkx.Graph()
    graph.add_weighted_edges_from(edges)
    return set(networkx.max_weight_matching(graph, maxcardinality=True))
