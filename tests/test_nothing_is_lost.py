"""Random days of work: whatever is done in whatever order, no document, verdict or edited file is lost."""

import random
import shutil
from pathlib import Path

import pytest
from lxml import etree

import compound_finder as cf

TERMS = ["oil pump", "sand filter", "wind turbine", "rotor blade"]
SPELLINGS = [str, str.title, lambda term: term + "s", lambda term: term.replace(" ", "-")]


class Day:
    """Does what a user might, and keeps its own account of what must still be there."""

    def __init__(self, seed, command):
        self.random, self.command = random.Random(seed), command
        self.folders = [Path("first"), Path("second")]
        self.made_by_hand = {}  # path to bytes
        self.indexed = set()  # the names of files, which stay the same when their folder moves
        self.balance = dict.fromkeys(TERMS, 0)
        self.sheets = []
        self.count = 0
        for folder in self.folders:
            folder.mkdir()
            self.add_document(folder)
        self.index("--add")

    def save(self, path, text):
        path.write_text(text, "utf-8")
        self.made_by_hand[path] = path.read_bytes()

    def documents(self):
        return {path.name: path for path in self.made_by_hand if path.parent in self.folders}

    def add_document(self, folder=None):
        self.count += 1
        sentences = "".join(f"They repaired the {term} again. " for term in TERMS * 2)
        self.save(
            (folder or self.random.choice(self.folders)) / f"{self.count}.txt", f"Report {self.count}. {sentences}"
        )

    def edit_document(self):
        path = self.random.choice(sorted(self.documents().values()))
        self.save(path, path.read_text("utf-8") + "It was very late. ")

    def delete_document(self):
        path = self.random.choice(sorted(self.documents().values()))
        if len(list(path.parent.glob("*.txt"))) > 1:
            path.unlink()
            del self.made_by_hand[path]

    def move_folder(self):
        self.count += 1
        old, new = self.folders.pop(0), Path(f"moved-{self.count}")
        shutil.move(old, new)
        self.folders.append(new)
        self.made_by_hand = {new / p.name if p.parent == old else p: data for p, data in self.made_by_hand.items()}

    def index(self, *options):
        named = self.random.sample(self.folders, self.random.randint(1, 2))
        spelled = [self.random.choice([folder, folder.absolute(), folder / ".." / folder]) for folder in named]
        if (
            self.command("index", *spelled, "-o", "index", *(options or self.random.choice([[], ["--add"]]))).status
            == 0
        ):
            self.indexed |= {name for name, path in self.documents().items() if path.parent in named}

    def judge(self):
        said = {term: self.random.choice(["yes", "no"]) for term in self.random.sample(TERMS, 3)}
        self.sheets.append(Path(f"judge-{len(self.sheets)}.csv"))
        rows = "".join(f"{self.random.choice(SPELLINGS)(term)},{verdict}\n" for term, verdict in said.items())
        self.save(self.sheets[-1], "compound,Verdict\n" + rows)
        for term, verdict in said.items():
            self.balance[term] += 1 if verdict == "yes" else -1

    def export(self):
        output = self.random.choice([Path("list.csv"), Path("list.xml"), *sorted(self.made_by_hand)])
        action = self.random.choice([["extract"], ["mark"], ["export", "--format", "tbx"]])
        is_source = output.parent in self.folders and output.name in self.indexed
        corpus = self.folders if is_source else ["index"]
        self.command(*action, *corpus, "-o", output, *["--force"] * is_source)
        self.command("export", "index", "--format", "label-studio", "-o", "list.json")

    def edit_output(self):
        for path in Path().glob("list.*"):
            if self.random.random() < 0.5:
                self.save(path, path.read_text("utf-8") + " ")

    def check(self):
        assert {path: path.read_bytes() for path in self.made_by_hand} == self.made_by_hand
        held = [marked.text for marked in cf.mark(cf.Corpus.open("index"), [])]
        assert len(held) == len(set(held))
        assert {text.split(".")[0].split()[1] + ".txt" for text in held} >= self.indexed & set(self.documents())

    def check_verdicts(self):
        lists = [part for sheet in self.sheets for part in ("--compounds", sheet)]
        glossary = self.command("export", "index", "--format", "tbx2", *lists).out
        entries = etree.fromstring(glossary.encode()).iter("termEntry") if glossary else []
        terms = [entry.findtext(".//term") for entry in entries]  # the others of an entry are its variants
        plain = sorted(term.lower().replace("-", " ").removesuffix("s") for term in terms)
        assert plain == sorted(term for term, balance in self.balance.items() if balance > 0)


@pytest.mark.parametrize("seed", range(6))
def test_a_random_day_loses_nothing(seed, command, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    day = Day(seed, command)
    day.judge()
    steps = [day.add_document, day.edit_document, day.delete_document, day.move_folder, day.judge, day.edit_output]
    for step in day.random.choices(steps + [day.index, day.export] * 3, k=25):
        step()
        day.check()
    day.check_verdicts()
