"""One module a subcommand, each with `add_arguments(parser)` and `run(args)`.

The first line of a module's docstring is the verb's help. Every module is imported to build the
parser, so each imports AllenNLP and other slow libraries inside `run`.
"""
