"""Scores and costs as Markdown tables."""


def score_table(scores):
    """From `score --json`: means, half the width of their intervals, and gains over the first."""
    first = next(iter(scores.values()))
    columns = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L"}
    plain = {"words": ("Words", 0)}
    if "keyword_coverage" in first:
        columns = {"keyword_coverage": "Keyword coverage"}
        plain = {"sentences_with_keyword": ("With a keyword", 1)}
        plain["sentence_distance"] = ("Distance", 3)
    headline = next(iter(columns))
    rows = [["System", *columns.values(), f"Gain in {columns[headline]}"]]
    rows[0] += [title for title, _ in plain.values()]
    for system, score in {**scores, "References": first["references"]}.items():
        row = [system if system == "References" else f"`{system}`"]
        row += [with_interval(score, key) for key in columns]
        gain = score.get("differences", {}).get(headline)
        row.append(f"{gain['mean']:+.2f} ({p_value(gain['p_value'])})" if gain else "")
        row += ["" if score[k] is None else f"{score[k]:.{n}f}" for k, (_, n) in plain.items()]
        rows.append(row)
    signatures = sorted({f"`{score['signature']}`" for score in scores.values()})
    return f"{markdown(rows)}\n\n{first['documents']:,} documents. {', '.join(signatures)}"


def cost_table(costs):
    rows = [["System", "CPU minutes", "Peak GB"]]
    for system, cost in costs.items():
        minutes = f"{cost['minutes']:.1f}" + " since it was resumed" * cost["resumed"]
        rows.append([f"`{system}`", minutes, f"{cost['memory']:.1f}"])
    return markdown(rows)


def with_interval(score, key):
    if score.get(key) is None:
        return ""
    low, high = score.get("intervals", {}).get(key) or (None, None)
    return f"{score[key]:.2f}" + ("" if low is None else f" ±{(high - low) / 2:.2f}")


def p_value(p):
    return "no p" if p is None else "p<0.001" if p < 0.001 else f"p={p:.3f}"


def markdown(rows):
    rule = ["---"] * len(rows[0])
    return "\n".join(f"| {' | '.join(row)} |" for row in (rows[0], rule, *rows[1:]))
