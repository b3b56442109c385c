"""From format version 1, a list of typed records that refer to each other, to version 2.

Only the index changes: the archive's arrays and lists of words are the same in both.
"""

from typing import Any

Stored = dict[str, Any]
_SHARED = (
    "Network",
    "Identifiers",
    "Ontology",
    "AnnotationTable",
    "Knowledge",
    "Annotations",
    "Known",
    "Run",
)
_PRUNED_BY_DEFAULT = ("weak-ties", "csc")
_EXAMPLE = "STRING 12.0 human physical links of score 900 or more"
_USUAL_STYLE = {
    "colour_by": "Complex",
    "size_by": "Degree",
    "shape_by": "",
    "label_by": "Name",
    "edge_colour_by": "Complex",
    "edge_width_by": "",
    "protein_scale": 1.0,
    "edge_strength": 1.0,
    "outlines": True,
    "legend": True,
    "virtual": False,
    "layout": "force",
    "seed": 1,
}


def to_version_2(index: Stored) -> Stored:
    shared: list[Stored] = []
    records: list[Stored] = []
    run_ids: dict[int, str] = {}

    def resolved(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(resolved, value))
        if isinstance(value, dict):
            return (
                records[value["record"]] if "record" in value else {k: resolved(v) for k, v in value.items()}
            )
        return value

    def cutoff(network: Stored) -> float | None:
        return shared[network["shared"]]["cutoff"]

    for each in index["records"]:
        kind, _, method = each["type"].partition(":")
        fields = resolved(each["fields"])
        match kind:
            case "Rows":
                fields = {"starts": fields["indptr"], "places": fields["indices"]}
            case "Parameters":
                fields = _parameters(method, fields)
            case "Context":
                fields |= fields["index"]
            case "Dataset":
                source = _EXAMPLE if fields["file"] == "example" else fields["account"]["source"]
                fields |= {
                    "revision": fields["id"],
                    "origin": {"source": source, "file": fields["file"], "reading": fields["options"]},
                    "network": fields["loaded"],
                    "cutoff": cutoff(fields["network"]),
                    "genes": fields["context"],
                    "known_complexes": fields["known"],
                }
            case "Run":
                fields |= {
                    # Runs were told apart by their complexes.
                    "id": run_ids.setdefault(id(fields["complexes"]), str(len(run_ids))),
                    "network": fields["dataset_id"],
                    "revision": fields["dataset_id"],
                    "cutoff": cutoff(fields["network"]),
                    "release": index["written_by"],
                    "model": "1" if fields["method"] == "ensemble" else "",
                }
        if kind in _SHARED:
            shared.append(fields)
            fields = {"shared": len(shared) - 1}
        records.append(fields)

    project = records[-1]
    settings = dict(zip(project["settings"]["keys"], project["settings"]["values"], strict=True))
    settings = {method: _parameters(method, {}) for method in _PRUNED_BY_DEFAULT} | settings
    return {
        "holds_work": _holds_work(project),
        "shared": shared,
        "view": {},
        "project": project
        | {
            "networks": [dataset | {"style": project["style"]} for dataset in project["datasets"]],
            "shown_network": project["active"],
            "settings": {"keys": list(settings), "values": list(settings.values())},
            "shown_run": project["run"],
            "kept_runs": project["kept"],
        },
    }


def _parameters(method: str, values: Stored) -> Stored:
    values = values | ({"prune": "off"} if method in _PRUNED_BY_DEFAULT else {})
    return {"keys": list(values), "values": list(values.values())}


def _holds_work(project: Stored) -> bool:
    """Whether there is more in it than `ppigui predict` wrote."""
    datasets, study = project["datasets"], project["disease"]
    return bool(
        project["notes"]
        or project["kept"]
        or project["style"] != _USUAL_STYLE
        or any(study[part] for part in ("diseases", "evidence", "pathways"))
        or len(datasets) > 1
        or any(each["positions"] or each["columns"]["keys"] for each in datasets)
    )
