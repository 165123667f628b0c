// LexRank (Erkan & Radev 2004): the three most central sentences. There is nothing to learn.
(import 'base.libsonnet').classical {
  model+: { scorer: { type: 'lexrank' } },
}
