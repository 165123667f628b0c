// Also train a sentence extractor for the ROUGE of its three best sentences. None of the papers
// does. It adds no weights and leaves prediction as it is, and every document needs a reference.
//   (import 'cpu/nn_se.jsonnet') + (import 'rouge_loss.libsonnet')
{
  local builders = std.get(super.dataset_reader, 'field_builders', []),
  dataset_reader+: {
    field_builders: builders + if std.member(builders, 'ngram_overlap') then [] else ['ngram_overlap'],
  },
  model+: { rouge_loss: { weight: 2 } },
}
