"""Label Studio's JSON export as the rows of a sheet."""

from typing import Any

from compound_finder.core.errors import CompoundFinderError


def is_export(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict) and "data" in value[0]


def judged_rows(tasks: list[dict[str, Any]]) -> list[dict[str, str]]:
    """A row for each annotation, and one without a verdict for a task that has none."""
    return [row for task in tasks for row in _of_task(task)]


def _of_task(task: dict[str, Any]) -> list[dict[str, str]]:
    if "compound" not in task["data"]:
        raise CompoundFinderError("a Label Studio task has no 'compound' in its data")
    unjudged = {"compound": str(task["data"]["compound"]), "verdict": "", "annotator": ""}
    judged = [
        unjudged | {"verdict": choice, "annotator": _annotator(annotation.get("completed_by"))}
        for annotation in task.get("annotations") or []
        if not annotation.get("was_cancelled")
        for result in annotation.get("result") or []
        if result.get("type") == "choices"
        for choice in result["value"]["choices"][:1]
    ]
    return judged or [unjudged]


def _annotator(given: Any) -> str:
    return str(given.get("email") or given.get("id")) if isinstance(given, dict) else str(given or "")
