// NN-WE, the word extractor of Cheng & Lapata (2016), on the document reader of their NN-SE.
local nn_se = import 'nn_se.jsonnet';

(import 'base.libsonnet').neural {
  drop:: 'pair',  // What goes, in training, with a highlight word that the document lacks.

  reader+:: {
    entity_recognizer: 'capitals',
    labeler: 'none',
    field_builders: [{ type: 'extracted_targets', drop: 'word' }],  // Keeps every document.
  },
  dataset_reader+: { field_builders: [{
    type: 'extracted_targets',
    drop: $.drop,
    [if $.word_vectors != null then 'neighbours']: { word_vectors: $.word_vectors },
  }] },
  limits:: nn_se.limits,
  batch_size:: nn_se.batch_size,
  embedding_dim:: nn_se.embedding_dim,

  model+: {
    type: 'word_generator',
    sentence_encoder: nn_se.model.sentence_encoder,
    dropout: 0.5,
    document_encoder: nn_se.model.document_encoder,
    decoder: { type: 'sentence_attention', attention_dim: 150, dropout: 0.5 },
    output_vocabulary: { type: 'document_words', attention_dim: 150, noise_words: 20 },
    search: { beam_size: 10, max_tokens: 60, min_sentences: 3, token_bonus: 1.0 },
  },
  trainer+: { optimizer: nn_se.trainer.optimizer },
}
