// Go on training the bundled model on your own corpus. Its vocabulary and sizes stay as they are.
(import '../news.jsonnet') {
  vocabulary: { type: 'bundled_news' },
  model+: { initializer: { regexes: [['.*', { type: 'bundled_news' }]] } },
  trainer+: { num_epochs: 3, optimizer+: { lr: 0.002 } },
}
