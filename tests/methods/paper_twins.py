"""The papers' methods and COACH, written as slowly and plainly as they are defined."""

from fractions import Fraction
from itertools import combinations
from math import sqrt

import networkx as nx
import numpy as np


def bridgeness(graph, u, v, kind):
    def largest(*held, without=None):
        return max(len(set(clique) - {without}) for clique in nx.find_cliques(graph, nodes=list(held)))

    if kind == "1":
        return sqrt(largest(u) * largest(v)) / largest(u, v)
    jaccard = len(set(graph[u]) & set(graph[v])) / len(set(graph[u]) | set(graph[v]))
    return (1 - jaccard) * sqrt(largest(u, without=v) * largest(v, without=u)) / largest(u, v)


def walk_matrix(network, weights, beta):
    w = np.zeros((network.protein_count,) * 2)
    w[network.edges[:, 0], network.edges[:, 1]] = weights
    w += w.T
    return w + beta * w @ w + beta**2 * w @ w @ w


def degrees(graph, group):
    return {v: len(graph[v].keys() & group) for v in group}


def density(graph, group):
    size = len(group)
    return sum(degrees(graph, group).values()) / (size * (size - 1)) if size > 1 else 1


def at_least_mean(graph, group):
    within = degrees(graph, group)
    return {v for v in group if within[v] * len(group) >= sum(within.values())}


def split(graph, group, least):
    held = at_least_mean(graph, group)
    if density(graph, group) >= least or held == group:
        return [group]
    components = sorted(nx.connected_components(graph.subgraph(group - held)), key=min)
    return [part | held for component in components for part in split(graph, component, least)]


def candidate_cores(graph, v, least):
    near = {u for u, degree in degrees(graph, {v, *graph[v]}).items() if degree != 1}
    if len(near) < 3:
        return
    core_graph = at_least_mean(graph, near)
    for group in map(set, split(graph, core_graph, least)):
        while density(graph, group) < least:
            group.remove(min(sorted(group), key=degrees(graph, group).get))
        while links := {u: len(graph[u].keys() & group) for u in sorted(core_graph - group)}:
            best = max(links, key=links.get)
            if not links[best] or density(graph, group | {best}) < least:
                break
            group.add(best)
        if len(group) >= 2:
            yield frozenset(group)


def cores(graph, least=0.7, overlap=0.225):
    def merit(group):
        return Fraction(sum(degrees(graph, group).values()), len(group) - 1)

    stored = []
    for new in (core for v in sorted(graph) for core in candidate_cores(graph, v, least)):
        affinities = [len(new & old) ** 2 / (len(new) * len(old)) for old in stored]
        if max(affinities, default=0) < overlap:
            stored.append(new)
        elif merit(new) >= merit(stored[place := affinities.index(max(affinities))]):
            stored[place] = new
    return stored


def majority(graph, core):
    return {v for v in graph if 2 * len(graph[v].keys() & core) > len(core)}


def close(graph, similarity, core):
    around = nx.node_boundary(graph, core)
    closeness = {v: similarity[v, list(core)].sum() / (len(core) + 1) for v in around}
    threshold = sum(closeness.values()) / (len(around) + len(core))
    return {v for v in around if closeness[v] >= threshold}


def s_values(ontology, term):
    values = {term: 1.0}
    span = ontology.parents.span(term)
    for parent, part_of in zip(ontology.parents.indices[span].tolist(), ontology.part_of[span], strict=True):
        for ancestor, value in s_values(ontology, parent).items():
            values[ancestor] = max(values.get(ancestor, 0), value * (0.6 if part_of else 0.8))
    return values


def best_match_average(ontology, first, second):
    def wang(a, b):
        return sum(a[t] + b[t] for t in a.keys() & b.keys()) / (sum(a.values()) + sum(b.values()))

    table = np.array([[wang(s_values(ontology, a), s_values(ontology, b)) for b in second] for a in first])
    return (table.max(axis=0).sum() + table.max(axis=1).sum()) / sum(table.shape)


def csc(graph, alpha, similar, capped=False):
    def contribution(group):
        within = degrees(graph, group).values()
        return Fraction(2 * sum(d * d for d in within), sum(within)) if sum(within) else 0

    def next_member(group):
        links = {v: count for v in graph if v not in group and (count := len(graph[v].keys() & group))}
        cap = {v: 2 * len(group) for v in links if capped and not any(v in earlier for earlier in found)}
        share = {v: links[v] / min(len(graph[v]), cap.get(v, np.inf)) for v in links}
        for v in sorted(links, key=lambda v: (-share[v], -links[v], v)):
            if (
                share[v] >= alpha
                and any(similar(v, u) for u in group)
                and contribution(group | {v}) > contribution(group)
                and (contribution(group) or links[v] == 2)
            ):
                return v
        return None

    seeds = []
    for u, v in combinations(sorted(graph), 2):
        common = nx.common_neighbors(graph, u, v)
        if any(not capped or v in graph[u] or 2 / len(graph[w]) >= alpha for w in common):
            seeds.append((-len(common) / min(len(graph[u]), len(graph[v])), -len(common), u, v))
    found, barren = [], set()
    for *_, u, v in sorted(seeds):
        group = {u, v}
        if not any(group & earlier for earlier in found) and not group <= barren:
            while (member := next_member(group)) is not None:
                group.add(member)
            if len(group) > 2:
                found.append(frozenset(group))
            elif capped:
                barren |= group
    return found
