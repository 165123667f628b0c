// ABS, the attentional encoder-decoder of Nallapati et al. (2016).
(import 'base.libsonnet').neural {
  reader+:: { entity_recognizer: 'capitals', labeler: 'none', field_builders: ['open_targets'] },
  limits:: { max_tokens: 800 },

  model+: {
    type: 'word_generator',
    sentence_encoder: {
      type: 'pooled',  // The decoder reads the tokens' states, and not the pooled ones.
      scope: 'document',
      encoder: { type: 'padded_rnn', cell: 'gru', bidirectional: true, hidden_size: 200 },
    },
    decoder: { type: 'temporal_attention', hidden_size: 200, attention_dim: 200 },
    output_vocabulary: { type: 'large_vocabulary', mlp_dim: 200, batch_words: 2000 },
    permute_entities: false,
    search: { beam_size: 5, max_tokens: 100, min_sentences: 3, token_bonus: 1.0 },
  },
}
