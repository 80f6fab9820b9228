"""SubRip and WebVTT subtitles, as running speech."""

import html
import re
from collections.abc import Iterator
from typing import Any

from compound_finder.core.document import Document
from compound_finder.core.errors import UnreadableFileError
from compound_finder.files.decoding import whole_text
from compound_finder.reading.request import OpenFile

_PAUSE_MS = 3000  # no sentence runs over a longer silence
_ROLLING_MS = 50
_TIMING = re.compile(r"^[ \t]*\d[\d:,. ]*-->.*", re.M)
_WORD_TIME = re.compile(r"<\d[\d:.]*>")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
_TAG = re.compile(r"<rt>[^<]*|</?[A-Za-z][^<>]*>|\{(?:\\|[Yy]:|/?[biu](?=\}))[^{}]*\}")
_SOUND = re.compile(r"\[[^\[\]]*\]|\([^()a-z]*\)|^[-–— ]*\([^()]*\)", re.M)
_TURN = re.compile(r"(?:[-–—]|>>+|[♪♫#])\s*")
_LABEL = re.compile(r"([A-Z][\w.'’-]*(?: [A-Z\d#][\w.'’-]*){0,2}) ?(?:\([^()]*\) ?)?:(?:\s+|$)")
_ELLIPSIS = ("...", "…")


def read_srt(file: OpenFile) -> Iterator[Document]:
    yield Document(file.name, _speech(_cues(_source(file), "srt")), file.name)


def read_vtt(file: OpenFile) -> Iterator[Document]:
    source = _source(file)
    # pysubs2 would add comments, style sheets and the names of cues to the cue before them.
    blocks = re.split(r"\n\n+|\n[ \t]+\n(?=(?:.*\n)?.*-->|NOTE\b)", source)
    cues = [block[timing.start() :] for block in blocks if (timing := _TIMING.search(block))]
    if cues or not source.lstrip().startswith("WEBVTT"):
        yield Document(file.name, _speech(_cues("\n\n".join(cues) or source, "vtt")), file.name)


def _source(file: OpenFile) -> str:
    source = re.sub(r"\r\r?\n|\r", "\n", whole_text(file.stream, file.options.encoding))
    # pysubs2 is slow on runs of empty lines, and takes the times of two words for those of a cue.
    return _WORD_TIME.sub("", re.sub(r"\n{3,}", "\n\n", source))


def _cues(source: str, format_name: str) -> list[Any]:
    from pysubs2 import SSAFile

    cues = SSAFile.from_string(source, format_name, keep_html_tags=True).events
    timings = _TIMING.findall(source)
    if len(cues) < len(timings):
        broken = next((line for line in timings if not SSAFile.from_string(line, format_name)), "")
        raise UnreadableFileError(f"broken {format_name.upper()}: the times '{broken.strip()[:60]}' cannot be read")
    if source.strip() and not cues:
        raise UnreadableFileError(f"not {format_name.upper()} subtitles: no line gives the times of a cue")
    return cues


def _speech(cues: list[Any]) -> str:
    """Lines and cues are joined, up to a pause or the next speaker."""
    turns: list[list[str]] = [[]]
    speaker, last_end = None, 0
    shown: list[str] = []
    for cue in cues:
        lines, pause = _lines(cue.text), cue.start - last_end
        # Live captions scroll: a cue starts with the lines that the one before it ended with.
        overlaps = range(min(len(lines), len(shown), 4), 0, -1) if pause <= _ROLLING_MS else ()
        repeated = next((size for size in overlaps if lines[:size] == shown[-size:]), 0)
        shown, last_end = lines, cue.end
        for number, line in enumerate(lines[repeated:]):
            starts_turn, name, words = _spoken(line)
            # Titles and lyrics have no full stop, so only the capital shows that something new begins.
            starts_anew = number == 0 and (pause > _PAUSE_MS or (words[:2].istitle() and words[1:2].islower()))
            if starts_turn or starts_anew or (name and name != speaker):
                turns.append([])
            speaker = name or speaker
            _add(turns[-1], words)
    return "\n\n".join(" ".join(turn) for turn in turns if turn)


def _lines(cue_text: str) -> list[str]:
    text = _VOICE.sub("\n\0\\1\0", cue_text.replace("\\N", "\n").replace("\\h", " "))
    text = _SOUND.sub(" ", html.unescape(_TAG.sub("", text)))
    return [" ".join(line.split()) for line in text.split("\n") if line.strip()]


def _spoken(line: str) -> tuple[bool, str | None, str]:
    """Whether a dash or the like opens the line, who is named as its speaker, and the words."""
    name = None
    if line.startswith("\0"):
        name, _, line = line[1:].partition("\0")
    line = line.strip()
    if turn := _TURN.match(line):
        line = line[turn.end() :]
    if label := _LABEL.match(line):
        name, line = label[1], line[label.end() :]
    return bool(turn), name, line.strip("♪♫ ")


def _add(turn: list[str], words: str) -> None:
    if turn and words.startswith(_ELLIPSIS):  # dots at both ends of the join only say that the sentence goes on
        words = words.lstrip(".… ")
        if turn[-1].endswith(_ELLIPSIS):
            turn[-1] = turn[-1].rstrip(".… ")
    if turn and re.search(r"[^\W\d]-$", turn[-1][-2:]) and words[:1].islower():
        turn[-1] += "\n" + words  # kept so that the word can be rejoined
    elif words:
        turn.append(words)
