"""The neural systems that write a summary word by word."""

from typing import Any, Optional

import torch
from allennlp.common import Lazy
from allennlp.common.checks import ConfigurationError
from allennlp.data import TextFieldTensors, Vocabulary
from allennlp.models import Model
from allennlp.modules import Seq2SeqEncoder, TextFieldEmbedder
from allennlp.nn import InitializerApplicator
from torch import Tensor, nn
from torch.nn import functional as F

from allennlp_extractive.data.tokenized_document import TokenizedDocument
from allennlp_extractive.errors import InputError
from allennlp_extractive.generation.decoders.output_vocabulary import (
    DocumentBatch,
    OutputVocabulary,
)
from allennlp_extractive.generation.decoders.search import WordSearch
from allennlp_extractive.generation.decoders.word_decoder import DecoderState, Memory, WordDecoder
from allennlp_extractive.generation.lexicon import MARKS, SENTENCE_END
from allennlp_extractive.generation.reranker import Candidate, Reranker
from allennlp_extractive.generation.spelling import Speller
from allennlp_extractive.generation.word_budget import cut_to_budget
from allennlp_extractive.inference.summary import Summary
from allennlp_extractive.models.summarization_model import SummarizationModel
from allennlp_extractive.modules.entity_permutation import EntityPermutation
from allennlp_extractive.modules.hierarchical_encoder import HierarchicalEncoder
from allennlp_extractive.modules.sentence_encoders.sentence_encoder import SentenceEncoder
from allennlp_extractive.text.document import Document, collapse_space


@Model.register("word_generator")
class WordGenerator(SummarizationModel):
    """The document reader, a decoder, an output vocabulary, beam search and a reranker.

    NN-WE, NN-ABS and ABS differ only in those parts. The decoder shares the reader's word table.

    # Parameters

    vocab : `Vocabulary`
    embedder : `TextFieldEmbedder`
        It must have a plain `embedding` of lower-cased words.
    sentence_encoder : `SentenceEncoder`
    decoder : `WordDecoder`
    output_vocabulary : `OutputVocabulary`
    document_encoder : `Seq2SeqEncoder`, optional
    search : `WordSearch`, optional
    reranker : `Reranker`, optional
    permute_entities : `bool`, optional (default = `True`)
        Shuffle the placeholders' numbers in training, the same way in source and target.
    max_characters : `int`, optional (default = `200000`)
        Longer documents are refused, since every step attends to all of a document.
    dropout : `float`, optional (default = `0.0`)
        On the document encoder's input.
    initializer : `InitializerApplicator`, optional
    """

    def __init__(
        self,
        vocab: Vocabulary,
        embedder: TextFieldEmbedder,
        sentence_encoder: Lazy[SentenceEncoder],
        decoder: Lazy[WordDecoder],
        output_vocabulary: Lazy[OutputVocabulary],
        document_encoder: Optional[Lazy[Seq2SeqEncoder]] = None,
        search: Optional[WordSearch] = None,
        reranker: Optional[Reranker] = None,
        permute_entities: bool = True,
        max_characters: int = 200_000,
        dropout: float = 0.0,
        initializer: Optional[InitializerApplicator] = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(vocab, **kwargs)
        self.encoder = HierarchicalEncoder(
            embedder=embedder,
            sentence_encoder=sentence_encoder,
            document_encoder=document_encoder,
            dropout=dropout,
        )
        namespaces = self.encoder.word_namespaces
        if not namespaces:
            raise ConfigurationError(
                "word_generator writes with a table of words; add an 'embedding' to its embedder"
            )
        self._indexer, namespace = next(iter(namespaces.items()))
        dim = self.encoder.word_tables[self._indexer].get_output_dim()
        self.end_vectors = nn.Parameter(torch.empty(MARKS, dim).normal_(std=dim**-0.5))
        self.decoder = decoder.construct(input_dim=dim, **self.encoder.dims)
        self.output_vocabulary = output_vocabulary.construct(
            vocab=vocab,
            namespace=namespace,
            query_dim=self.decoder.get_output_dim(),
            embedding_dim=dim,
        )
        self.search = search or WordSearch()
        self.reranker = reranker or Reranker()
        self._permute_entities = EntityPermutation(vocab, namespaces if permute_entities else {})
        self._max_characters = max_characters
        if initializer is not None:
            initializer(self)

    def check(self, document: Document) -> None:
        if len(document.text) > self._max_characters:
            raise InputError(
                f"the document has {len(document.text):,} characters, and this word-level model "
                f"reads at most {self._max_characters:,} ('max_characters'); split it, or use a "
                "sentence extractor"
            )

    def empty_summary(self, document: Document) -> Summary:
        summary = super().empty_summary(document)
        summary.scores = None
        return summary

    def forward(  # type: ignore[override]
        self, metadata: list[TokenizedDocument], **fields: Any
    ) -> dict[str, Any]:
        outputs: dict[str, Any] = {}
        if self.training or "target_classes" in fields:
            outputs["loss"] = self._loss(metadata, self._permute_entities(fields))
        if not self.training:
            summaries = [
                self.reranker.choose(item.document, self._candidates(item, row, fields))
                for row, item in enumerate(metadata)
            ]
            outputs.update(self.report(summaries))
        return outputs

    def _embed(self, ids: Tensor) -> Tensor:
        words = self.encoder.word_tables[self._indexer]((ids - MARKS).clamp(min=0).view(1, -1))
        ends = F.embedding(ids.clamp(min=0, max=MARKS - 1), self.end_vectors)
        return torch.where((ids < MARKS).unsqueeze(-1), ends, words.view_as(ends))

    def _read(
        self, metadata: list[TokenizedDocument], fields: dict[str, Any]
    ) -> tuple[DocumentBatch, Memory, DecoderState]:
        document = self.encoder(fields["tokens"], fields["sentence_lengths"])
        memory, state = self.decoder.start(document)
        plain = {
            name: value[self._indexer]["tokens"] + MARKS if isinstance(value, dict) else value
            for name, value in fields.items()
        }
        source = DocumentBatch(metadata, plain["tokens"], memory.slot_of_token, plain, self._embed)
        return source, memory, state

    def _loss(self, metadata: list[TokenizedDocument], fields: dict[str, Any]) -> Tensor:
        source, memory, state = self._read(metadata, fields)
        targets = self.output_vocabulary.target_ids(source)
        previous = F.pad(targets, (1, 0), value=SENTENCE_END)[:, :-1]
        queries, attention = self.decoder(memory, self._embed(previous), state)
        return self.output_vocabulary.loss(source, queries, attention) / (targets >= 0).sum()

    @torch.no_grad()
    def _candidates(
        self, tokenized: TokenizedDocument, row: int, fields: dict[str, Any]
    ) -> list[Candidate]:
        """The distinct summaries that the search finds for one document, within its budget."""
        document, words = tokenized.document, tokenized.words.tokens
        budget, sentences = self.budget_for(document), len(document.spans)
        if len(words) == 1 and not tokenized.is_cut:
            # A search could only put another word in its place.
            lines, warnings = cut_to_budget([collapse_space(document.sentences[0])], budget)
            return [Candidate(lines, 0.0, warnings)]
        source, memory, start = self._read([tokenized], self._alone(tokenized, row, fields))
        choices = self.output_vocabulary.choices(source)
        vectors = self._embed(choices.ids)

        def step(history: Tensor, state: DecoderState) -> tuple[Tensor, DecoderState]:
            state = self.decoder.step(memory, self.decoder.project(vectors[history[:, -1]]), state)
            return choices.scores(self.decoder.query(state), state["attention"], history), state

        max_tokens = min(len(words), self.search.max_tokens)
        hypotheses = self.search(
            step,
            start,
            classes=len(vectors),
            max_tokens=max_tokens,
            max_sentences=min(sentences, budget.sentence_limit(sentences) or sentences),
        )
        lowered = [(word.text or "").lower() for word in words]
        spell = Speller(document, lowered, tokenized.token_spans())
        found: dict[tuple[str, ...], Candidate] = {}
        for hypothesis in hypotheses:
            spelled = (spell([*map(choices.word, sentence)]) for sentence in hypothesis.sentences)
            lines, warnings = cut_to_budget(list(dict.fromkeys(spelled)), budget)
            if not warnings and sum(map(len, hypothesis.sentences)) == max_tokens < len(words):
                warnings.append(
                    f"the summary stops at its token limit, {max_tokens}, so it may end in a "
                    "fragment; for whole sentences, use a sentence extractor"
                )
            if tokenized.is_cut:
                warnings.append("the reader's limits left part of the document unread")
            found.setdefault(tuple(lines), Candidate(lines, hypothesis.score, warnings))
        return list(found.values()) or [Candidate([], 0.0, ["the search found no summary"])]

    def _alone(
        self, tokenized: TokenizedDocument, row: int, fields: dict[str, Any]
    ) -> dict[str, Any]:
        """One document's inputs, without padding.

        Read in a batch, its states would differ in the last digits, and that can change a search.
        """
        tokens: TextFieldTensors = fields["tokens"]
        # Other indexers' tensors need not have a column for each token.
        has_only_words = tokens.keys() == self.encoder.word_tables.keys()
        width = len(tokenized.words.tokens) if has_only_words else None
        alone = {
            name: value[row : row + 1]
            for name, value in fields.items()
            if not isinstance(value, dict) and name != "target_classes"
        }
        alone["sentence_lengths"] = alone["sentence_lengths"][:, : len(tokenized.lengths)]
        alone["tokens"] = {
            indexer: {name: tensor[row : row + 1, :width] for name, tensor in tensors.items()}
            for indexer, tensors in tokens.items()
        }
        return alone
