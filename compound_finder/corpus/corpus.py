"""Tagged text, ready to be counted."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache, partial
from itertools import accumulate
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from compound_finder.core.archive import Archive
from compound_finder.core.atomic import PathLike
from compound_finder.core.errors import CompoundFinderError, OptionError, warn
from compound_finder.core.limits import MAX_WORD_CHARACTERS
from compound_finder.core.options import check_kind, public
from compound_finder.core.progress import track
from compound_finder.core.scratch import ScratchFolder
from compound_finder.core.words import OVERLONG
from compound_finder.corpus.citing import Citations
from compound_finder.corpus.cluster_pass import ClusterPasses
from compound_finder.corpus.conditions import Condition, Where, conditions_of
from compound_finder.corpus.contents import Contents
from compound_finder.corpus.folder import REINDEX, VOCABULARY, IndexFolder, Manifest
from compound_finder.corpus.in_memory import InMemory, documents_of_docs, documents_of_texts
from compound_finder.corpus.indexing import IndexReport, update_index
from compound_finder.corpus.part import chosen_pieces, store_part
from compound_finder.corpus.planning import Call
from compound_finder.corpus.settings import Processing
from compound_finder.corpus.updating import Updating
from compound_finder.corpus.view import ShardView
from compound_finder.corpus.vocabulary import Vocabulary
from compound_finder.corpus.workers import Workers
from compound_finder.files.own_outputs import is_index
from compound_finder.reading.documents import SourceReader, by_line
from compound_finder.reading.request import ReadOptions
from compound_finder.reading.sources import describe_passed_over, find_sources
from compound_finder.tagging.models import fingerprint

if TYPE_CHECKING:
    from spacy.tokens import Doc

R = TypeVar("R")


class Corpus:
    """Text that has been tagged once. Make one with `from_paths`, `from_texts`, `from_docs` or `open`.

    Without an `index` to keep it in, it lives in a temporary folder for as long as this object does. With one, it
    goes on answering from the text that it was opened with, whatever updates the index meanwhile.
    """

    def __init__(self, folder: IndexFolder, processing: Processing, report: IndexReport | None = None) -> None:
        self._folder, self._workers = folder, Workers(processing)
        self._manifest = folder.held_by(self)
        self._first_documents = [0, *accumulate(self._manifest.documents)]
        self._processing = processing
        self._last_part: tuple[list[Condition], Corpus] | None = None
        self._sources_of_whole: list[Path] | None = None
        self.report = report
        """What reading did, or None for an index that was only opened."""

    @classmethod
    @public(Processing)
    def open(cls, index: PathLike, *, jobs: int = Processing.jobs, scheduler: str | None = None) -> Self:
        """A corpus that was stored earlier.

        Args:
            index: Its folder.
        """
        return cls(IndexFolder(Path(index)), Processing(jobs=jobs, scheduler=scheduler))

    @classmethod
    @public(Processing, ReadOptions, Updating)
    def from_paths(
        cls,
        paths: PathLike | Iterable[PathLike],
        *,
        index: PathLike | None = None,
        add: bool = False,
        replace: bool = False,
        model: str | None = None,
        jobs: int = Processing.jobs,
        scheduler: str | None = None,
        encoding: str | None = None,
        text_field: str | None = None,
        lines: bool = False,
    ) -> Self:
        """Read and tag files and folders. One that cannot be read is left out, and listed in `report.unreadable`.

        Args:
            paths: Files and folders. A lone index is opened.
            index: A folder to store the corpus in. One that exists is brought up to date: it loses the files
                that have gone, and any other loss is refused.
        """
        options, processing = ReadOptions.among(locals()), Processing.among(locals())
        updating = _updating(index, add, replace)
        paths = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
        for path in paths:
            check_kind("paths", path, PathLike)
        if len(paths) == 1 and is_index(Path(paths[0])) and index is None:
            corpus = cls.open(paths[0], jobs=jobs, scheduler=scheduler)
            if options != ReadOptions() or (model and fingerprint(model) != corpus._manifest.tagger):
                raise CompoundFinderError(
                    f"{paths[0]} is read and tagged already: `model`, `lines`, `encoding` and `text_field` are for "
                    "making an index"
                )
            return corpus
        report = IndexReport()
        with ScratchFolder() as spool:
            sources = find_sources(paths, spool, report.passed_over)
            if not sources:
                passed = f" ({describe_passed_over(report.passed_over)})" if report.passed_over else ""
                raise CompoundFinderError(f"no file to read in {', '.join(map(str, paths))}{passed}")
            readers = [
                SourceReader(source, options, report.passed_over, is_piped=source.path.parent == spool)
                for source in sources
            ]
            folders = [Path(path).resolve() for path in paths if Path(path).is_dir()]
            return cls._build(Call(readers, folders, updating=updating), index, processing, report)

    @classmethod
    @public(Processing, ReadOptions, Updating)
    def from_texts(
        cls,
        texts: Iterable[str],
        *,
        ids: Iterable[object] | None = None,
        metadata: Iterable[Mapping[str, Any]] | None = None,
        index: PathLike | None = None,
        add: bool = False,
        replace: bool = False,
        model: str | None = None,
        jobs: int = Processing.jobs,
        scheduler: str | None = None,
        lines: bool = False,
    ) -> Self:
        """Tag strings.

        Args:
            texts: The documents.
            ids: A name for each; by default they are numbered from 0, or on from those that they are added to.
            metadata: A dictionary of fields for each, or a frame with a row for each, for `frequency_by`.
            index: A folder to store the corpus in.
        """
        documents = documents_of_texts(texts, ids, metadata)
        given = InMemory(by_line(documents) if lines else documents, has_own_ids=ids is not None)
        call = Call(texts=given, updating=_updating(index, add, replace))
        return cls._build(call, index, Processing.among(locals()), IndexReport())

    @classmethod
    @public(Processing, Updating)
    def from_docs(
        cls,
        docs: Iterable["Doc"],
        *,
        index: PathLike | None = None,
        add: bool = False,
        replace: bool = False,
        jobs: int = Processing.jobs,
    ) -> Self:
        """Take spaCy documents with the tags, lemmas and parse that they have.

        Args:
            docs: The documents.
            index: A folder to store the corpus in.
        """
        call = Call(texts=InMemory(documents_of_docs(docs), is_tagged=True), updating=_updating(index, add, replace))
        return cls._build(call, index, Processing(jobs=jobs), IndexReport())

    @classmethod
    def _build(cls, call: Call, index: PathLike | None, processing: Processing, report: IndexReport) -> Self:
        folder = IndexFolder(Path(index)) if index else IndexFolder.temporary()
        update_index(folder, call, processing, report)
        _warn_of(report)
        # A cluster cannot read a temporary folder.
        corpus = cls(folder, processing if index else Processing(jobs=processing.jobs), report)
        if (overlong := corpus.vocabulary.find(OVERLONG)) >= 0:
            count = corpus.vocabulary.count[overlong]
            warn(f"skipped words past the limit of {MAX_WORD_CHARACTERS} characters: {count:,}")
        return corpus

    @public()
    def part(self, where: Where | None) -> "Corpus":
        """A corpus of only some documents. It lives in a temporary folder, with vectors and models of its own.

        Args:
            where: Fields with a value or several, as {"genre": "news", "year": [2019, 2020]}; or "genre=news", or
                a list of such. `folder` and `file` are fields too. None gives the whole corpus.
        """
        if where is None or not (conditions := conditions_of(where)):
            return self
        last = self._last_part  # remembered, so that its counts are too
        if last is None or last[0] != conditions:
            folder = store_part(self._folder, self._manifest, chosen_pieces(self.map, conditions))
            last = conditions, Corpus(folder, Processing(jobs=self._processing.jobs))
            last[1]._sources_of_whole = self.source_paths
            self._last_part = last
        return last[1]

    def __repr__(self) -> str:
        return f"<Corpus of {self.word_count:,} words in {self.document_count:,} documents>"

    @property
    def word_count(self) -> int:
        return self.vocabulary.total

    @property
    def document_count(self) -> int:
        return self._first_documents[-1]

    @property
    def state(self) -> str:
        """Equal for two corpora only if their text and tags are."""
        return self._manifest.state

    @property
    def is_current(self) -> bool:
        """False once its index has been updated."""
        manifest = self._folder.last_manifest()
        return manifest is not None and manifest.state == self.state

    @property
    def source_paths(self) -> list[Path]:
        """The absolute paths of the files that it was read from, which no output may replace."""
        return self._sources_of_whole or Contents.of(self._folder, self.state).source_paths()

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary.load(self.derived(VOCABULARY))

    @cached_property
    def _citations(self) -> Citations:
        return Citations(self._folder, self.state)

    def derived(self, name: str, remedy: str = REINDEX) -> Archive:
        """The place for something computed from the corpus, which is discarded when the corpus changes."""
        return self._folder.derived(self.state, name, remedy)

    def map(self, task: Callable[[ShardView], R], stage: str, only: Iterable[int] | None = None) -> Iterator[R]:
        """The task's result for each shard, in order.

        The task may run on a cluster, even twice. So it must change nothing, and hold no more than it needs.
        """
        numbers = list(range(len(self._manifest.shards)) if only is None else only)
        stored, run = (self, self.vocabulary), partial(self._run, task)
        locally = partial(self._workers.in_threads, run)
        results = self._cluster.map(run, numbers, stored, locally) if self._cluster else locally(numbers)
        return track(results, stage, len(numbers))

    def _run(self, task: Callable[[ShardView], R], number: int) -> R:
        shard = self._manifest.shards[number]
        archive, ids = self._folder.shard(shard), self.derived(VOCABULARY).array(f"shard-{number}")

        def name_pieces(descriptions: list[list]) -> list[str]:
            return self._citations.names_in(shard, descriptions)

        return task(ShardView(number, archive, ids, self.vocabulary, self._first_documents[number], name_pieces))

    @cached_property
    def _cluster(self) -> ClusterPasses | None:
        if not self._workers.scheduler:
            return None
        reopen = partial(_on_worker, self._folder.path, self._manifest)
        return ClusterPasses(self._workers.scheduler, self.derived(VOCABULARY).path, reopen)


class _HeldElsewhere(IndexFolder):
    """An index as a worker sees it: in the state that the corpus at the other end holds, whatever has come since."""

    def __init__(self, path: Path, manifest: Manifest) -> None:
        super().__init__(path)
        self._held = manifest

    def held_by(self, reader: object) -> Manifest:
        return self._held


def _on_worker(index: Path, manifest: Manifest) -> tuple[Corpus, Vocabulary]:
    corpus = Corpus(_HeldElsewhere(index, manifest), Processing())
    corpus.vocabulary = _kept_vocabulary(corpus.derived(VOCABULARY).path)
    return corpus, corpus.vocabulary


@lru_cache(maxsize=1)
def _kept_vocabulary(path: Path) -> Vocabulary:
    """From one pass to the next. The path names the state, so it cannot be stale."""
    return Vocabulary.load(Archive(path, REINDEX))


def _updating(index: PathLike | None, add: bool, replace: bool) -> Updating:
    if (add or replace) and not index:
        raise OptionError("`add=True` and `replace=True` need `index`")
    return Updating(add=add, replace=replace)


def _warn_of(report: IndexReport) -> None:
    stale = set(report.stale)
    for problem in report.unreadable:
        warn(f"kept the earlier text of {problem}" if problem in stale else f"left out {problem}")
    if foreign := report.not_english:
        names = ", ".join(foreign[:3]) + f" and {len(foreign) - 3} more" * (len(foreign) > 3)
        warn(f"not English, it seems, so its compounds will make no sense: {names}")
    if report.tagged_otherwise:
        warn(f"inputs that keep the tags of another tagger until they are given again: {report.tagged_otherwise:,}")
    if report.outdated:
        warn(f"outdated, and to be made again with the same settings when next needed: {', '.join(report.outdated)}")
