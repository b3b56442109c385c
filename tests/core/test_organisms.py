import pytest

from ppigui.core.errors import InputError
from ppigui.core.known_names import are_known, known_share
from ppigui.core.organisms import UNLISTED, YEAST, organism_named, species_of, taxon_in


def test_an_organism_is_found_by_key_title_or_any_of_its_taxa():
    assert {organism_named(name) for name in ("yeast", " Yeast", 4932, "559292")} == {YEAST}
    assert [species_of(taxon) for taxon in ("559292.0", "9,606", "-1", "", "in vitro")] == [
        4932,
        9606,
        *[None] * 3,
    ]
    with pytest.raises(InputError, match="one of human, yeast, mouse"):
        organism_named("9986")


@pytest.mark.parametrize(
    ("names", "taxon"),
    [
        ("9823.ENSSSCP00000000015 9823.ENSSSCP00000000016 PSMA1", 9823),
        ("511145.b0001 511145.b0002", 562),
        ("PSN1_HUMAN sp|P04637|P53_HUMAN", 9606),
        ("ENSMUSG00000030751 ENSMUSP00000030751", 10090),
        ("FBgn0000042 FBgn0000044", 7227),
        ("At5g42790 AT1G08910.1", 3702),
        ("ENSOCUG00000000001 ENSOCUG00000000002", UNLISTED),
        ("9606.ENSP00000269305 TP53 MDM2", None),
        ("100.E5 123.456 7157", None),
        ("", None),
    ],
)
def test_the_taxon_that_names_state(names, taxon):
    assert taxon_in(names.split()) == taxon


def test_known_names_are_those_of_one_organism():
    assert are_known(["TP53", "uniprotkb:P04637-2", "ensg00000141510.18", "Trp53", "bait"]).tolist() == [
        *[True] * 3,
        *[False] * 2,
    ]
    assert known_share(["7157", "4193", "5663"]) == 1
    assert known_share([]) == known_share([f"sample {number}" for number in range(50)]) == 0


@pytest.mark.parametrize("numbers", [range(1, 500), range(12_000, 13_000), [3, 17, 60, 142, 12, 9]])
def test_row_numbers_and_counts_are_not_entrez_identifiers(numbers):
    assert known_share([str(number) for number in numbers]) == 0
