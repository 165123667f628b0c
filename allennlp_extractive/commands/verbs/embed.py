"""Train word2vec vectors on a corpus, for a config's `word_vectors`.

The defaults are those of Cheng & Lapata 2016: skip-gram, 150 dimensions, a window of 6,
10 negative samples and hierarchical softmax. Words are lower-cased, as the configs index them.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from allennlp_extractive.bridge import require_plugin
from allennlp_extractive.commands.input_options import (
    add_input_options,
    input_format,
    input_splitter,
)
from allennlp_extractive.commands.output import open_output, tell, writing_temporary_files
from allennlp_extractive.commands.own_output import own_output
from allennlp_extractive.commands.values import positive_int
from allennlp_extractive.errors import InputError, import_extra


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inputs", nargs="+", metavar="INPUT", help="a file, folder or glob")
    parser.add_argument(
        "--output", required=True, metavar="FILE", help="word2vec's text format; .gz compresses"
    )
    for flag, default, meaning in (
        ("--dim", 150, "size of a vector; it must equal the config's embedding_dim"),
        ("--window", 6, "words of context on each side"),
        ("--negative", 10, "negative samples"),
        ("--min-count", 5, "leave out words seen less often"),
        ("--epochs", 5, "passes over the corpus"),
        ("--workers", 1, "threads; with more than one, a run cannot be repeated exactly"),
    ):
        parser.add_argument(
            flag, type=positive_int, default=default, metavar="N", help=f"{meaning} ({default})"
        )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--tokenizer", choices=("spacy_words", "regex_words"), default="spacy_words"
    )
    add_input_options(parser)


def run(args: argparse.Namespace) -> int:
    require_plugin("embed")
    models = import_extra("gensim.models", extra="embed", purpose="embed")
    from allennlp_extractive.reading.corpus import input_files

    path = ",".join(args.inputs)
    files = input_files(path)
    left_out = own_output(path, files, args.output)
    with open_output(args.output, inputs=files) as output, TemporaryDirectory() as tmp:
        # gensim reads the corpus once an epoch, so it is tokenized once, onto disk.
        corpus = Path(tmp, "sentences.txt")
        with writing_temporary_files():
            documents = _write_sentences(path, left_out | {corpus.resolve()}, args, corpus)
        model = models.Word2Vec(
            vector_size=args.dim,
            sg=1,
            hs=1,
            window=args.window,
            negative=args.negative,
            min_count=args.min_count,
            workers=args.workers,
            seed=args.seed,
        )
        sentences = models.word2vec.LineSentence(str(corpus))
        model.scan_vocab(sentences)
        if sum(count >= args.min_count for count in model.raw_vocab.values()) < 2:
            raise InputError(
                f"{path}: fewer than two words occur {args.min_count} times; "
                "give more text, or lower --min-count"
            )
        model.build_vocab(sentences)
        tell(f"Training {len(model.wv):,} vectors on {documents:,} documents")
        model.train(sentences, total_examples=model.corpus_count, epochs=args.epochs)
        output.write(f"{len(model.wv)} {args.dim}\n")
        for word, vector in zip(model.wv.index_to_key, model.wv.vectors.tolist(), strict=True):
            output.write(" ".join([word, *(f"{value:.5f}" for value in vector)]) + "\n")
    return 0


def _write_sentences(path: str, left_out: set[Path], args: argparse.Namespace, corpus: Path) -> int:
    """Write a sentence a line, of documents and references, and return the documents' count."""
    from tqdm import tqdm

    from allennlp_extractive.data.tokenizers import RegexWordTokenizer, SpacyWordTokenizer
    from allennlp_extractive.reading.corpus import read_records
    from allennlp_extractive.reading.records import to_document

    by_spacy = args.tokenizer == "spacy_words"
    tokenizer = SpacyWordTokenizer(args.language or "en") if by_spacy else RegexWordTokenizer()
    splitter = input_splitter(args)
    records = read_records(path, document_format=input_format(args), leave_out=left_out)
    documents = (to_document(record, splitter) for record in records)
    count = 0
    with corpus.open("w", encoding="utf-8") as lines:
        for document in tqdm(documents, unit=" documents", disable=None, leave=False):
            count += 1
            for sentences in (document.sentences, *document.references):
                for sentence in sentences:
                    words = (token.text or "" for token in tokenizer.tokenize(sentence))
                    lines.write(" ".join(words).lower() + "\n")
    return count
