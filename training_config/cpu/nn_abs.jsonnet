// NN-ABS at the sizes of nn_we.jsonnet in this folder.
local nn_we = import 'nn_we.jsonnet';

(import '../nn_abs.jsonnet') {
  limits:: nn_we.limits,
  batch_size:: nn_we.batch_size,
  embedding_dim:: nn_we.embedding_dim,
  vocabulary_size:: nn_we.vocabulary_size,

  data_loader: nn_we.data_loader,
  model+: {
    [part]: nn_we.model[part]
    for part in ['sentence_encoder', 'dropout', 'document_encoder', 'decoder']
  } + {
    output_vocabulary+: {
      attention_dim: nn_we.model.output_vocabulary.attention_dim,
      dot_product: true,
    },
    search+: { beam_size: 4 },
  },
  trainer: nn_we.trainer,
}
