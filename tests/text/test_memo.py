from allennlp_extractive.text.memo import Memo


def test_a_key_in_use_is_computed_once_and_an_idle_one_is_dropped():
    computed = []
    memo = Memo(lambda key: computed.append(key) or [key], size=4)
    kept = memo["in use"]
    for number in range(100):
        assert memo[number] == [number]
        assert memo["in use"] is kept
        assert len(memo) <= 4
    memo[0]
    assert (computed.count("in use"), computed.count(0)) == (1, 2)


def test_a_long_run_of_text_is_not_kept():
    memo = Memo(len)
    assert (memo["rain"], memo["雨" * 1000]) == (4, 1000)
    assert list(memo) == ["rain"]
