"""The commands about vectors."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from compound_finder.cli.options import CompoundsFiles, CorpusPaths, Reading, TableOutput
from compound_finder.cli.terminal import note
from compound_finder.core.errors import OptionError, require
from compound_finder.core.seeding import Seeded
from compound_finder.discovery.settings import Settings
from compound_finder.files.settings import Writing
from compound_finder.semantics.settings import MIN_USES, NeighbourSettings, VectorSettings

if TYPE_CHECKING:
    from compound_finder.cli.job import Job
    from compound_finder.semantics.lookup import Lookup

OwnVectors = Annotated[
    Path | None, Option("--vectors", metavar="FILE", help="Your own word2vec-format vectors, in place of a corpus.")
]


def embed(
    corpus: CorpusPaths,
    discovery: Settings,
    vectors: VectorSettings,
    writing: Writing,
    reading: Reading,
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="Export in word2vec's format: binary for .bin, else text; .gz compresses."),
    ] = None,
    compounds: CompoundsFiles = None,
) -> None:
    """Make PPMI/SVD vectors of words and compounds. An index keeps them for later commands.

    --min-count applies to words and compounds alike, and a vector needs at least 3 uses.

    Example:
      compound-finder embed corpus-index --dimensions 200 -o vectors.txt
    """
    from compound_finder.cli.job import Job
    from compound_finder.files.own_outputs import is_index
    from compound_finder.files.verdicts import accepted_names
    from compound_finder.semantics.space_making import make_space

    min_count = max(discovery.min_count, MIN_USES)
    discovery, vectors = replace(discovery, min_count=min_count), replace(vectors, min_count=min_count)
    with Job(corpus, reading, [output], compounds or [], force=writing.force) as job:
        require(
            {"an index keeps no vectors of a part: with `where`, give -o FILE": bool(output) or not reading.where},
            OptionError,
        )
        require(
            {"nothing would keep the vectors: give -o FILE, or an index": bool(output) or is_index(Path(corpus[0]))},
            OptionError,
        )
        names = accepted_names(*compounds) if compounds else None
        space = make_space(job.corpus(), names, discovery, vectors, must_keep=not output)
        if output:
            space.save(output, force=writing.force)
        note("Made {:,} vectors of {} dimensions".format(*space.vectors.matrix.shape) + f" in {output or corpus[0]}")


def neighbours(
    words: Annotated[
        list[str], Argument(metavar="CORPUS QUERY", help="Files, folders or an index; then a word or compound.")
    ],
    settings: NeighbourSettings,
    writing: Writing,
    reading: Reading,
    output: TableOutput = None,
    composition: Annotated[
        Path | None, Option(metavar="FILE", help="Compose the query with this model, saved by compose.")
    ] = None,
    vectors: OwnVectors = None,
) -> None:
    """List the words and compounds nearest in meaning.

    A compound that was never seen is composed from its parts, and an unknown word from its letters.

    Examples:
      compound-finder neighbours corpus-index "apple tree"
      compound-finder neighbours --vectors german.vec Apfelbaum
    """
    from compound_finder.api.meaning import load_model
    from compound_finder.cli.job import Job, check_table_output

    *corpus, query = words
    check_table_output(output)
    with Job(corpus, reading, [output], [composition, vectors], force=writing.force) as job:
        model = load_model(composition) if composition else None
        job.deliver(_space(job, corpus, vectors).neighbours(query, top=settings.top, model=model), output)


def similarity(
    words: Annotated[
        list[str], Argument(metavar="CORPUS A B", help="Files, folders or an index; then two words or compounds.")
    ],
    writing: Writing,
    reading: Reading,
    output: TableOutput = None,
    composition: Annotated[
        Path | None, Option(metavar="FILE", help="Compose A with this model, saved by compose.")
    ] = None,
    vectors: OwnVectors = None,
) -> None:
    """Give the cosine of two words or compounds.

    Examples:
      compound-finder similarity corpus-index "box office" cinema
      compound-finder similarity corpus-index "box office" "box office" --composition best.model
    """
    import pandas as pd

    from compound_finder.api.meaning import load_model
    from compound_finder.cli.job import Job, check_table_output

    require(
        {"give a corpus or --vectors, and two words or compounds": len(words) >= (2 if vectors else 3)}, OptionError
    )
    *corpus, a, b = words
    check_table_output(output)
    with Job(corpus, reading, [output], [composition, vectors], force=writing.force) as job:
        model = load_model(composition) if composition else None
        cosine = _space(job, corpus, vectors).similarity(a, b, model=model)
        job.deliver(pd.DataFrame({"a": [a], "b": [b], "similarity": [cosine]}), output)


def compose(
    discovery: Settings,
    random: Seeded,
    writing: Writing,
    reading: Reading,
    corpus: Annotated[list[str] | None, Argument(metavar="CORPUS", help="Files, folders or an index.")] = None,
    output: TableOutput = None,
    models: Annotated[str | None, Option(metavar="NAME,...", help="Only these.", show_default="all")] = None,
    subword: Annotated[bool, Option("--subword", help="Compose words from their character n-grams.")] = False,
    save: Annotated[Path | None, Option(metavar="FILE", help="Save the best model.")] = None,
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw the comparison: .png, .svg or .pdf.")] = None,
    triples: Annotated[
        Path | None, Option(metavar="FILE", help="Your own table of modifier, head, compound and perhaps split.")
    ] = None,
    vectors: OwnVectors = None,
) -> None:
    """Train models that compose a compound's vector from its parts, and compare them on held-out compounds.

    An index keeps the best for neighbours. Options of discovery make vectors for this run alone.

    Examples:
      compound-finder compose corpus-index --plot ranks.png --save best.model
      compound-finder compose --vectors german.vec --subword
      compound-finder compose --vectors german.vec --triples compounds.tsv
    """
    from compound_finder.api import meaning
    from compound_finder.cli.job import Job, check_table_output
    from compound_finder.semantics.composing import model_names
    from compound_finder.semantics.plot import check_plot
    from compound_finder.semantics.triples import read_triples

    names = model_names(models.replace(",", " ").split() if models else None, subword=subword)
    check_table_output(output)
    if plot:
        check_plot(plot)
    with Job(corpus or [], reading, [output, save, plot], [vectors, triples], force=writing.force) as job:
        table = read_triples(triples) if triples else None
        space = _space(job, corpus or [], vectors, discovery)
        comparison = meaning.compose(space, models=names, subword=subword, seed=random.seed, triples=table)
        if save:
            comparison.best.save(save, force=writing.force)
        if plot:
            comparison.plot(plot, force=writing.force)
        job.deliver(comparison.results, output)
        note(f"Ranks are among {len(space.vectors):,} vectors. Best on the development split: {comparison.best.name}")


def _space(job: "Job", corpus: list[str], vectors: Path | None, discovery: Settings | None = None) -> "Lookup":
    from compound_finder.api.meaning import load_vectors
    from compound_finder.semantics.space_making import kept_space, passing_space

    require({"give a corpus or --vectors": bool(corpus or vectors)}, OptionError)
    if vectors:
        return load_vectors(vectors)
    if discovery and discovery != Settings():
        return passing_space(job.corpus(), discovery)
    return kept_space(job.corpus())
