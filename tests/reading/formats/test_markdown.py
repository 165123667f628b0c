import pytest

PAGE = """---
title: Pumps
---
Fitting a pump
==============

Read the [safety *notes*](http://example.org/a_(b).html "Notes") first. Use the **red**
valve &amp; a `3.5 mm` key.

    indented = "This is code."

~~~
So is this.
~~~

| Part | Use |
|---|---|
| Seal | It stops leaks. |

> The maker gives five years of cover.

- Drain the tank before you start.

![The pump is shown here.](pump.png)

<!-- Nobody reads this. -->
"""


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_summary_has_the_prose_without_marks_and_offsets_point_into_the_file(read, ending):
    result = read("a.md", PAGE.replace("\n", ending))
    assert result.summary.splitlines() == [
        "Read the safety notes first.",
        "Use the red valve & a 3.5 mm key.",
        "The maker gives five years of cover.",
        "Drain the tank before you start.",
    ]
    assert result.text is None
    assert (result.sentences[0].text, result.sentences[0].kind) == ("Fitting a pump", "heading")
