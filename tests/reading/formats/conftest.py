import pytest

from allennlp_extractive import Pipeline


@pytest.fixture
def read(tmp_path):
    """A file's result, with all the prose as its summary."""
    pipeline = Pipeline("lead", ratio=1)

    def read(name, content):
        (path := tmp_path / name).write_bytes(content.encode() if type(content) is str else content)
        result = pipeline(path)
        text = result.text or path.read_bytes().decode("utf-8-sig")
        assert all(text[s.start : s.end] == s.text for s in result.sentences)
        return result

    return read
