import torch
from allennlp.data import Vocabulary

from allennlp_extractive.modules.entity_permutation import EntityPermutation


def test_placeholders_are_permuted_alike_in_source_and_target_and_only_in_training():
    vocab = Vocabulary(tokens_to_add={"tokens": ["won", *(f"@entity {n}" for n in range(9))]})
    permute, ids = EntityPermutation(vocab, {"words": "tokens"}), torch.arange(12).unsqueeze(0)
    fields = {"source": {"words": {"tokens": ids}}, "target": {"words": {"tokens": ids.flip(1)}}}
    torch.manual_seed(0)

    first, second = permute(fields), permute(fields)

    source = first["source"]["words"]["tokens"]
    assert source[0, :3].tolist() == [0, 1, 2]
    assert sorted(source[0].tolist()) == list(range(12)) != source[0].tolist()
    assert torch.equal(first["target"]["words"]["tokens"], source.flip(1))
    assert not torch.equal(second["source"]["words"]["tokens"], source)
    assert permute.eval()(fields)["source"]["words"]["tokens"] is ids
