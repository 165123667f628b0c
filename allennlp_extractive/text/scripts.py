"""The scripts that put no spaces between words, as patterns for one character."""

HAN_OR_KANA = (
    "[\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]"
)
THAI_OR_KIN = "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]"  # With Lao, Burmese and Khmer.
UNSPACED_LETTER = f"{HAN_OR_KANA}|{THAI_OR_KIN}"
