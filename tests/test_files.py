"""Writes that lose nothing."""

import os
import subprocess
import sys

import pytest

from gramend.errors import GramendError
from gramend.files import cache_folder, check_output, read_text, write_atomically


def test_a_kill_during_a_write_leaves_the_earlier_file(tmp_path):
    path = tmp_path / "g.cfg"
    path.write_text("earlier")
    code = f"""
import os
from gramend.files import write_atomically
os.fsync = lambda _: os.kill(os.getpid(), 9)
write_atomically({str(path)!r}, "later")
"""
    assert subprocess.run([sys.executable, "-c", code]).returncode == -9
    assert path.read_text() == "earlier"


def test_a_write_keeps_links_and_permissions(tmp_path):
    path, link = tmp_path / "g.cfg", tmp_path / "link.cfg"
    path.touch(mode=0o600)
    link.symlink_to(path)
    write_atomically(link, "é\r\n")
    assert link.is_symlink()
    assert path.read_bytes() == "é\r\n".encode()
    assert path.stat().st_mode & 0o777 == 0o600
    assert sorted(os.listdir(tmp_path)) == ["g.cfg", "link.cfg"]


@pytest.mark.parametrize(
    ("output", "cause"),
    [("link", "overwrite an input"), (".", "it is a folder"), ("absent/g", "there is no folder")],
)
def test_bad_outputs_are_refused(tmp_path, output, cause):
    (tmp_path / "g").touch()
    (tmp_path / "link").symlink_to("g")
    with pytest.raises(GramendError, match=cause):
        check_output(tmp_path / output, [None, tmp_path / "g"])


def test_a_cache_that_others_can_write_is_not_used(tmp_path, monkeypatch):
    monkeypatch.setenv("GRAMEND_CACHE", str(tmp_path))
    assert cache_folder("code") == tmp_path / "code"
    (tmp_path / "code").chmod(0o777)
    assert cache_folder("code") is None


def test_unreadable_files_say_why(tmp_path):
    path = tmp_path / "g"
    with pytest.raises(GramendError, match="g: cannot read: No such file"):
        read_text(path)
    path.write_bytes(b"a\n\xff")
    with pytest.raises(GramendError, match=r"g:2: not utf-8 text.*--encoding"):
        read_text(path)
    with pytest.raises(GramendError, match="unknown encoding"):
        read_text(path, "klingon")
