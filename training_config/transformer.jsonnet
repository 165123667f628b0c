// A BertSum-style extractor over any Hugging Face encoder, sized for one GPU.
// To use another encoder: (import 'transformer.jsonnet') { encoder:: 'NAME' }
(import 'base.libsonnet').neural {
  encoder:: 'FacebookAI/roberta-base',
  reader+:: {
    tokenizer: 'regex_words',
    token_indexers: { tokens: { type: 'transformer_windows', model_name: $.encoder } },
  },
  limits:: { max_tokens: 850 },  // About two windows.
  batch_size:: 8,
  vocabulary: { type: 'empty' },
  validation_data_loader: { batch_size: 8 },
  include_in_archive: ['transformer'],  // The tokenizer and config, so that it loads offline.

  model+: {
    type: 'sentence_extractor',
    embedder: {
      token_embedders: { tokens: { type: 'transformer_windows', model_name: $.encoder } },
    },
    sentence_encoder: { type: 'pooled', pooling: ['mean'] },
    dropout: 0.1,
    document_encoder: { type: 'padded_rnn', hidden_size: 256, bidirectional: true },
    extractor: { type: 'linear', dropout: 0.1 },
    selector: { type: 'trigram_blocking' },
  },
  trainer+: {
    num_epochs: 3,
    grad_norm: 1,
    optimizer: {
      type: 'adamw',
      lr: 1e-3,
      parameter_groups: [[['\\.transformer\\.'], { lr: 2e-5 }]],
    },
    learning_rate_scheduler: { type: 'slanted_triangular', cut_frac: 0.06 },
  },
}
