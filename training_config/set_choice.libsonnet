// Two parts of the bundled model, for any sentence extractor. Neither is in the papers.
//   (import 'cpu/swap_net.jsonnet') + (import 'set_choice.libsonnet')
// Each token also says how its word is repeated in the document, and the summary is the set of the
// extractor's best sentences that has the highest expected ROUGE.
{
  local reader = super.reader,
  reader+:: {
    token_indexers: std.get(reader, 'token_indexers', { tokens: { type: 'word_id' } }) + {
      mentions: { type: 'first_mention' },
    },
    field_builders: std.get(reader, 'field_builders', []) + ['ngram_overlap'],
  },
  model+: {
    embedder+: { token_embedders+: { mentions: { type: 'mention_statistics' } } },
    set_scorer: { type: 'expected_rouge', candidates: 8, max_size: 4 },
    selector: { type: 'best_set' },
  },
}
