// SummaRuNNer (Nallapati et al. 2017), with the paper's settings.
local bigru = { type: 'padded_rnn', cell: 'gru', hidden_size: 200, bidirectional: true };

(import 'base.libsonnet').neural {
  reader+:: { entity_recognizer: 'capitals' },
  limits:: { max_sentences: 100, max_sentence_tokens: 50 },
  batch_size:: 64,
  embedding_dim:: 100,
  vocabulary_size:: 150000,

  model+: {
    type: 'sentence_extractor',
    permute_entities: false,
    sentence_encoder: { type: 'pooled', encoder: bigru, pooling: ['mean'] },
    document_encoder: bigru,
    extractor: { type: 'summarunner', hidden_size: 200, max_positions: 100 },
    selector: { type: 'top_k' },
  },
  // The paper's Adadelta barely moves random word vectors, so without `word_vectors` it is Adam.
  trainer+: { [if $.word_vectors != null then 'optimizer']: { type: 'adadelta' } },
}
