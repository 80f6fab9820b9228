import errno

import pytest

from compound_finder import CompoundFinderError
from compound_finder.core.atomic import atomic_write


def test_a_full_disk_leaves_the_old_file_and_no_litter(write, tmp_path):
    path = write("out.tsv", "old")
    with pytest.raises(CompoundFinderError, match=r"out\.tsv: No space"), atomic_write(path) as file:
        file.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_replaced_file_keeps_its_permissions_and_its_links(write, tmp_path):
    path = write("private.tsv", "old")
    path.chmod(0o600)
    (tmp_path / "link.tsv").symlink_to(path)
    with atomic_write(tmp_path / "link.tsv") as file:
        file.write(b"new")
    assert (path.read_text(), path.stat().st_mode & 0o777) == ("new", 0o600)
