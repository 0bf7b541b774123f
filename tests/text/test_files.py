import pytest

from bunsu.text.files import atomic_file, atomic_folder


def test_a_file_is_replaced_only_when_writing_succeeds(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt), atomic_file(path) as stream:
        stream.write("half")
        raise KeyboardInterrupt
    assert path.read_text() == "old"
    with atomic_file(path) as stream:
        stream.write("新\n")
    assert path.read_bytes() == "新\n".encode()
    assert list(tmp_path.iterdir()) == [path]


def test_a_folder_is_replaced_whole_or_not_at_all(tmp_path):
    path = tmp_path / "runs/bundle"
    with atomic_folder(path) as folder:
        (folder / "old").touch()
    with pytest.raises(OSError), atomic_folder(path) as folder:
        (folder / "half").touch()
        raise OSError
    assert [file.name for file in path.iterdir()] == ["old"]
    with atomic_folder(path) as folder:
        (folder / "new").touch()
    assert [file.name for file in path.parent.rglob("*")] == ["bundle", "new"]


def test_a_link_still_points_at_the_new_contents(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    with atomic_file(tmp_path / "link") as stream:
        stream.write("new")
    assert (tmp_path / "real").read_text() == "new"
