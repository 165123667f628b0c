"""Token indexers beyond AllenNLP's own."""

import re

from allennlp.data import Token, TokenIndexer
from allennlp.data.token_indexers import SingleIdTokenIndexer

_NUMBER = re.compile(r"\d[\d.,]*")


@TokenIndexer.register("numbers_as_zero")
class NumbersAsZeroIndexer(SingleIdTokenIndexer):
    """As `single_id`, with every number read as `0`, as in SWAP-NET."""

    def _get_feature_value(self, token: Token) -> str:
        text = super()._get_feature_value(token)
        return "0" if text[:1].isdigit() and _NUMBER.fullmatch(text) else text
