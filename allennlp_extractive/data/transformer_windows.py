"""Word pieces for a Hugging Face encoder, in windows that fit it."""

import os
import shutil
from pathlib import Path
from typing import Any, Optional

from allennlp.common.checks import ConfigurationError
from allennlp.data import Token, TokenIndexer, Vocabulary

SAVED_FOLDER = "transformer"
"""Where a run keeps the encoder's tokenizer and config. List it under `include_in_archive`."""


def saved_transformer(serialization_dir: str | None) -> Path | None:
    folder = Path(serialization_dir or "", SAVED_FOLDER)
    return folder if serialization_dir and folder.is_dir() else None


@TokenIndexer.register("transformer_windows")
class TransformerWindowsIndexer(TokenIndexer):
    """Cuts words into pieces, and the pieces into windows, each with the encoder's own markers.

    The tokenizer and the encoder's config are saved with the run, so that its archive loads
    offline. Indexing changes no state, and so is safe from several threads.

    # Parameters

    model_name : `str`
        A name on the Hugging Face hub, or a folder.
    window : `int`, optional (default = `512`)
        Pieces in a window, markers included.
    """

    def __init__(
        self, model_name: str, window: int = 512, serialization_dir: Optional[str] = None
    ) -> None:
        from transformers import AutoConfig, AutoTokenizer

        super().__init__()
        saved = saved_transformer(serialization_dir)
        source = str(saved or model_name)
        # Byte-level tokenizers mark a word's start by the space before it; others ignore this.
        tokenizer = AutoTokenizer.from_pretrained(source, add_prefix_space=True)
        if not tokenizer.is_fast:
            raise ConfigurationError(f"'{model_name}' has no fast tokenizer; choose another model")
        if window > tokenizer.model_max_length:
            raise ConfigurationError(
                f"'window' is {window}, and '{model_name}' reads {tokenizer.model_max_length} "
                "pieces at most; lower it"
            )
        if serialization_dir and not saved:
            _save([tokenizer, AutoConfig.from_pretrained(source)], Path(serialization_dir))

        probe = tokenizer("a", return_special_tokens_mask=True)
        ids, is_marker = probe["input_ids"], probe["special_tokens_mask"]
        self._opening = ids[: is_marker.index(0)]
        self._closing = ids[len(ids) - is_marker[::-1].index(0) :]
        self._room = window - len(self._opening) - len(self._closing)
        if self._room < 1:
            raise ConfigurationError(f"'window' is {window}, which the markers fill; raise it")
        self._backend = tokenizer.backend_tokenizer
        self._backend.no_truncation()
        self._backend.no_padding()

    def count_vocab_items(self, token: Token, counter: dict[str, dict[str, int]]) -> None:
        pass

    def tokens_to_indices(self, tokens: list[Token], vocabulary: Vocabulary) -> dict[str, Any]:
        """The windows end to end, each one's length, and each piece's word, counted from 1."""
        texts = [token.text for token in tokens]
        encoding = self._backend.encode(texts, is_pretokenized=True, add_special_tokens=False)
        ids, words = encoding.ids, [word + 1 for word in encoding.word_ids]
        indexed: dict[str, Any] = {**self.get_empty_token_list(), "mask": [True] * len(tokens)}
        for start in range(0, max(1, len(ids)), self._room):
            part = slice(start, start + self._room)
            window = [*self._opening, *ids[part], *self._closing]
            indexed["pieces"] += window
            indexed["words"] += [0] * len(self._opening) + words[part] + [0] * len(self._closing)
            indexed["window_lengths"].append(len(window))
        return indexed

    def get_empty_token_list(self) -> dict[str, Any]:
        return {"pieces": [], "words": [], "window_lengths": [], "mask": []}


def _save(parts: list[Any], run: Path) -> None:
    """Other processes of the run may be saving too; each leaves a whole folder or none."""
    scratch = run / f".{SAVED_FOLDER}.{os.getpid()}"
    for part in parts:
        part.save_pretrained(str(scratch))
    try:
        scratch.rename(run / SAVED_FOLDER)
    except OSError:
        shutil.rmtree(scratch)
        if not (run / SAVED_FOLDER).is_dir():
            raise
