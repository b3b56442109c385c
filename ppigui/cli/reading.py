"""The flags that say how a network file is read: one for each field of `NetworkOptions`."""

from argparse import ArgumentParser, BooleanOptionalAction, Namespace
from dataclasses import fields
from functools import partial

from ppigui.formats.networks.options import BAD_WEIGHTS, DECIMAL_MARKS, NO_WEIGHT, NetworkOptions
from ppigui.formats.text.delimited import SEPARATORS


def add_reading_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading the network").add_argument
    add("--cutoff", type=float, metavar="WEIGHT", help="leave out weaker edges; on STRING, 0.7 or 700")
    add(
        "--filter",
        dest="filters",
        action="append",
        metavar="CONDITION",
        help='keep rows such as "BFDR<=0.01"',
    )
    add(
        "--edge-type",
        dest="edge_types",
        action="append",
        metavar="NAME",
        help="read this type; info lists them",
    )
    direction = partial(add, dest="lower_is_better", action="store_const")
    direction("--lower-is-better", const=True, help="the weights are P values, distances or the like")
    direction("--higher-is-better", const=False, help="they are scores, whatever they look like")
    add("--first-column", metavar="COLUMN", help="the first protein's column, by title or number from 1")
    add("--second-column", metavar="COLUMN", help="the second protein's column")
    add("--weight-column", metavar="COLUMN", help=f"the weight's column or attribute, or {NO_WEIGHT}")
    add("--adjacency-list", action="store_true", help="each row is a protein and its partners")
    add("--baits", action=BooleanOptionalAction, help="whether the first protein pulled down the second")
    add("--decimal", choices=DECIMAL_MARKS, help="the decimal mark; with point, 1,500 is 1500")
    add("--header", action=BooleanOptionalAction, help="whether the first row holds column titles")
    add("--separator", choices=SEPARATORS, help="what stands between the columns")
    add("--sheet", metavar="NAME", help="the sheet of a workbook")
    add("--member", metavar="NAME", help="the file in a zip archive")
    add("--session-network", metavar="NAME", help="the network in a Cytoscape session")
    add("--bad-weights", choices=BAD_WEIGHTS, help="what to do with weights that are negative or no numbers")
    add("--fold-isoforms", action="store_true", help="count P10636-8 as P10636")
    add("--keep-genetic", action="store_true", help="keep genetic interactions too")
    add("--keep-cross-species", action="store_true", help="keep interactions between different species")
    add("--taxon", type=int, metavar="ID", help="read only this species from them, such as 9606")


def reading_options(arguments: Namespace) -> NetworkOptions:
    return NetworkOptions(**{field.name: getattr(arguments, field.name) for field in fields(NetworkOptions)})
