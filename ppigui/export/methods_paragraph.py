"""How a run was made: in words for a paper, and as the command that repeats it."""

import shlex
from dataclasses import replace

from ppigui.core.parameters import Number, Spec
from ppigui.core.words import counted
from ppigui.methods.registry import method_named
from ppigui.project.catalogue import Catalogue
from ppigui.project.dataset import Dataset
from ppigui.project.disease import evidence_titles
from ppigui.project.disease_study import DiseaseStudy
from ppigui.project.runs import Run, flag_of, method_for, parameters_for, value_text
from ppigui.workflows.evaluation import caveats

_TUNED = (
    "The parameters are not the defaults: if they were chosen by these scores, the scores are optimistic."
)


def _flag(name: str, value: object) -> list[str]:
    if isinstance(value, bool):
        return [flag_of(name if value else f"no_{name}")]
    return [flag_of(name), str(value)]


def _typed(spec: Spec, value: object) -> object:
    if isinstance(spec, Number) and (value is None or (spec.lowest and value == spec.low)):
        return spec.unset if value is None else spec.lowest
    return value


def repeat_command(run: Run, dataset: Dataset) -> str:
    """With every parameter spelled out, so that it does not depend on the defaults. "" if there is none."""
    origin = dataset.origin
    if run.method is None or run.parameters is None or not origin.file or origin.steps:
        return ""
    if run.model != method_for(dataset, run.method, learned=False).model:  # Learned, or since replaced.
        return ""
    words = ["ppigui", "predict", origin.file]
    words += replace(origin.options, cutoff=run.network.cutoff).as_flags()
    words += ["--method", run.method]
    for name, spec in run.parameters.specs().items():
        words += _flag(name, _typed(spec, getattr(run.parameters, name)))
    if run.annotations is not None:
        words += [word for name, file in run.knowledge.files for word in _flag(name, file)]
        words += _flag("organism", run.knowledge.organism) if run.knowledge.organism else []
    return shlex.join(words) + ("" if run.knowledge.use_go else " --no-go")


def parameter_texts(run: Run) -> dict[str, str]:
    """Each parameter's label and value. One left at auto has the value that it took."""
    texts = {}
    for name, spec in (run.parameters.specs() if run.parameters else {}).items():
        value, taken = getattr(run.parameters, name), run.complexes.facts.get(name)
        texts[spec.label] = value_text(spec, value) + (
            f", which gave {taken:.4g}" if value is None and taken else ""
        )
    return texts


def _go_sentences(run: Run, dataset: Dataset) -> list[str]:
    uses: dict[str, list[str]] = {}
    for use, go in (
        ("guided the method", run.annotations),
        ("were used to name complexes", dataset.annotations),
    ):
        if go:
            dates = f"annotations {go.date or 'undated'}, ontology {go.ontology.release or 'undated'}"
            uses.setdefault(f"{go.source} ({dates})", []).append(use)
    return [f"Gene Ontology terms from {source} {' and '.join(each)}." for source, each in uses.items()]


def _pruning_sentences(run: Run) -> list[str]:
    facts, sentences = run.complexes.facts, []
    if removed := int(facts.get("pruned_edges", 0)):
        weighed = "" if run.network.weights is None else ", times the square root of their weight,"
        sentences.append(
            f"Before the search, {removed:,} of the {run.network.edge_count:,} interactions were pruned as "
            f"weak ties: the overlap of their proteins' neighbourhoods{weighed} was faint, or below "
            f"{facts['prune']:g} of the third best at either protein. "
            "Densities and drawings use every interaction."
        )
    if facts.get("capped_degrees"):
        sentences.append(
            "Departing from the published rule, connectivity counted an unassigned protein's partners as at "
            "most twice the size of the growing complex."
        )
    if split := int(facts.get("split", 0)):
        left = 0 if run.complexes.unsplit is None else len(run.complexes.unsplit.indices)
        sentences.append(
            f"The method was rerun inside {counted(split, 'group')} above the largest size"
            + (f", which left {counted(left, 'protein')} unsplit." if left else ".")
        )
    return sentences


def _curation_sentences(catalogue: Catalogue) -> list[str]:
    if not (done := catalogue.curated.summary):
        return []
    return [
        f"Curation by hand ({done}) left {counted(len(catalogue), 'complex')}. "
        "Scores are those of the prediction before curation."
    ]


def methods_paragraph(catalogue: Catalogue, study: DiseaseStudy) -> str:
    run, dataset = catalogue.run, catalogue.dataset
    sentences = [f"The network was taken from {dataset.lineage.text} ({dataset.size_text})."]
    if run.method:
        method = method_named(run.method)
        settings = "; ".join(f"{label}: {text}" for label, text in parameter_texts(run).items())
        sentences.append(
            f"Complexes were predicted in ppigui {run.release} with the {method.title} method "
            f"[{method.citation}] ({settings}), which gave {counted(len(run.complexes), 'complex')}."
        )
        if run.model:
            refitted = ", which had been refitted to a list of known complexes" * run.is_learned
            sentences.append(f"The method's model was version {run.model}{refitted}.")
    else:
        sentences.append(
            f"{counted(len(run.complexes), 'complex')} were imported into ppigui {run.release} as {run.name}."
        )
    sentences += _pruning_sentences(run) + _curation_sentences(catalogue) + _go_sentences(run, dataset)
    if catalogue.go_background:
        sentences.append(
            "Enrichment was tested by the hypergeometric tail. "
            + catalogue.go_background.description.replace("Background:", "The background was", 1).replace(
                "Significant:", "A term counts as significant if", 1
            )
        )
    if (reference := dataset.reference) and (scores := catalogue.scores):
        sentences.append(reference.description.replace("Scored", "The complexes were scored", 1))
        sentences.append(
            f"Matched F was {scores['matched_f']:.3f}, the F-measure {scores['f_measure']:.3f} and accuracy "
            f"{scores['accuracy']:.3f} [Ma and Gao (2012); Nepusz, Yu and Paccanaro (2012)]."
        )
        sentences += caveats(run, dataset)
        if run.method and run.parameters != parameters_for(run.method, {}, use_go=run.knowledge.use_go):
            sentences.append(_TUNED)
    if study.diseases:
        lists = "; ".join(f"{each.disease}, from {each.source}" for each in study.diseases)
        sources = "; ".join(evidence_titles(study, dataset))
        sentences.append(
            f"Disease genes ({lists}) were related to the other members of their complexes "
            f"[{method_named('csc').citation}], with evidence from {sources}."
        )
    if command := repeat_command(run, dataset):
        sentences.append(f"The run is repeated by: {command}")
    return " ".join(sentences)
