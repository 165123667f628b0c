from allennlp.data import Batch, Instance, Token, Vocabulary
from allennlp.data.fields import TextField
from allennlp.data.token_indexers import SingleIdTokenIndexer

from allennlp_extractive.data.token_indexers import WordIdIndexer


def ids(indexer, known, texts):
    def instance(text):
        return Instance({"text": TextField(list(map(Token, text.split())), {"words": indexer})})

    batch = Batch(map(instance, texts))
    batch.index_instances(Vocabulary.from_instances([instance(known)]))
    return batch.as_tensor_dict()["text"]["words"]["tokens"].tolist()


def test_word_ids_are_those_of_single_id():
    known, texts = "The dam held the İ river", ["the River rose İ", "DAM"]
    for lower in (True, False):
        stock = SingleIdTokenIndexer(lowercase_tokens=lower)
        assert ids(WordIdIndexer(lowercase_tokens=lower), known, texts) == ids(stock, known, texts)


def test_numbers_can_share_one_id():
    indexer = WordIdIndexer(numbers_as_zero=True)
    assert ids(indexer, "12 7 cranes", ["3,000.5 9 cranes 4th"]) == [[2, 2, 3, 1]]
