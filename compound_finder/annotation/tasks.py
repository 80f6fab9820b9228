"""Tasks and patterns for annotation tools. Offsets are in code points, with the end excluded."""

import json
from collections.abc import Iterable, Iterator
from typing import IO, Any

from compound_finder.annotation.items import Item
from compound_finder.files.own_outputs import STAMP
from compound_finder.files.verdict_columns import Verdict

LABEL = "COMPOUND"
_CHOICES = "\n".join(f'    <Choice value="{verdict}" hotkey="{verdict[0]}"/>' for verdict in Verdict)
LABEL_STUDIO_CONFIG = f"""<View>
  <!-- {STAMP} -->
  <Header value="Is this a term? $compound"/>
  <Labels name="label" toName="text">
    <Label value="{LABEL}"/>
  </Labels>
  <Text name="text" value="$text"/>
  <Header value="$source" size="6"/>
  <Choices name="verdict" toName="text" choice="single" showInline="true" required="true">
{_CHOICES}
  </Choices>
</View>
"""


def _span(item: Item) -> tuple[int, int]:
    return len(item.context.before), len(item.context.before) + len(item.context.match)


def write_label_studio(items: Iterable[Item], file: IO[bytes]) -> None:
    def task(item: Item) -> dict[str, Any]:
        start, end = _span(item)
        value = {"start": start, "end": end, "text": item.context.match, "labels": [LABEL]}
        prediction = {
            "model_version": "compound-finder",
            "score": round(min(max(item.row["npmi"] or 0.0, 0.0), 1.0), 4),
            "result": [{"from_name": "label", "to_name": "text", "type": "labels", "value": value}],
        }
        data = {"text": item.context.sentence} | item.figures | {"source": item.context.source}
        return {"data": data, "predictions": [prediction]}

    file.write(json.dumps(list(map(task, items)), indent=1).encode() + b"\n")


def write_doccano(items: Iterable[Item], file: IO[bytes]) -> None:
    """One span a line, since doccano drops those that overlap."""
    _write_lines(
        (
            each.figures
            | {"text": each.context.sentence, "label": [[*_span(each), LABEL]], "source": each.context.source}
            for each in items
        ),
        file,
    )


def write_spacy_patterns(items: Iterable[Item], file: IO[bytes]) -> None:
    import spacy

    tokenise = spacy.blank("en").tokenizer

    def patterns() -> Iterator[dict[str, Any]]:
        for item in items:
            spellings = [form.text for form in item.forms] or [item.compound]
            for words in dict.fromkeys(tuple(token.lower_ for token in tokenise(each)) for each in spellings):
                yield {"label": LABEL, "pattern": [{"LOWER": word} for word in words], "id": item.compound}

    _write_lines(patterns(), file)


def _write_lines(records: Iterable[dict[str, Any]], file: IO[bytes]) -> None:
    for record in records:
        file.write(json.dumps(record).encode() + b"\n")
