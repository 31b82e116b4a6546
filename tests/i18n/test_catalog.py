import re
from string import Formatter

from algorithms.findings import Finding
from chalkfit.i18n import catalog, in_language, worded
from devtools.messages import messages
from devtools.scenes import address_at, every_view, result_of, scene_of


def fields(text):
    formulas = re.findall(r"\$[^$]+\$", text)
    return sorted(formulas) or sorted(
        f"{name}:{spec}" for _, name, spec, _ in Formatter().parse(text) if name
    )


def test_every_message_is_translated_and_none_is_stale():
    """If this fails, run `python -m devtools.messages` and fill in the catalog."""
    assert set(catalog("zh")) == set(messages())


def test_translations_keep_their_fields_and_formulas():
    assert [
        source for source, text in catalog("zh").items() if fields(source) != fields(text)
    ] == []


def test_no_english_is_left_in_any_view():
    with in_language("zh"):
        for address in every_view():
            result = result_of(address + "&data=mail-zh" * address.endswith("text"))
            scene, opening = result.scene, address_at(address)
            shown = [
                *scene.timeline.labels,
                *scene.captions,
                *scene.narration,
                *(tool.label for tool in scene.tools),
            ]
            shown += [
                text
                for sheet in result.sheets_at(opening)
                for text in (sheet.title, sheet.note, *sheet.header)
            ]
            for panel in scene.panels:
                titled = [panel.layout, panel.layout["xaxis"], panel.layout["yaxis"]]
                shown += [part["title"]["text"] for part in titled if "title" in part]
                shown += [panel.summary, panel.invitation, result.fit_at(opening).described]
                shown += [*(trace.get("name", "") for trace in panel.traces)]
            assert set(re.findall("[A-Za-z]{4,}", " ".join(shown))) <= {
                "Fisher",
                "Sigmoid",
                "Softmax",
            }, address


def test_a_chinese_list_takes_the_chinese_comma():
    with in_language("zh"):
        assert worded(Finding("any", "{names}", names=["甲", "乙"])) == "“甲”、“乙”"
        told = scene_of("multiclass?view=encode").narration
        assert "”、“" in "".join(told)
        for address in every_view():
            scene = scene_of(address)
            assert "”, “" not in "".join([*scene.narration, *scene.captions]), address
    assert worded(Finding("any", "{names}", names=["a", "b"])) == "“a”, “b”"
